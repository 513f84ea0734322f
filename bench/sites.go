package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// site is a source that is ready to be recorded.
type site struct {
	*corpus.Site
	isolated bool
	// session is nil for a source with no sign-in. A walk reads it from sessionFile.
	session     *capture.StorageState
	sessionFile string
}

// open serves or starts a source, and signs in to it.
func (r *recorder) open(ctx context.Context, source corpus.Source) (*site, error) {
	opened, err := corpus.Open(ctx, source, corpus.Options{Log: r.Log})
	if err != nil {
		return nil, err
	}
	s := &site{Site: opened, isolated: r.Isolate || source.URL == ""}
	if source.SignIn != nil {
		if err := s.signIn(ctx, r.browser, r.Secret); err != nil {
			return nil, errors.Join(fmt.Errorf("source %s: signing in: %w", source.Name, err), s.close())
		}
	}
	return s, nil
}

func (s *site) signIn(ctx context.Context, browser *capture.Browser, secret func(string) (string, error)) error {
	script, err := steps.Expand(s.Source.SignIn.Steps, secret)
	if err != nil {
		return err
	}
	if s.session, err = browser.LoginBySteps(ctx, s.PageURL(s.Source.SignIn.Page), script, capture.LoginOptions{Isolate: s.isolated}); err != nil {
		return err
	}
	text, err := json.Marshal(s.session)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "pagereel-session-")
	if err != nil {
		return err
	}
	s.sessionFile = filepath.Join(dir, "session.json")
	return atomicfile.WritePrivate(s.sessionFile, text)
}

func (s *site) close() error {
	if s.sessionFile == "" {
		return s.Close()
	}
	return errors.Join(os.RemoveAll(filepath.Dir(s.sessionFile)), s.Close())
}

// options records one of the site's pages in a profile.
func (s *site) options(profile string) capture.Options {
	return capture.Options{Profile: profile, Isolate: s.isolated, StorageState: s.session, Headers: s.Source.Headers}
}

// takesFaults reports whether pages of the site may be changed. The planter's proxy has another
// origin and no session, and a held-out site would not stay so if its misses were studied.
func (s *site) takesFaults() bool {
	return s.Source.App == "" && s.Source.SignIn == nil && s.Source.Headers == nil && !s.Source.HeldOut
}
