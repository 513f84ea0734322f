package tab

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/format"
)

// world is the probe's isolated world in one document.
type world struct {
	commit  int
	context runtime.ExecutionContextID
	// nodes maps each handle to its node id.
	nodes []int32
	// objects holds the remote objects of nodes, by backend id.
	objects map[cdp.BackendNodeID]runtime.RemoteObjectID
	// shown holds the listeners that the probe was last told of, by backend id.
	shown map[cdp.BackendNodeID][]string
}

// NodeID returns the capture's id of the element behind a handle; None for -1.
func (t *Tab) NodeID(handle probe.Handle) int32 {
	if handle < 0 || int(handle) >= len(t.world.nodes) {
		return format.None
	}
	return t.world.nodes[handle]
}

func (t *Tab) toNodeIDs(handles []probe.Handle) []int32 {
	for i, handle := range handles {
		handles[i] = t.NodeID(handle)
	}
	return handles
}

func (t *Tab) enterWorld() error {
	commit := t.Documents()
	if t.world.commit == commit && t.world.context != 0 {
		return nil
	}
	if t.Session.Borrowed() && t.world.context != 0 {
		// The probe was put into one document only.
		return chrome.ErrNavigated
	}
	// The name is that of the world in which the probe has run, so this only looks it up.
	created, err := chrome.Call(t.Session, page.CreateIsolatedWorld, page.CreateIsolatedWorldParams{FrameID: t.Session.TopFrame(), WorldName: probe.WorldName})
	if err != nil {
		return err
	}
	if created.ExecutionContextID != t.world.context || t.world.commit != commit {
		t.world, t.base = world{commit: commit, context: created.ExecutionContextID, objects: map[cdp.BackendNodeID]runtime.RemoteObjectID{}}, nil
		t.Pages.ForgetNodes()
	}
	return nil
}

// withNodeIDs is a serialization that gives each element's backend id without touching the DOM.
var withNodeIDs = &runtime.SerializationOptions{
	Serialization: runtime.SerializationOptionsSerializationDeep, MaxDepth: new(int64(1)), AdditionalParameters: []byte(`{"maxNodeDepth":0}`),
}

// isolated is the tab as its probes see it.
type isolated struct{ *Tab }

// World is where the calls of the probes in Options.Scripts are made. Handles in their answers can be given to NodeID.
func (t *Tab) World() probe.World { return isolated{t} }

func (t isolated) Eval(call probe.Call, result any) error {
	if err := t.enterWorld(); err != nil {
		return t.orNavigated(err)
	}
	answer, err := callDrawing(t.Tab, runtime.Evaluate, runtime.EvaluateParams{
		Expression: call.Awaited(), ContextID: t.world.context, AwaitPromise: new(true), SerializationOptions: withNodeIDs,
	})
	if err != nil {
		return t.orNavigated(err)
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		message, _, _ := strings.Cut(describe(thrown.Exception), "\n")
		return fmt.Errorf("%s: %s", call.Name(), message)
	}
	text, err := t.learnHandles(answer.Result.DeepSerializedValue)
	if err == nil && result != nil {
		err = json.Unmarshal([]byte(text), result)
	}
	if err != nil {
		return fmt.Errorf("reading the answer of %s: %w", call.Name(), err)
	}
	return nil
}

func (t isolated) EvalAtOnce(call probe.Call, result any) error {
	// With no context the call would be made in the page's own world.
	if t.world.context == 0 {
		return chrome.ErrNavigated
	}
	answer, err := chrome.Call(t.Session, runtime.Evaluate, runtime.EvaluateParams{Expression: call.Plain(), ContextID: t.world.context})
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer.Result.Value, result)
}

// learnHandles unpacks the answer to an awaited call: the JSON, the first new handle, and the new nodes.
func (t *Tab) learnHandles(answer *runtime.DeepSerializedValue) (text string, err error) {
	var items []runtime.DeepSerializedValue
	if answer == nil || jsonv2.Unmarshal(answer.Value, &items, chromedp.DefaultUnmarshalOptions) != nil || len(items) < 2 {
		return "", errors.New("it is not an answer of the probe")
	}
	var first int
	if err := json.Unmarshal(items[1].Value, &first); err != nil {
		return "", err
	}
	for len(t.world.nodes) < first {
		t.world.nodes = append(t.world.nodes, format.None)
	}
	for _, item := range items[2:] {
		var node struct{ BackendNodeID int64 }
		if err := json.Unmarshal(item.Value, &node); err != nil {
			return "", err
		}
		t.world.nodes = append(t.world.nodes, t.Pages.NodeID(node.BackendNodeID))
	}
	err = jsonv2.Unmarshal(items[0].Value, &text, chromedp.DefaultUnmarshalOptions)
	return text, err
}

// orNavigated turns Chromium's word that the document is gone into ErrNavigated, and forgets that document's world.
func (t *Tab) orNavigated(err error) error {
	if !chrome.SaysNavigated(err) {
		return err
	}
	t.world.commit = -1
	return chrome.ErrNavigated
}
