package signin

import (
	"slices"
	"testing"
)

func TestIs(t *testing.T) {
	form := func(button string, more ...Control) []Control {
		return append([]Control{{Kind: Field}, {Kind: Password}, {Kind: Button, Name: button}}, more...)
	}
	links := slices.Repeat([]Control{{Kind: Link, Name: "Ferries", Aside: true}}, 20)
	for name, c := range map[string]struct {
		page Page
		want bool
	}{
		"plain":                       {Page{Headings: []string{"Sign in"}, Controls: form("Go"), Words: 6}, true},
		"named by its title":          {Page{Title: "Log in | Depot", Headings: []string{"Depot"}, Controls: form("Go", links...), Words: 120}, true},
		"named by its button":         {Page{Headings: []string{"Depot"}, Controls: form("Log in"), Words: 12}, true},
		"in German":                   {Page{Headings: []string{"Anmeldung"}, Controls: form("Weiter", links...), Words: 60}, true},
		"in another language":         {Page{Headings: []string{"Kirjaudu"}, Controls: form("Jatka"), Words: 5}, true},
		"name first":                  {Page{Headings: []string{"Sign in"}, Controls: []Control{{Kind: Identity}, {Kind: Button, Name: "Next"}}, Words: 9}, true},
		"single sign-on":              {Page{URL: "http://id.test/x?client_id=a&response_type=code", Controls: []Control{{Kind: Button, Name: "Continue with SSO"}}}, true},
		"sent there, in any language": {Page{Asked: "/orders", URL: "/kirjaudu", Headings: []string{"Tervetuloa"}, Controls: form("Jatka", links...), Words: 200}, true},
		"sent there to come back":     {Page{Asked: "/orders", URL: "/tunnus?paluu=/orders", Controls: []Control{{Kind: Field}}}, true},
		"a session that expired":      {Page{Headings: []string{"Your session has expired"}, Controls: []Control{{Kind: Link, Name: "Sign in again"}}}, true},

		"a log of sign-ins":       {Page{Headings: []string{"Login history"}, Controls: []Control{{Kind: Identity}}, Words: 20}, false},
		"help":                    {Page{Headings: []string{"How to sign in"}, Controls: []Control{{Kind: Link, Name: "Sign in"}}, Words: 30}, false},
		"a box beside an article": {Page{Headings: []string{"Tides", "Sign in"}, Controls: form("Sign in"), Words: 90}, false},
		"a box in the header":     {Page{Headings: []string{"Tides"}, Controls: []Control{{Kind: Field}, {Kind: Password, Aside: true}, {Kind: Button, Name: "Log in"}}}, false},
		"a change of password":    {Page{Headings: []string{"Login details"}, Controls: form("Go", Control{Kind: Password})}, false},
		"a new password":          {Page{Headings: []string{"Change password"}, Controls: form("Save")}, false},
		"signing up":              {Page{Headings: []string{"Welcome"}, Controls: form("Create account")}, false},
		"signed in already":       {Page{Headings: []string{"Login settings"}, Controls: form("Go", Control{Kind: Link, Name: "Sign out"})}, false},
		"a link to sign in":       {Page{Headings: []string{"Tides"}, Controls: []Control{{Kind: Link, Name: "Sign in"}}, Words: 4}, false},
		"a manual":                {Page{Headings: []string{"Login"}, Controls: []Control{{Kind: Field}}, Words: 400}, false},
	} {
		if got := c.page.Is(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAt(t *testing.T) {
	for address, want := range map[string]bool{
		"/login?next=/a": true, "/users/sign_in": true, "/wp-login.php": true, "/#/signin": true, "/login/index.html": true, "/logout": true, "/index.php?action=login": true,
		"/": false, "/admin/auth/user/": false, "/login-history": false, "/orders?from=/login": false, "/blog/in": false,
	} {
		if got := At("http://app.test" + address); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}

func TestMeant(t *testing.T) {
	for _, c := range []struct {
		asked, shown      string
		withSession, want bool
	}{
		{"/login", "/auth/realm/start", true, true},
		{"/kirjaudu", "/kirjaudu", true, true},
		{"/pages/auth-basic.html", "/pages/auth-basic.html", false, true},
		{"/orders.html", "/orders.html", true, false},
		{"/orders", "/orders", false, false},
		{"/login-history", "/login", false, false},
		{"/", "/index.html", false, false},
	} {
		page := Page{Asked: c.asked, URL: c.shown, Controls: []Control{{Kind: Button, Name: "Kirjaudu sisään"}}}
		if got := page.Meant(c.withSession); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
