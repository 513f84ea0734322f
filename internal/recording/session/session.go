// Package session reads and writes signed-in browser state, in Playwright's
// storage-state form with sessionStorage added.
package session

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pagereel/pagereel/internal/base/textfile"
)

// State is what a browser keeps of a sign-in.
type State struct {
	Cookies        []Cookie       `json:"cookies"`
	Origins        []LocalStore   `json:"origins"`
	SessionStorage []SessionStore `json:"sessionStorage"`
}

// LocalStore is one origin's localStorage and IndexedDB.
type LocalStore struct {
	Origin string `json:"origin"`
	Items  []Item `json:"localStorage"`
	// IndexedDB lists the databases, in Playwright's form.
	IndexedDB json.RawMessage `json:"indexedDB,omitempty"`
}

// SessionStore is one origin's sessionStorage.
type SessionStore struct {
	Origin string `json:"origin"`
	Items  []Item `json:"items"`
}

// Item is one stored value.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Load reads a storage-state file. Other tools add keys to it, so unknown ones are skipped.
func Load(path string) (*State, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var state State
	if err := json.Unmarshal(text, &state); err != nil {
		return nil, fmt.Errorf("%s is not a storage-state file: %w", path, err)
	}
	if state.Cookies == nil && state.Origins == nil && state.SessionStorage == nil {
		return nil, fmt.Errorf("%s is not a storage-state file: it has no cookies, origins or sessionStorage; `pagereel login URL` writes one", path)
	}
	if err := checkRestorable(text); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &state, nil
}

// checkRestorable refuses the parts of a sign-in that the browser would not get.
func checkRestorable(text []byte) error {
	var state struct {
		Credentials []any
		Origins     []struct {
			OPFS      []any
			IndexedDB []struct {
				Name    string
				Version uint64
			}
		}
	}
	if err := json.Unmarshal(text, &state); err != nil {
		return err
	}
	if len(state.Credentials) > 0 {
		return errors.New(`pagereel cannot restore passkeys; save the state without "credentials"`)
	}
	for _, origin := range state.Origins {
		if len(origin.OPFS) > 0 {
			return errors.New(`pagereel cannot restore an origin's private files; save the state without "opfs"`)
		}
		for _, database := range origin.IndexedDB {
			if database.Version == 0 {
				return fmt.Errorf("the IndexedDB database %q needs a version of 1 or more", database.Name)
			}
		}
	}
	return nil
}
