package serve

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
)

const router = `addEventListener("popstate", () => draw(location.pathname))`

func site(files map[string]string) fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

func TestIsApp(t *testing.T) {
	for name, c := range map[string]struct {
		index string
		want  bool
	}{
		"a bundle with the router in a chunk": {`<div id=root></div><script type=module src="/assets/main.js"></script>`, true},
		"written by hand, with one file":      {`<a href=/cart>Cart</a><a href=terms.html>Terms</a><script>` + router + `</script>`, true},
		"a shell that reads the address":      {`<p>Loading…</p><script>draw(location.pathname)</script>`, true},
		"a router from another host":          {`<h1>Shop</h1><script>createRouter({history: createWebHistory()})</script>`, true},
		"one page with a broken link":         {`<h1>Shop</h1><a href=/cart>Cart</a><script>mark(location.pathname)</script>`, false},
		"a site with instant navigation":      {`<a href=terms.html>T</a><a href=docs/>D</a><a href=/gone>G</a><script src=assets/vendor.js></script>`, false},
		"a page that redirects":               {`<meta http-equiv=Refresh content="0;docs/"><script>location = location.pathname + "docs/"</script>`, false},
		"a page that does not route":          {`<canvas></canvas><script>play()</script>`, false},
	} {
		files := site(map[string]string{
			"index.html": c.index, "terms.html": "", "docs/index.html": "", "assets/main.js": `import "./vendor.js"`, "assets/vendor.js": router,
		})
		if got := IsApp(files, "index.html"); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestOnlyANavigationToARouteGetsTheApp(t *testing.T) {
	handler := withRoutes(site(map[string]string{"index.html": "<script>" + router + "</script>", "docs/index.html": "<h1>Docs</h1>"}))
	for _, c := range []struct {
		method, path, destination string
		want                      int
	}{
		{"GET", "/orders/12?tab=2", "document", 200}, {"GET", "/users/j.doe", "document", 200},
		{"GET", "/gone.html", "document", 404}, {"GET", "/terms.pdf", "document", 404}, {"GET", "/.env", "document", 404},
		{"GET", "/docs/gone", "document", 404}, {"GET", "/avatar/12", "image", 404}, {"GET", "/api/orders", "empty", 404},
		{"GET", "/embed", "iframe", 404}, {"POST", "/orders", "document", 404},
	} {
		request, response := httptest.NewRequest(c.method, c.path, http.NoBody), httptest.NewRecorder()
		request.Header.Set("Sec-Fetch-Dest", c.destination)
		if handler.ServeHTTP(response, request); response.Code != c.want {
			t.Errorf("%+v: got %d", c, response.Code)
		}
	}
}
