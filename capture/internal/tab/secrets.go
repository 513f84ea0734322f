package tab

import (
	"unicode/utf8"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/recording/session"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

func (t *Tab) learnOptionSecrets() {
	t.Scrubber.AddURL(t.options.Target)
	t.Scrubber.KeepPage(t.options.Target)
	for name, value := range t.options.Headers {
		t.Scrubber.AddHeader(name, value)
	}
	if state := t.options.State; state != nil {
		t.learnCookies(state.Cookies)
		for _, store := range state.Origins {
			t.learnItems(store.Items)
			t.Scrubber.AddNamed("", string(store.IndexedDB))
		}
		for _, store := range state.SessionStorage {
			t.learnItems(store.Items)
		}
	}
}

func (t *Tab) learnItems(items []session.Item) {
	for _, item := range items {
		t.Scrubber.AddNamed(item.Name, item.Value)
	}
}

func (t *Tab) learnCookies(cookies []session.Cookie) {
	for _, cookie := range cookies {
		if cookie.HTTPOnly {
			t.Scrubber.AddNamed("session", cookie.Value)
		}
		t.Scrubber.AddNamed(cookie.Name, cookie.Value)
	}
}

// learnPageSecrets teaches the scrubber the page's cookies, stored values and
// secret fields. It is done after a snapshot as well as at the end, when the page may be dead.
func (t *Tab) learnPageSecrets() {
	if t.Documents() == 0 || t.Session.Err() != nil {
		return
	}
	// A failure leaves these empty; the scrubber still has what snapshots and events taught it.
	cookies, _ := t.Session.Cookies()
	page, _ := t.Reel.ReadSecrets()
	t.learnCookies(cookies)
	for _, password := range page.Passwords {
		t.Scrubber.AddPassword(password)
	}
	t.learnItems(page.Stored)
	t.learnFields(page.Fields)
	t.Scrubber.KeepPage(t.URL())
}

// learnInput teaches the scrubber a text that is about to be typed into a field, if it is a secret.
func (t *Tab) learnInput(field probe.Handle, text string) (secret bool, err error) {
	about, err := t.Reel.DescribeField(field)
	if err != nil {
		return true, err
	}
	if secret = scrub.IsSecretInput(about, text); secret {
		t.Scrubber.AddPassword(text)
	}
	return secret, nil
}

// LearnKey is for a key that is about to be pressed. It reports a character of a secret, which the caller must not store.
func (t *Tab) LearnKey(name string) (secret bool, err error) {
	key, err := steps.ParseKey(name)
	if err != nil || utf8.RuneCountInString(key.Name) != 1 {
		return false, err
	}
	return t.learnInput(format.None, key.Name)
}
