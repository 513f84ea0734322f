//go:build live

package live

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
)

// app is the built-in corpus's source of that name.
type app struct {
	name, entry string
	// bookkeeping names the tables and TABLE.COLUMNs that the app writes when it is only read.
	bookkeeping []string
}

var apps = []app{
	{
		name: "django", entry: "/admin/",
		bookkeeping: []string{"django_session", "auth_user.last_login"},
	},
	{
		name: "gitea", entry: "/",
		bookkeeping: []string{
			"session", "auth_token", "app_state", "system_setting", "notice",
			// Filled in the background, or by the first reader.
			"repo_indexer_status", "language_stat", "repo_license", "repo_archiver", "commit_status_summary",
			"repository.size", "repository.git_size",
			// Pages remember what was read, and in which order or language.
			"issue_user.is_read", "notification", "user_setting",
			"user.last_login_unix", "user.updated_unix", "user.language", "user.diff_view_style",
		},
	},
	{name: "mailpit", entry: "/"},
}

// running is an app that is freshly seeded and listens on loopback.
type running struct {
	app
	*corpus.Site
}

// start runs the app until the test ends.
func (a app) start(t *testing.T) running {
	t.Helper()
	sources := corpus.Default()
	site, err := corpus.Open(t.Context(), sources[slices.IndexFunc(sources, func(s corpus.Source) bool { return s.App == a.name })], corpus.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, site.Close()) })
	return running{a, site}
}

// signIn returns the flags that make pagereel a signed-in user.
func (r running) signIn(t *testing.T, out string) (flags []string) {
	t.Helper()
	for name, value := range r.Source.Headers {
		flags = append(flags, "--header", name+": "+value)
	}
	form := r.Source.SignIn
	if form == nil {
		return flags
	}
	browser, err := capture.Launch()
	must(t, err)
	defer browser.Close()
	state, err := browser.LoginBySteps(t.Context(), r.PageURL(form.Page), form.Steps, capture.LoginOptions{Isolate: true})
	must(t, err)
	text, err := json.Marshal(state)
	must(t, err)
	path := filepath.Join(out, "session.json")
	must(t, os.WriteFile(path, text, 0o600))
	return append(flags, "--storage-state", path)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
