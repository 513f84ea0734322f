package tab

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domdebugger"
	"github.com/chromedp/cdproto/runtime"
	"golang.org/x/sync/errgroup"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/format"
)

// pageListeners asks the debugger for the page's own event listeners. Those of window have no node.
func (t *Tab) pageListeners() (all []*domdebugger.EventListener, err error) {
	if err := t.enterWorld(); err != nil {
		return nil, err
	}
	// Both are asked for in the page's own world: asking from an isolated one crashes the renderer soon after.
	for _, expression := range []string{"document", "window"} {
		object, err := chrome.Call(t.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: expression})
		if err != nil {
			return nil, err
		}
		found, err := chrome.Call(t.Session, domdebugger.GetEventListeners, domdebugger.GetEventListenersParams{
			ObjectID: object.Result.ObjectID, Depth: new(int64(-1)), Pierce: new(true),
		})
		if err != nil {
			return nil, err
		}
		all = append(all, found.Listeners...)
	}
	// The probes' own listeners are the passive capturing ones.
	return slices.DeleteFunc(all, func(l *domdebugger.EventListener) bool { return l.Passive && l.UseCapture }), nil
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
		if l.BackendNodeID != 0 {
			node = t.Pages.NodeID(int64(l.BackendNodeID))
		}
		types[node] = append(types[node], l.Type)
	}
	return types, nil
}

// ShowListeners hands over each target's listeners as "type@line:column", unless the document has been shown the same.
func (t isolated) ShowListeners(call probe.Call, types []string) error {
	if err := t.showListeners(call, types); err != nil {
		return t.orNavigated(err)
	}
	return nil
}

func (t *Tab) showListeners(call probe.Call, types []string) error {
	all, err := t.pageListeners()
	if err != nil {
		return err
	}
	byNode := map[cdp.BackendNodeID][]string{0: {}}
	for _, l := range all {
		if slices.Contains(types, l.Type) {
			byNode[l.BackendNodeID] = append(byNode[l.BackendNodeID], fmt.Sprintf("%s@%d:%d", l.Type, l.LineNumber, l.ColumnNumber))
		}
	}
	if maps.EqualFunc(byNode, t.world.shown, slices.Equal) {
		return nil
	}
	shown := maps.Clone(byNode)
	// The first target is window, which has no node.
	lists := [][]string{byNode[0]}
	delete(byNode, 0)
	nodes := slices.Collect(maps.Keys(byNode))
	if err := t.resolve(nodes); err != nil {
		return err
	}
	var objects []*runtime.CallArgument
	for _, node := range nodes {
		lists = append(lists, byNode[node])
		// A node that has gone since, or lies in another origin's frame, has no object and stays undefined.
		objects = append(objects, &runtime.CallArgument{ObjectID: t.world.objects[node]})
	}
	value, err := json.Marshal(lists)
	if err != nil {
		return err
	}
	t.world.shown = shown
	return chrome.Do(t.Session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: call.OverNodes(),
		ExecutionContextID:  t.world.context,
		Arguments:           append([]*runtime.CallArgument{{Value: value}}, objects...),
	})
}

// resolve learns the objects of nodes in the probe's world. Each costs a command, so they are kept while the document lasts.
func (t *Tab) resolve(nodes []cdp.BackendNodeID) error {
	unknown := slices.DeleteFunc(slices.Clone(nodes), func(node cdp.BackendNodeID) bool { return t.world.objects[node] != "" })
	objects := make([]runtime.RemoteObjectID, len(unknown))
	var calls errgroup.Group
	calls.SetLimit(32)
	for i, node := range unknown {
		calls.Go(func() error {
			resolved, err := chrome.Call(t.Session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: t.world.context})
			if err == nil {
				objects[i] = resolved.Object.ObjectID
			}
			return t.Session.Err()
		})
	}
	err := calls.Wait()
	for i, node := range unknown {
		t.world.objects[node] = objects[i]
	}
	return err
}
