package contentunreachable

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// unseenDialog reports a dialog that is open, of which the visitor sees nothing.
func unseenDialog(s *scene.Scene, dialog *scene.Item) []analyze.Fault {
	n, at := dialog.Node, s.Snapshot
	hasFocus := n.Contains(at.Node(at.Focused))
	opened := intent.Opened(s, dialog) && (dialog.Lifted || n.Attr("aria-modal") == "true")
	if dialog.Unexposed || dialog.Motion != 0 || dialog.Leaves == 0 || n.Style("visibility") != "visible" || !(hasFocus || n.Is("modal") || opened) {
		return nil
	}
	// A closed dialog may keep the focus of its Close button, and one that came with its surroundings need not be open.
	if !intent.Opened(s, dialog) && !n.Is("modal") || (!hasFocus && intent.Opened(s, dialog.Parent) && !dialog.Parent.Lifted) {
		return nil
	}
	inView := func(it *scene.Item) bool { return it.Inked() && s.InViewport(it.Node) }
	fault := analyze.Fault{Node: n, Key: "dialog", Severity: analyze.High, Measured: map[string]any{"reason": "dialog"}}
	switch {
	case s.Opacity(n) == 0:
		fault.Message, fault.Properties, fault.Suggestion.CSS = "The dialog is open, but wholly transparent", []string{"opacity"}, "opacity: 1;"
	case !slices.ContainsFunc(s.Items[dialog.Index:dialog.End], inView):
		fault.Message, fault.Properties = "The dialog is open, but lies outside the screen", []string{"position", "top", "left", "inset", "transform"}
		fault.Suggestion.Note = "Give it position: fixed, outside any transformed ancestor, or use <dialog> with showModal()."
	default:
		return nil
	}
	return []analyze.Fault{fault}
}
