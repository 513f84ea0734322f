package chrome

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"
)

const (
	launchTimeout = 60 * time.Second
	closeTimeout  = 5 * time.Second
)

// Options say which browser to use.
type Options struct {
	// Window shows the browser, for a person to use.
	Window bool
	// Remote is the DevTools address of a browser that is already running.
	Remote string
}

// Browser is one Chromium process, started again when it dies.
type Browser struct {
	options Options

	mu      sync.Mutex
	process *process
	gate    *gate
}

type process struct {
	ctx     context.Context
	stop    func()
	cdp     *chromedp.Browser
	version string
}

// Launch starts the browser, or connects to the remote one.
func Launch(options Options) (*Browser, error) {
	b := &Browser{options: options}
	if _, err := b.running(); err != nil {
		return nil, err
	}
	return b, nil
}

// Version is the browser's product and version.
func (b *Browser) Version() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.process.version
}

// Close ends the browser and removes its temporary profile. A remote browser is left running.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.process.stop()
	if b.gate != nil {
		b.gate.close()
	}
}

func (b *Browser) running() (*process, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		if b.process.ctx.Err() == nil {
			return b.process, nil
		}
		b.process.stop()
	}
	p, err := start(b.options)
	if err == nil {
		b.process = p
	}
	return p, err
}

func start(options Options) (*process, error) {
	allocator, release, name, err := allocate(options)
	if err != nil {
		return nil, err
	}
	quiet := func(string, ...any) {}
	ctx, cancel := chromedp.NewContext(allocator, chromedp.WithLogf(quiet), chromedp.WithErrorf(quiet))
	p := &process{ctx: ctx, stop: sync.OnceFunc(func() { cancel(); release() })}
	watchdog := time.AfterFunc(launchTimeout, p.stop)
	defer watchdog.Stop()

	var about struct {
		Product string `json:"product"`
	}
	// ListenBrowser starts the browser without attaching to a tab.
	if err = chromedp.ListenBrowser(ctx, func(any) {}); err == nil {
		p.cdp = chromedp.FromContext(ctx).Browser
		err = p.cdp.Call(ctx, "Browser.getVersion", nil, &about)
	}
	if err != nil {
		p.stop()
		if !watchdog.Stop() {
			err = errors.New("it did not answer in time")
		}
		return nil, fmt.Errorf("could not start the browser %s: %w", name, err)
	}
	p.version = about.Product
	return p, nil
}

func allocate(options Options) (ctx context.Context, release func(), name string, err error) {
	if options.Remote != "" {
		ctx, release = remote.NewAllocator(context.Background(), options.Remote)
		return ctx, release, "at " + options.Remote, nil
	}
	path, err := Find(options.Window)
	if err != nil {
		return nil, nil, "", err
	}
	profile, err := newProfileDir()
	if err != nil {
		return nil, nil, "", err
	}
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), flags(path, profile.path, options.Window)...)
	return ctx, func() { cancel(); profile.remove() }, path, nil
}
