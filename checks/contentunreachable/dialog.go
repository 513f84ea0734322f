package contentunreachable

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/analyze/scene"
	"github.com/pagereel/pagereel/checks/internal/intent"
)

// unseenDialog reports a dialog that is open, of which the visitor sees nothing.
func unseenDialog(s *scene.Scene, dialog *scene.Item) []analyze.Fault {
	n, at := dialog.Node, s.Rest()
	if !isOpen(s, dialog) || dialog.Unexposed || dialog.Motion != 0 || dialog.Leaves == 0 || n.Style("visibility") != "visible" {
		return nil
	}
	inView := func(it *scene.Item) bool { return it.Inked() && s.InViewport(at.Node(it.Node.ID())) }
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

// isOpen asks for more than the focus, which a closed dialog may keep on its Close button.
func isOpen(s *scene.Scene, dialog *scene.Item) bool {
	n := dialog.Node
	if n.Is("modal") || !intent.Opened(s, dialog) {
		return n.Is("modal") || (n.Attr("aria-modal") == "true" && showsOnlyBackdrop(s))
	}
	cameAlone := !intent.Opened(s, dialog.Parent) || dialog.Parent.Lifted
	return n.Contains(s.Snapshot.Node(s.Rest().Focused)) || (cameAlone && (n.Attr("aria-modal") == "true" || n.HasAttr("open")))
}

// showsOnlyBackdrop reports whether a fixed layer dims the whole screen, with nothing drawn on it.
func showsOnlyBackdrop(s *scene.Scene) bool {
	const leastAlpha, mostAlpha, share = 0.2, 0.9, 0.95
	screen := s.Snapshot.Viewport()
	for backdrop := range s.Touching(screen) {
		if backdrop.Position != "fixed" || backdrop.Fill.A < leastAlpha || backdrop.Fill.A > mostAlpha || backdrop.Motion != 0 || backdrop.At.Intersect(screen).Area() < share*screen.Area() {
			continue
		}
		for other := range s.Touching(screen) {
			if other != backdrop && other.Inked() && other.Over(backdrop) {
				return false
			}
		}
		return true
	}
	return false
}
