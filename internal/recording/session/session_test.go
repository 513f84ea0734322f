package session

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatCannotBeRestoredIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"cookies": [], "credentials": [{}]}`:                   "passkeys",
		`{"origins": [{"opfs": [{"path": "a"}]}]}`:               "opfs",
		`{"origins": [{"indexedDB": [{"name": "auth"}]}]}`:       "needs a version",
		`{"cookies": [{"name": "a", "partitionKey": ["site"]}]}`: "not a storage-state file",
	} {
		path := filepath.Join(t.TempDir(), "state.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
