package chrome

import (
	"errors"
	"slices"
	"strings"
)

// ErrNavigated says that the document went away during a call into it.
var ErrNavigated = errors.New("the page navigated")

var signsOfNavigation = []string{
	"context was destroyed", "Cannot find context", "navigated or closed",
	"Promise was collected", "No frame for given id", "Not attached to an active page",
}

// SaysNavigated recognises the errors with which Chromium says that a document is gone.
func SaysNavigated(err error) bool {
	return slices.ContainsFunc(signsOfNavigation, func(sign string) bool { return strings.Contains(err.Error(), sign) })
}
