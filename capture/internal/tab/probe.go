package tab

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/internal/format"
)

const (
	worldName   = "pagereel"
	bindingName = "pagereelReport"
)

// ErrNavigated says that the document went away during a call into it.
var ErrNavigated = errors.New("the page navigated")

// Handle stands for an element in the probe's JSON. It is valid until the next document loads.
type Handle = int32

// world is the probe's isolated world in one document.
type world struct {
	commit  int
	context int64
	// nodes maps each handle to its node id.
	nodes []int32
	// objects holds the remote objects of nodes, by backend id.
	objects map[int64]string
}

// NodeID returns the capture's id of the element behind a handle; None for -1.
func (t *Tab) NodeID(handle Handle) int32 {
	if handle < 0 || int(handle) >= len(t.world.nodes) {
		return format.None
	}
	return t.world.nodes[handle]
}

func (t *Tab) toNodeIDs(handles []Handle) []int32 {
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
	// The name is that of the world in which the probe has run, so this only looks it up.
	var created struct {
		ID int64 `json:"executionContextId"`
	}
	if err := t.Session.Call("Page.createIsolatedWorld", params{"frameId": t.Session.TargetID(), "worldName": worldName}, &created); err != nil {
		return err
	}
	if created.ID != t.world.context || t.world.commit != commit {
		t.world, t.base = world{commit: commit, context: created.ID, objects: map[int64]string{}}, nil
		t.Pages.ForgetNodes()
	}
	return nil
}

type evaluation struct {
	Result struct {
		ObjectID string `json:"objectId"`
		Deep     struct {
			Items []struct {
				Value json.RawMessage `json:"value"`
			} `json:"value"`
		} `json:"deepSerializedValue"`
	} `json:"result"`
	Exception *struct {
		Thrown struct {
			Description string `json:"description"`
		} `json:"exception"`
	} `json:"exceptionDetails"`
}

// Eval calls a function of the isolated world, such as "reel.aimAt", with JSON
// arguments, awaits it, and decodes its JSON into result unless that is nil.
// Handles in the result can then be given to NodeID.
func (t *Tab) Eval(result any, function string, args ...any) error {
	if err := t.enterWorld(); err != nil {
		return t.orNavigated(err)
	}
	var answer evaluation
	err := t.callDrawing("Runtime.evaluate", params{
		"expression":   "Promise.resolve(" + invocation(function, args...) + ").then(reel.answerWith)",
		"contextId":    t.world.context,
		"awaitPromise": true,
		// Deep serialization gives each element's backend id without touching the DOM.
		"serializationOptions": params{"serialization": "deep", "maxDepth": 1, "additionalParameters": params{"maxNodeDepth": 0}},
	}, &answer)
	if err != nil {
		return t.orNavigated(err)
	}
	if answer.Exception != nil {
		message, _, _ := strings.Cut(answer.Exception.Thrown.Description, "\n")
		return fmt.Errorf("%s: %s", function, message)
	}
	text, err := t.learnHandles(answer)
	if err == nil && result != nil {
		err = json.Unmarshal([]byte(text), result)
	}
	if err != nil {
		return fmt.Errorf("reading the answer of %s: %w", function, err)
	}
	return nil
}

// learnHandles unpacks reel.answerWith: the JSON, the first new handle, and the new nodes.
func (t *Tab) learnHandles(answer evaluation) (text string, err error) {
	items := answer.Result.Deep.Items
	if len(items) < 2 {
		return "", errors.New("it is not an answer of the probe")
	}
	var first int
	if err := errors.Join(json.Unmarshal(items[0].Value, &text), json.Unmarshal(items[1].Value, &first)); err != nil {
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
	return text, nil
}

// orNavigated recognises the errors with which Chromium says that a document is gone.
func (t *Tab) orNavigated(err error) error {
	for _, sign := range []string{"context was destroyed", "Cannot find context", "navigated or closed", "Promise was collected", "No frame for given id", "Not attached to an active page"} {
		if strings.Contains(err.Error(), sign) {
			t.world.commit = -1
			return ErrNavigated
		}
	}
	return err
}
