package tab

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/internal/format"
)

type listener struct {
	Type string `json:"type"`
	// Node is 0 for window.
	Node    int64 `json:"backendNodeId"`
	Passive bool  `json:"passive"`
	Capture bool  `json:"useCapture"`
	Line    int   `json:"lineNumber"`
	Column  int   `json:"columnNumber"`
}

// pageListeners asks the debugger for the page's own event listeners.
func (t *Tab) pageListeners() (all []listener, err error) {
	if err := t.enterWorld(); err != nil {
		return nil, err
	}
	// Both are asked for in the page's own world: asking from an isolated one crashes the renderer soon after.
	for _, expression := range []string{"document", "window"} {
		var object evaluation
		var found struct {
			Listeners []listener `json:"listeners"`
		}
		if err := t.Session.Call("Runtime.evaluate", params{"expression": expression}, &object); err != nil {
			return nil, err
		}
		if err := t.Session.Call("DOMDebugger.getEventListeners", params{"objectId": object.Result.ObjectID, "depth": -1, "pierce": true}, &found); err != nil {
			return nil, err
		}
		all = append(all, found.Listeners...)
	}
	// The probes' own listeners are the passive capturing ones.
	return slices.DeleteFunc(all, func(l listener) bool { return l.Passive && l.Capture }), nil
}

// Listeners returns the event types that each node listens for, by node id; those of window are under None.
func (t *Tab) Listeners() (map[int32][]string, error) {
	all, err := t.pageListeners()
	if err != nil {
		return nil, t.orNavigated(err)
	}
	types := map[int32][]string{}
	for _, l := range all {
		node := int32(format.None)
		if l.Node != 0 {
			node = t.Pages.NodeID(l.Node)
		}
		types[node] = append(types[node], l.Type)
	}
	return types, nil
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
	all, err := t.pageListeners()
	if err != nil {
		return err
	}
	byNode := map[int64][]string{0: {}}
	for _, l := range all {
		if slices.Contains(types, l.Type) {
			byNode[l.Node] = append(byNode[l.Node], fmt.Sprintf("%s@%d:%d", l.Type, l.Line, l.Column))
		}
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
