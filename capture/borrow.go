package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/scan"
	"github.com/pagereel/pagereel/capture/internal/tab"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// What may become of a borrowed page while it is recorded.
var (
	ErrNavigated = chrome.ErrNavigated
	ErrClosed    = chrome.ErrClosed
)

// Page is a page that someone else drives. It is recorded as it is, and left as it was found.
// From the moment that it is borrowed, its requests and errors are logged.
type Page struct {
	mu  sync.Mutex
	tab *tab.Tab
}

// BorrowTab attaches to the one tab whose address fits pattern, in the browser with this DevTools address.
// In the pattern * is any text. Of the options only Styles, Redact and SecretParams apply. The loan ends with ctx.
func BorrowTab(ctx context.Context, address, pattern string, options Options) (*Page, error) {
	loan, err := chrome.LoanFrom(address, func(tabs []chrome.OpenTab) (chrome.OpenTab, error) {
		return chooseTab(tabs, pattern, scrub.New(options.SecretParams...))
	})
	if err != nil {
		return nil, err
	}
	return borrow(ctx, loan, options)
}

// Borrow is BorrowTab for the page at the far end of a wire, which carries the messages
// of one DevTools session, each ended by a zero byte.
func Borrow(ctx context.Context, wire io.ReadWriteCloser, options Options) (*Page, error) {
	return borrow(ctx, chrome.LoanOver(wire), options)
}

func borrow(ctx context.Context, loan chrome.Loan, options Options) (*Page, error) {
	t, err := tab.Borrow(ctx, loan, tab.Options{Styles: options.Styles, Redact: options.Redact, SecretParams: options.SecretParams})
	if err != nil {
		return nil, explained(err)
	}
	return &Page{tab: t}, nil
}

func explained(err error) error {
	switch {
	case errors.Is(err, chrome.ErrUnresponsive):
		return errors.New("the page does not answer: a JavaScript dialog is open, or its script is paused or never ends")
	case errors.Is(err, ErrNavigated):
		return fmt.Errorf("%w while it was being recorded", ErrNavigated)
	}
	return err
}

// Record writes a capture of the page to the new folder dir. With an error nothing is written.
// Of the options only ID, Target, Key and Brief apply. A brief capture is of this moment, and its
// faults need not last; any other watches the page for five seconds.
func (p *Page) Record(dir string, options Options) (Manifest, error) {
	write, err := p.Read(options)
	if err != nil {
		return Manifest{}, err
	}
	return write(dir)
}

// Read is the part of Record that needs the page, whose driver may go on before the capture is written.
func (p *Page) Read(options Options) (write func(dir string) (Manifest, error), err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	t := p.tab
	defer t.Suspend()
	err = t.Resume()
	if err == nil {
		err = scan.Borrowed(t, options.Brief)
	}
	if err != nil {
		return nil, explained(err)
	}
	encode, manifest := t.Conclude()
	// Without the page's last word on its secrets, the capture might show one.
	if err := t.Session.Err(); err != nil {
		return nil, explained(err)
	}
	if manifest.Options.Brief = options.Brief; options.Brief {
		manifest.Options.RereadsMS = []float64{}
	}
	return func(dir string) (Manifest, error) {
		return encode().Commit(dir, options.naming(manifest, manifest.URL))
	}, nil
}

// Close lets go of the page, which stays open.
func (p *Page) Close() { p.tab.Close() }

// chooseTab prefers the tabs whose whole address fits to those that only contain the pattern.
func chooseTab(tabs []chrome.OpenTab, pattern string, scrubber *scrub.Scrubber) (chrome.OpenTab, error) {
	anyText := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	var fitting []chrome.OpenTab
	for _, expression := range []string{`(?i)^(\w+://)?` + anyText + "/?$", "(?i)" + anyText} {
		fits := regexp.MustCompile(expression)
		if fitting = slices.DeleteFunc(slices.Clone(tabs), func(t chrome.OpenTab) bool { return !fits.MatchString(t.URL) }); len(fitting) > 0 {
			break
		}
	}
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	lines := []string{fmt.Sprintf("%d tabs fit %q; give more of one address:", len(fitting), pattern)}
	if len(fitting) == 0 {
		lines[0], fitting = fmt.Sprintf("no tab fits %q; the browser has %s:", pattern, words.Count(len(tabs), "tab")), tabs
	}
	for _, t := range fitting {
		scrubber.AddURL(t.URL)
		lines = append(lines, fmt.Sprintf("  %s  %q", t.URL, cmp.Or(t.Title, "untitled")))
	}
	return chrome.OpenTab{}, errors.New(scrubber.Text(strings.Join(lines, "\n")))
}
