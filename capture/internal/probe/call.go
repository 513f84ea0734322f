package probe

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/capture/internal/chrome"
)

// Handle stands for an element in a probe's JSON. It is valid until the next document loads.
type Handle = int32

// World is the isolated world of a tab's present document. Its errors include chrome.ErrNavigated.
type World interface {
	// Eval makes a call, awaits it, and decodes its JSON into result unless that is nil.
	Eval(call Call, result any) error
	// EvalAtOnce is Eval for a call that needs no frame, and whose answer is a plain value.
	EvalAtOnce(call Call, result any) error
	// ShowListeners makes a call whose arguments are the page's listeners of the given types.
	ShowListeners(call Call, types []string) error
}

// Call is a function of a probe with its arguments. Only this package makes them.
type Call struct {
	function string
	args     []any
}

func call(function string, args ...any) Call { return Call{function, args} }

// Name is the function's, for errors.
func (c Call) Name() string { return c.function }

// Plain is the expression whose value is the function's own.
func (c Call) Plain() string {
	list, err := json.Marshal(append([]any{}, c.args...))
	if err != nil {
		panic(fmt.Sprintf("probe: the arguments of %s are not JSON: %v", c.function, err))
	}
	return c.function + "(..." + string(list) + ")"
}

// Awaited is the expression that resolves to an array: the answer's JSON, the first new handle, and the new nodes.
func (c Call) Awaited() string { return "Promise.resolve(" + c.Plain() + ").then(reel.answerWith)" }

// OverNodes declares a function of lists and then nodes. The first list belongs to window, and each other to a node.
func (c Call) OverNodes() string {
	return "(lists, ...nodes) => " + c.function + "(lists, [window, ...nodes])"
}

func ask[R any](world World, function string, args ...any) (answer R, err error) {
	err = world.Eval(call(function, args...), &answer)
	return answer, err
}

func do(world World, function string, args ...any) error {
	return world.Eval(call(function, args...), nil)
}

// CallFurther calls a function of one of IsolatedScript's further scripts that has no wrapper here.
func CallFurther(world World, function string, result any, args ...any) error {
	return world.Eval(call(function, args...), result)
}

// unlessGone is for a call that matters only while its document is still there.
func unlessGone(err error) error {
	if errors.Is(err, chrome.ErrNavigated) {
		return nil
	}
	return err
}
