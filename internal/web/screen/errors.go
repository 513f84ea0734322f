package screen

import (
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/replay"
)

var (
	overlayName = regexp.MustCompile(`(?i)(vite|parcel|rsbuild|astro|react|runtime|build)-error-overlay|dev-server-client-overlay|react-refresh-overlay|nextjs-portal`)
	// buildError and diagnostic match what tools and runtimes write, and no designer would.
	buildError = regexp.MustCompile(`(?i)^(failed to compile|compiled with problems|build error|unhandled runtime error|uncaught runtime errors?|\[plugin:|module not found: |error in \./)`)
	diagnostic = regexp.MustCompile(`^(Uncaught |Unhandled )?[\w.:\\]*([a-z]Error|Exception|DoesNotExist|NoReverseMatch)($|:| at /| in \S+#)|^Error: |` +
		`(?i:^(application error: a (client|server)-side|unexpected application error|whitelabel error page|server error in '|traceback \(most recent|` +
		`an unhandled (exception|error) (has )?occurred|there has been a critical error|error establishing a database|(php )?(fatal|parse) error ?:|cannot get /))`)
	// debugPage matches the fixed parts of frameworks' debug pages.
	debugPage = regexp.MustCompile(`(?i)^(exception (type|value|location):|rails\.root:|extracted source \(around|you.re seeing this error because|` +
		`the debugger caught an exception|brought to you by don.t panic|this application has no explicit mapping|exception details:|hey developer|💿 hey developer)`)
	trace    = regexp.MustCompile(`\bat \S+ ?\(\S+:\d+|\bat \S+:\d+:\d+|File "[^"]+", line \d+|Traceback \(most recent|\.rb:\d+:in |#\d+ \S+\(\d+\): `)
	phpFatal = regexp.MustCompile(`(Fatal|Parse) error ?: .* in \S+ on line \d+$`)

	apology = regexp.MustCompile(`(?i)^\W*((oops|whoops|sorry|uh.oh|oh no|error|we.re sorry)\W+(but |looks like )?)*(` +
		`something (has |just )?(went|gone) wrong|something broke|an? (unexpected |unknown |internal )?error (has )?occurred|` +
		`(5\d\d\W+)?(internal server error|server error|service (temporarily )?unavailable|bad gateway|gateway time-?out|internal error)|(application|unexpected) error|` +
		`(this|the) (page|app|application) (has )?(crashed|couldn.t load|could not be loaded|failed to load)|` +
		`(failed|unable) to (load|fetch)|(we )?(could not|couldn.t|cannot|can.t) (load|fetch|reach|connect)|error (loading|fetching)|network error|` +
		`(da ist )?etwas (ist )?schief ?(gelaufen|gegangen)|(es ist )?ein (unerwarteter )?fehler (ist )?aufgetreten|une erreur (inattendue )?(est survenue|s.est produite)|` +
		`algo (salió|ha ido|fue) mal|(ha ocurrido|se ha producido|ocurrió) un error|algo deu errado|ocorreu um erro|qualcosa è andato storto|si è verificato un errore|` +
		`er is iets mis ?gegaan|coś poszło nie tak|что-то пошло не так|произошла ошибка|エラーが発生しました|問題が発生しました|出错了|发生错误|오류가 발생했습니다)[^?]*$`)
	bareError = regexp.MustCompile(`(?i)^\W*(oops|whoops|error|fehler|erreur|errore|erro|ошибка|5\d\d|error 5\d\d)\W*$`)
	wayOut    = regexp.MustCompile(`(?i)retry|try again|reload|refresh|\bback\b|home|support|contact|details|report|dismiss|close`)
)

// Overlay returns a build tool's error overlay that covers the page, and what it says.
func (s *Screen) Overlay() (Text, bool) {
	if !s.Layer.Exists() || len(s.Texts) == 0 {
		return Text{}, false
	}
	// Some overlays begin with a counter and a version.
	const lead = 6
	if i := slices.IndexFunc(s.Texts[:min(lead, len(s.Texts))], func(t Text) bool { return buildError.MatchString(t.Text) }); i >= 0 && (i == 0 || !s.Framed || s.Dialog) {
		return Text{Block: s.Layer, Text: s.Texts[i].Text}, true
	}
	named := s.Layer.Closest(func(n replay.Node) bool { return overlayName.MatchString(n.Tag() + " " + names(n)) })
	return Text{Block: s.Layer, Text: s.Texts[0].Text}, named.Exists()
}

// Diagnostic returns the headline of a debug page or a stack trace that stands in for the page.
// An article about an error has the same headline, and prose or a site around it.
func (s *Screen) Diagnostic() (Text, bool) {
	if len(s.Texts) == 0 {
		return Text{}, false
	}
	if last := s.Texts[len(s.Texts)-1]; !last.Code && phpFatal.MatchString(last.Text) {
		return last, true
	}
	first := s.Texts[0]
	headline, titled := s.announcesError()
	if (!headline && !titled) || first.Block.Closest(func(n replay.Node) bool { return n.Tag() == "article" }).Exists() {
		return Text{}, false
	}
	prose, signed, traced := readBelowHeadline(s.Texts[1:])
	alone := prose <= thinWords && s.Offers == 0 && (traced || !s.Framed || !IsHeading(first.Block))
	return first, signed || (headline && alone)
}

// announcesError reports whether the first text is an error's headline, and whether the title is: a debug page may keep its headline in a header.
func (s *Screen) announcesError() (headline, titled bool) {
	first, title := words.Collapse(s.Texts[0].Text), s.Region.Snapshot().Title
	return diagnostic.MatchString(first) || buildError.MatchString(first), diagnostic.MatchString(title) || debugTitle.MatchString(title)
}

// readBelowHeadline counts the words of prose, and looks for a debug page's signature and for a stack trace.
func readBelowHeadline(texts []Text) (prose int, signed, traced bool) {
	for _, text := range texts {
		signed = signed || (!text.Code && debugPage.MatchString(text.Text))
		if trace.MatchString(text.Text) {
			traced = true
		} else if !text.Code {
			prose += countWords(text.Text)
		}
	}
	return prose, signed, traced
}

var debugTitle = regexp.MustCompile(`Action Controller: Exception caught|// Werkzeug Debugger$`)

// Apology returns the message with which the app itself says that it failed. Leads is true when it opens the region.
func (s *Screen) Apology() (text Text, leads bool) {
	const lead, longest = 3, 200
	for i, text := range s.Texts[:min(lead, len(s.Texts))] {
		said := apology.MatchString(text.Text) || diagnostic.MatchString(text.Text) || (i == 0 && bareError.MatchString(text.Text))
		if said && len(text.Text) <= longest && !analyze.Interactive(text.Block) {
			return text, i == 0
		}
	}
	return Text{}, false
}
