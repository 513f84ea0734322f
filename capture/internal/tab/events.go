package tab

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/domstorage"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/capture/internal/record"
	"github.com/pagereel/pagereel/internal/format"
)

// handle runs on the connection's reader, so it never waits for a command's answer.
func (t *Tab) handle(event any) {
	select {
	case <-t.opened:
	default:
		return
	}
	switch e := event.(type) {
	case *emulation.EventVirtualTimeBudgetExpired:
		t.Clock.TimersRan()
	case *runtime.EventConsoleAPICalled:
		t.logConsole(e)
	case *runtime.EventExceptionThrown:
		d := e.ExceptionDetails
		logged := record.NewEvent(format.EventException, "", strings.TrimSpace(d.Text+" "+describe(d.Exception)))
		logged.Source = cmp.Or(d.URL, sourceOf(d.StackTrace))
		t.Log.AddEvent(logged, 0)
	case *runtime.EventBindingCalled:
		switch e.Name {
		case probe.SocketBinding:
			t.guardMessage(t.Session, e, false)
		case probe.TypingBinding:
			t.hearTyping(e.Payload)
		case probe.ReportBinding:
			t.logReport(e.Payload)
		}
	case chrome.ChildEvent:
		t.handleChild(e.Child, e.Event)
	case *domstorage.EventDomStorageItemAdded:
		t.logStored(e.Key, e.NewValue)
	case *domstorage.EventDomStorageItemUpdated:
		t.logStored(e.Key, e.NewValue)
	case *domstorage.EventDomStorageItemRemoved:
		t.logStored(e.Key, "")
	case *page.EventJavascriptDialogOpening:
		t.meetDialog(e)
	case *page.EventJavascriptDialogClosed:
		t.change(func(s *liveState) { s.dialog = false })
	case *page.EventFileChooserOpened:
		t.logURL(format.EventFileChooser, "", "")
	default:
		t.handleFrames(event)
		t.handleNetwork(event)
		t.traceRequests(event, false)
		t.followChannels(event)
		t.handleFetch(t.Session, event)
		t.handleWindows(event)
	}
}

func (t *Tab) meetDialog(e *page.EventJavascriptDialogOpening) {
	if !t.switchHeaders(e.Message) {
		t.Log.AddEvent(record.NewEvent(format.EventDialog, string(e.Type), e.Message), 0)
	}
	if t.Session.Borrowed() {
		t.change(func(s *liveState) { s.dialog = true })
		return
	}
	// Declining never authorises anything, but declining beforeunload would trap the tab.
	chrome.Send(t.Session, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: e.Type == page.DialogTypeBeforeunload})
}

func (t *Tab) handleFrames(event any) {
	isTop := func(frame cdp.FrameID) bool { return frame == t.Session.TopFrame() }
	switch e := event.(type) {
	case *page.EventFrameStartedLoading:
		t.change(func(s *liveState) { s.loading = s.loading || isTop(e.FrameID) })
	case *page.EventFrameStoppedLoading:
		t.change(func(s *liveState) { s.loading = s.loading && !isTop(e.FrameID) })
	case *page.EventDomContentEventFired:
		t.change(func(s *liveState) { s.parsed = true })
	case *page.EventLoadEventFired:
		t.change(func(s *liveState) { s.parsed = true })
		t.logURL(format.EventLoad, "", "")
	case *page.EventFrameNavigated:
		address := cmp.Or(e.Frame.UnreachableURL, e.Frame.URL+e.Frame.URLFragment)
		if isTop(e.Frame.ID) {
			t.commitDocument(e.Frame, address)
		} else {
			t.logURL(format.EventNavigation, "frame", address)
		}
	case *page.EventNavigatedWithinDocument:
		if isTop(e.FrameID) {
			t.change(func(s *liveState) { s.url = e.URL })
			t.logURL(format.EventHistory, string(e.NavigationType), e.URL)
		}
	}
}

// commitDocument leaves behind all that belonged to the top frame's previous document.
func (t *Tab) commitDocument(top *cdp.Frame, address string) {
	t.causes.newDocument()
	t.Clock.NewDocument()
	t.failHeld()
	t.Log.CommitDocument(string(top.LoaderID), t.Documents() == 0)
	t.change(func(s *liveState) {
		s.commits++
		s.request, s.url, s.unreachable = string(top.LoaderID), address, top.UnreachableURL != ""
		s.parsed, s.holding = false, false
	})
	t.logURL(format.EventNavigation, "top", address)
}

func (t *Tab) logURL(kind, name, address string) {
	event := record.NewEvent(kind, name, "")
	event.URL = address
	t.Scrubber.AddURL(address)
	t.Log.AddEvent(event, 0)
}

func (t *Tab) logStored(key, value string) {
	t.Scrubber.AddNamed(key, value)
	event := record.NewEvent(format.EventStorage, "web-storage", key)
	event.Flags = []string{"changed"}
	t.Log.AddEvent(event, 0)
}

// logReport takes a report of the main-world shims.
func (t *Tab) logReport(payload string) {
	var report struct{ Type, Name, Text string }
	if json.Unmarshal([]byte(payload), &report) != nil {
		return
	}
	switch {
	case report.Type == "worker":
		turn, script, _ := strings.Cut(report.Text, " ")
		t.followWorker(report.Name, turn, script)
	case report.Type == "blocking":
		t.change(func(s *liveState) { s.blocksOn = report.Text })
	case report.Type == "random":
		t.change(func(s *liveState) { s.drewRandom = true })
	case report.Name == "color-scheme":
		t.change(func(s *liveState) { s.asksForScheme = true })
	case report.Type == format.EventCall, report.Type == format.EventStorage:
		t.Log.AddEvent(record.NewEvent(report.Type, report.Name, report.Text), 0)
	}
}

func (t *Tab) logConsole(e *runtime.EventConsoleAPICalled) {
	if e.Type != runtime.ConsoleAPICalledTypeError && e.Type != runtime.ConsoleAPICalledTypeAssert && e.Type != runtime.ConsoleAPICalledTypeWarning {
		return
	}
	words := make([]string, len(e.Args))
	for i, arg := range e.Args {
		words[i] = describe(arg)
	}
	event := record.NewEvent(format.EventConsole, string(e.Type), strings.Join(words, " "))
	event.Source = sourceOf(e.StackTrace)
	t.Log.AddEvent(event, 0)
}

func describe(object *runtime.RemoteObject) string {
	if object == nil {
		return ""
	}
	var text string
	if json.Unmarshal(object.Value, &text) == nil {
		return text
	}
	return cmp.Or(object.Description, string(object.Value))
}

func sourceOf(stack *runtime.StackTrace) string {
	if stack == nil || len(stack.CallFrames) == 0 {
		return ""
	}
	return stack.CallFrames[0].URL
}
