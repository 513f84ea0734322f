// Package cases reads the corpus's labelled cases, with the results that each must give.
package cases

import (
	"encoding/json"
	"io/fs"
	"path"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/base/textfile"
)

// Visual is one page and the findings that a scan of it must give. Any
// other finding is a false report, unless its kind is in Allow.
type Visual struct {
	ID      string `json:"id"`
	About   string `json:"about"`
	Profile string `json:"profile"`
	// Steps is the content of a --steps file, or nil.
	Steps  json.RawMessage `json:"steps,omitempty"`
	Expect []Expected      `json:"expect"`
	Allow  []string        `json:"allow"`
}

// Expected is a fault in a visual case.
type Expected struct {
	Kind string `json:"kind"`
	// Element is the id of the faulty element, or "" if any element will do.
	Element string `json:"element"`
}

// Page returns the case's file in VisualFiles.
func (c Visual) Page() string { return c.ID + ".html" }

// AllVisual returns the built-in cases for the visual checks.
func AllVisual() []Visual { return builtIn[Visual]("visual/cases.json") }

// VisualFiles returns the pages and assets of all visual cases. Serve them with corpus.Handler.
func VisualFiles() fs.FS { return folder("visual") }

// Walk is a small app and what a walk of it must conclude.
type Walk struct {
	ID    string `json:"id"`
	About string `json:"about"`
	// Args are extra command-line arguments for the walk.
	Args []string `json:"args"`
	// Diff is set where Exit and Broken describe a diff from Files to After.
	Diff   bool     `json:"diff,omitempty"`
	Exit   int      `json:"exit"`
	Broken []Broken `json:"broken"`
	// Working controls must be walked, and Skipped ones must not be.
	Working []string `json:"working"`
	Skipped []string `json:"skipped"`
}

// Broken is a faulty control in a walk case.
type Broken struct {
	Control string `json:"control"`
	// Outcome is no-effect, error or gone.
	Outcome string `json:"outcome"`
}

// AllWalks returns the built-in cases for the walker.
func AllWalks() []Walk { return builtIn[Walk]("walk/cases.json") }

// Files returns the app to walk, which for a diff case is the baseline. Serve it with corpus.Handler.
func (c Walk) Files() fs.FS { return c.side("before") }

// After returns the changed app of a diff case, and Files for any other.
func (c Walk) After() fs.FS { return c.side("after") }

func (c Walk) side(name string) fs.FS {
	if !c.Diff {
		name = ""
	}
	return folder(path.Join("walk", c.ID, name))
}

// builtIn and folder panic only on a broken build: the tests read every case.
func builtIn[T any](name string) (items []T) {
	text, err := fs.ReadFile(corpus.Cases(), name)
	if err == nil {
		err = textfile.DecodeJSON(name, text, &items)
	}
	if err != nil {
		panic(err)
	}
	return items
}

func folder(name string) fs.FS {
	files, err := fs.Sub(corpus.Cases(), name)
	if err != nil {
		panic(err)
	}
	return files
}
