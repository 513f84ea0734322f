package tab

import "github.com/pagereel/pagereel/internal/session"

func (t *Tab) learnOptionSecrets() {
	t.Scrubber.AddURL(t.options.Target)
	for _, value := range t.options.Headers {
		t.Scrubber.AddSecret(value)
	}
	if state := t.options.State; state != nil {
		t.learnCookies(state.Cookies)
		for _, store := range state.Origins {
			t.learnItems(store.Items)
		}
		for _, store := range state.SessionStorage {
			t.learnItems(store.Items)
		}
	}
}

func (t *Tab) learnItems(items []session.Item) {
	for _, item := range items {
		t.Scrubber.AddStored(item.Value)
	}
}

func (t *Tab) learnCookies(cookies []session.Cookie) {
	for _, cookie := range cookies {
		t.Scrubber.AddStored(cookie.Value)
	}
}

// learnPageSecrets teaches the scrubber the page's cookies, stored values and
// secret fields. It is done after a snapshot as well as at the end, when the page may be dead.
func (t *Tab) learnPageSecrets() {
	if t.Documents() == 0 || t.Session.Err() != nil {
		return
	}
	var jar struct {
		Cookies []session.Cookie `json:"cookies"`
	}
	var page struct{ Passwords, Stored []string }
	// A failure leaves these empty; the scrubber still has what snapshots and events taught it.
	_ = t.Session.CallBrowser("Storage.getCookies", params{"browserContextId": t.Session.ContextID}, &jar)
	_ = t.Eval(&page, "reel.readSecrets")
	t.learnCookies(jar.Cookies)
	for _, password := range page.Passwords {
		t.Scrubber.AddPassword(password)
	}
	for _, value := range page.Stored {
		t.Scrubber.AddStored(value)
	}
}
