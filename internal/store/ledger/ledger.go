// Package ledger records what the bench knows of a run and the checks do not:
// where each page came from, and which faults were put into it.
package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
)

// File is the ledger's name in a run's folder.
const File = "bench.json"

// What a capture is for.
const (
	RoleCase       = "case"       // a small page with known results
	RoleUnmodified = "unmodified" // a corpus page as it is
	RolePlanted    = "planted"    // a corpus page with faults put into it
	RoleThrottled  = "throttled"  // a corpus page on a slowed CPU
	RoleEarlier    = "earlier"    // a corpus page as it is, to learn expectations from
	RoleLater      = "later"      // the same page once more, held to those expectations
	RoleChanged    = "changed"    // the same page with controls changed, held to them too
	RoleSearched   = "searched"   // a corpus page as it is, at one width of a search
	RoleBanded     = "banded"     // a corpus page with faults in bands of widths, at one width of a search
	RoleOriginal   = "original"   // a corpus page as it is, to compare with
	RoleMutant     = "mutant"     // the same page with one declaration changed, or rewritten to look the same
	RoleCorrect    = "correct"    // the page of a reported bug, without the bug
	RoleReported   = "reported"   // the same page with the bug
)

// Ledger is the content of File.
type Ledger struct {
	Seed    uint64 `json:"seed"`
	Commit  string `json:"commit"`
	Machine string `json:"machine"`
	Jobs    int    `json:"jobs"`
	// Shard of Shards, counted from 1, is the share of the bench that the run holds.
	Shard  int `json:"shard"`
	Shards int `json:"shards"`
	// Builtin is true when the pages are those of the built-in corpus.
	Builtin   bool       `json:"builtinCorpus"`
	Subjects  []Subject  `json:"subjects"`
	Faults    []Fault    `json:"faults"`
	Fixes     []Fix      `json:"fixes,omitempty"`
	Bands     []Band     `json:"bands,omitempty"`
	Mutations []Mutation `json:"mutations,omitempty"`
	Pairs     []Pair     `json:"pairs,omitempty"`
	// Problems says what could not be recorded at all.
	Problems []string `json:"problems,omitempty"`
}

// Subject says what one capture is a capture of.
type Subject struct {
	Capture string `json:"capture"`
	Source  string `json:"source"`
	Class   string `json:"class"`
	Role    string `json:"role"`
	// HeldOut says that no check was developed on the page.
	HeldOut bool `json:"heldOut,omitempty"`
	// Allow lists kinds that the page's faults may also cause.
	Allow []string `json:"allow,omitempty"`
}

// IsVersion reports whether the capture is for a comparison, and not for the checks.
func (s Subject) IsVersion() bool { return s.Role == RoleOriginal || s.Role == RoleMutant }

// Fault is one fault that a page is known to have.
type Fault struct {
	Capture  string `json:"capture" col:"capture_id" doc:"The capture."`
	Kind     string `json:"kind" col:"kind" doc:"The kind of finding that it should give."`
	Form     string `json:"form" col:"form" doc:"How it was made."`
	Selector string `json:"selector,omitempty" col:"selector" doc:"The element that a finding must name, or for a walk the control; empty when any will do."`
	Mention  string `json:"mention,omitempty" col:"mention" doc:"Text that the finding must contain, such as the failed URL; empty when there is none."`
	Took     bool   `json:"took" col:"took" doc:"The page itself confirmed the fault, with no help from the checks."`
	Proof    string `json:"proof,omitempty" col:"proof" doc:"What the page measured, or why the fault did not take."`
}

// Read returns the ledger of the run in dir, or nil if it is not a bench run.
func Read(dir string) (*Ledger, error) {
	var ledger Ledger
	if found, err := readJSON(filepath.Join(dir, File), &ledger); !found {
		return nil, err
	}
	return &ledger, nil
}

// Write saves the ledger in the run in dir.
func (l *Ledger) Write(dir string) error { return writeJSON(filepath.Join(dir, File), l) }

// readJSON takes a missing file for no error.
func readJSON(path string, value any) (found bool, err error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return false, fmt.Errorf("%s: %w", path, err)
	}
	return true, nil
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(text, '\n'))
}

// ByCapture indexes the subjects. A nil Ledger has none.
func (l *Ledger) ByCapture() map[string]Subject {
	subjects := map[string]Subject{}
	if l != nil {
		for _, subject := range l.Subjects {
			subjects[subject.Capture] = subject
		}
	}
	return subjects
}
