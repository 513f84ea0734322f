// Package session reads and writes signed-in browser state, in Playwright's
// storage-state form with sessionStorage added.
package session

import (
	"encoding/json"
	"fmt"

	"github.com/pagereel/pagereel/internal/textfile"
)

// State is what a browser keeps of a sign-in.
type State struct {
	Cookies        []Cookie       `json:"cookies"`
	Origins        []LocalStore   `json:"origins"`
	SessionStorage []SessionStore `json:"sessionStorage"`
}

// Cookie has the fields that Playwright and the DevTools protocol share.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in seconds since 1970; -1 or absent for a session cookie.
	Expires  float64 `json:"expires,omitzero"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
}

// LocalStore is one origin's localStorage.
type LocalStore struct {
	Origin string `json:"origin"`
	Items  []Item `json:"localStorage"`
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
	return &state, nil
}
