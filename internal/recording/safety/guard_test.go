package safety

import (
	"net/url"
	"strings"
	"testing"
)

// request reads "METHOD ADDRESS[ BODY]".
func request(line string) Request {
	parts := append(strings.SplitN(line, " ", 3), "")
	return Request{Method: parts[0], URL: "http://app.test" + parts[1], Type: "fetch", Body: parts[2]}
}

func TestWhatARequestDoes(t *testing.T) {
	for want, lines := range map[string][]string{
		"reads": {
			"GET /orders?sort=date", "HEAD /orders", "OPTIONS /orders/7", "GET /icons/delete.svg",
			`POST /graphql {"query":"query Orders { orders { id deletedAt } }"}`,
			`POST /graphql {"query":"{ search(text: \"mutation { x }\") { id } }"}`,
			`POST /graphql [{"query":"{ a }"},{"query":"{ b }"}]`,
			"WS /socket 2", `WS /socket {"type":"ping"}`,
		},
		"writes": {
			"POST /orders", "PUT /orders/7", "PATCH /orders/7", "GET /orders/7?_method=PUT",
			`POST /graphql {"query":"mutation { rename(id: 1) { id deletedAt } }"}`,
			`POST /graphql [{"query":"{ a }"},{"query":"mutation { b }"}]`,
			`POST /graphql {"extensions":{"persistedQuery":{"sha256Hash":"ab"}}}`,
			`POST /reports {"name":"Sales","query":"{ orders { id } }"}`,
			"POST /orders/7 title=Remove+the+stain&line-0-DELETE=", `WS /socket {"type":"rename"}`,
		},
		"destroys": {
			"DELETE /orders/7", "POST /orders/7 _method=delete", "POST /orders/7/refund", "POST /konto/löschen", "GET /logout",
			"POST /orders action=delete_selected", "POST /orders/7 line-0-DELETE=on", "GET /index.php?do=remove&id=7",
			`POST /graphql {"query":"mutation Tidy { deleteOrder(id: 7) }"}`, `WS /socket 42["ban",7]`,
			"POST /shop/plans/action/unwatch", "POST /people/7/unfollow", "POST /tasks/7 action=unassign",
		},
	} {
		for _, line := range lines {
			got, r := "reads", request(line)
			if r.Destroys() {
				got = "destroys"
			} else if r.Writes() {
				got = "writes"
			}
			if got != want {
				t.Errorf("%s %s, want that it %s", line, got, want)
			}
		}
	}
}

func TestWhatEachPermissionHolds(t *testing.T) {
	click := Cause{Touched: true, Direct: true}
	for _, c := range []struct {
		line  string
		cause Cause
		held  [3]bool
	}{
		{"GET /orders", click, [3]bool{}},
		{"POST /search", click, [3]bool{}},
		{"POST /session", Cause{}, [3]bool{}},
		{"POST /orders", click, [3]bool{true, false, false}},
		{"POST /orders", Cause{Touched: true}, [3]bool{true, false, false}},
		{"POST /orders", Cause{Touched: true, Harmful: true}, [3]bool{true, true, false}},
		{"DELETE /orders/7", click, [3]bool{true, true, false}},
		{"POST /login", Cause{Touched: true, SignsIn: true}, [3]bool{}},
	} {
		safe, err := ParseSafeRequests([]string{"POST /search"})
		if err != nil {
			t.Fatal(err)
		}
		for permission, want := range c.held {
			if got := NewGuard(Permission(permission), safe).Decide(request(c.line), c.cause); got.Held != want {
				t.Errorf("%s after %+v with permission %d: %+v", c.line, c.cause, permission, got)
			}
		}
	}
}

func TestAPollGoesOnAndAnOutboxStaysHeld(t *testing.T) {
	g := NewGuard(NoWrites, nil)
	for i, c := range []struct {
		line  string
		cause Cause
		held  bool
	}{
		{"POST /poll?t=1700000000001", Cause{}, false},
		{"POST /poll?t=1700000000502", Cause{Touched: true}, false},
		{"POST /poll?t=1700000000900", Cause{Touched: true, Direct: true}, true},
		{"POST /notes text=a", Cause{Touched: true, Direct: true}, true},
		{"POST /notes text=a", Cause{}, true},
	} {
		if got := g.Decide(request(c.line), c.cause); got.Held != c.held {
			t.Errorf("request %d, %s: %+v", i, c.line, got)
		}
	}
}

func TestASafePatternMatchesWholePaths(t *testing.T) {
	patterns, err := ParseSafeRequests([]string{"post,put /api/search"})
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]bool{"POST /api/search?q=1": true, "PUT /api/search/": true, "DELETE /api/search": false, "POST /api/search/save": false} {
		if r := request(line); patterns[0].Matches(r.Method, r.URL) != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
	if _, err := ParseSafeRequests([]string{"POST"}); err == nil {
		t.Error("a bare method was taken for a rule")
	}
}

func TestLinksThatAct(t *testing.T) {
	for link, want := range map[[2]string]bool{
		{"/orders/7/cancel", "Order 7"}: true, {"/x?id=7", "Supprimer"}: true, {"/users/7", "Ban user"}: true,
		{"/blog/how-we-clear-caches", "How we clear caches"}: false, {"/refund-policy", "Refund policy"}: false, {"/payments", "Payments"}: false,
	} {
		u, _ := url.Parse(link[0])
		if LinkActs(u, "", link[1]) != want {
			t.Errorf("%q: want %v", link, want)
		}
	}
}
