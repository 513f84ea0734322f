package tab

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// WaitUnless is Wait, except that time is skipped while longLived says that only streams and long polls are pending.
func (t *Tab) WaitUnless(ms float64, longLived func() bool) error {
	return t.pass(ms, func() bool { return t.Busy() && !longLived() })
}

// ClickInPlace is Click for a pointer that is already at the point, which saves a frame.
func (t *Tab) ClickInPlace(x, y float64) error {
	if err := t.mouse("mousePressed", x, y, params{"button": "left", "buttons": 1, "clickCount": 1}); err != nil {
		return err
	}
	return t.mouse("mouseReleased", x, y, params{"button": "left", "clickCount": 1})
}

// MeasureLead reads how far the page's clock really is ahead of real time. The
// log's count drifts upward, since a navigation or a busy machine can cut a slice short.
func (t *Tab) MeasureLead() {
	var answer struct {
		Result struct {
			Value float64 `json:"value"`
		} `json:"result"`
	}
	// A failure leaves the count as it is.
	if !t.virtual || t.enterWorld() != nil ||
		t.Session.Call("Runtime.evaluate", params{"expression": "Date.now()", "contextId": t.world.context}, &answer) != nil {
		return
	}
	now, lead := t.Log.Now(), answer.Result.Value-float64(time.Now().UnixMilli())
	t.change(func(s *liveState) { s.lostLeadMS = max(s.lostLeadMS, now.PageMS-now.WallMS-lead) })
}

// InsertText types into the field that has the focus.
func (t *Tab) InsertText(text string) error {
	return t.callDrawing("Input.insertText", params{"text": text}, nil)
}

// ShowListeners calls a function of the isolated world with two arrays: each
// target's listeners of the given types, as "type@line:column", and the targets.
func (t *Tab) ShowListeners(function string, types []string) error {
	if err := t.showListeners(function, types); err != nil {
		return t.orNavigated(err)
	}
	return nil
}

func (t *Tab) showListeners(function string, types []string) error {
	if err := t.enterWorld(); err != nil {
		return err
	}
	byNode, err := t.listenerSources(types)
	if err != nil {
		return err
	}
	// The first target is window, which has no node.
	lists := [][]string{byNode[0]}
	delete(byNode, 0)
	nodes := slices.Collect(maps.Keys(byNode))
	if err := t.resolve(nodes); err != nil {
		return err
	}
	arguments := make([]params, len(nodes))
	for i, node := range nodes {
		// A node that has gone since, or lies in another origin's frame, stays undefined.
		if lists, arguments[i] = append(lists, byNode[node]), (params{}); t.world.objects[node] != "" {
			arguments[i]["objectId"] = t.world.objects[node]
		}
	}
	return t.Session.Call("Runtime.callFunctionOn", params{
		"functionDeclaration": "(lists, ...nodes) => " + function + "(lists, [window, ...nodes])",
		"executionContextId":  t.world.context,
		"arguments":           append([]params{{"value": lists}}, arguments...),
	}, nil)
}

// resolve learns the objects of nodes in the probe's world. Each costs a command, so they are kept while the document lasts.
func (t *Tab) resolve(nodes []int64) error {
	unknown := slices.DeleteFunc(slices.Clone(nodes), func(node int64) bool { return t.world.objects[node] != "" })
	resolved := make([]struct {
		Object struct {
			ID string `json:"objectId"`
		} `json:"object"`
	}, len(unknown))
	var calls errgroup.Group
	calls.SetLimit(32)
	for i, node := range unknown {
		calls.Go(func() error {
			_ = t.Session.Call("DOM.resolveNode", params{"backendNodeId": node, "executionContextId": t.world.context}, &resolved[i])
			return t.Session.Err()
		})
	}
	err := calls.Wait()
	for i, node := range unknown {
		t.world.objects[node] = resolved[i].Object.ID
	}
	return err
}

func (t *Tab) listenerSources(types []string) (map[int64][]string, error) {
	byNode := map[int64][]string{0: {}}
	// Both are asked for in the page's own world: asking from an isolated one crashes the renderer.
	for _, ask := range []params{{"expression": "document"}, {"expression": "window"}} {
		var object evaluation
		var found struct {
			Listeners []struct {
				Type    string `json:"type"`
				Node    int64  `json:"backendNodeId"`
				Passive bool   `json:"passive"`
				Capture bool   `json:"useCapture"`
				Line    int    `json:"lineNumber"`
				Column  int    `json:"columnNumber"`
			} `json:"listeners"`
		}
		if err := t.Session.Call("Runtime.evaluate", ask, &object); err != nil {
			return nil, err
		}
		if err := t.Session.Call("DOMDebugger.getEventListeners", params{"objectId": object.Result.ObjectID, "depth": -1, "pierce": true}, &found); err != nil {
			return nil, err
		}
		for _, l := range found.Listeners {
			// The probes' own listeners are the passive capturing ones.
			if slices.Contains(types, l.Type) && (!l.Passive || !l.Capture) {
				byNode[l.Node] = append(byNode[l.Node], fmt.Sprintf("%s@%d:%d", l.Type, l.Line, l.Column))
			}
		}
	}
	return byNode, nil
}
