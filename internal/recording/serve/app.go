package serve

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// withRoutes answers a navigation to a route of a single-page app with the
// app's page, as its host would. Whatever else is missing is still 404.
func withRoutes(files fs.FS) http.Handler {
	static := FS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, found := Resolve(files, r.URL.Path); !found && isNavigation(r) && isRoute(r.URL.Path) {
			if page := nearestIndex(files, r.URL.Path); IsApp(files, page) {
				w.Header().Set("Cache-Control", "no-store")
				sendFile(w, r, files, page)
				return
			}
		}
		static.ServeHTTP(w, r)
	})
}

// isNavigation is false for a frame too: an embedded page that is missing is a missing asset.
func isNavigation(r *http.Request) bool {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return false
	}
	if destination := r.Header.Get("Sec-Fetch-Dest"); destination != "" && destination != "empty" {
		return destination == "document"
	}
	// A service worker that passes a navigation on sends "empty".
	return strings.Contains(r.Header.Get("Accept"), "text/html")
}

var downloads = []string{".pdf", ".zip", ".gz", ".csv", ".doc", ".docx", ".xls", ".xlsx", ".php"}

// isRoute is false for the path of a file. A dot alone does not make one, as in /users/j.doe.
func isRoute(urlPath string) bool {
	extension := strings.ToLower(path.Ext(urlPath))
	return webTypes[extension] == "" && !slices.Contains(downloads, extension) && !strings.Contains(urlPath, "/.")
}

func nearestIndex(files fs.FS, urlPath string) string {
	for dir := relative(urlPath); dir != "."; dir = path.Dir(dir) {
		if name, found := Resolve(files, path.Join(dir, index)); found {
			return name
		}
	}
	return index
}

var (
	readsPath      = regexp.MustCompile(`\bpathname\b`)
	changesHistory = regexp.MustCompile(`pushState|popstate|\bnavigation\.addEventListener`)
	// These show a router whose own code may come from another host.
	namesRouter = regexp.MustCompile(`createWebHistory|BrowserRouter|mode:\s*["']history|html5Mode`)
	scriptName  = regexp.MustCompile("[\"'`]([\\w./@~-]+\\.m?js)[\"'`?]")
)

// IsApp reports whether the file name is the index.html of a single-page app
// with history routes: its scripts route by the address, and its links do not
// mostly lead to other files, as those of a static site do.
func IsApp(files fs.FS, name string) bool {
	if _, found := Resolve(files, name); !found || path.Base(name) != index {
		return false
	}
	page, err := readOutline(files, name)
	if err != nil || page.redirects || page.linksToFiles > page.linksToNothing {
		return false
	}
	code := page.allCode(files)
	routes := readsPath.Match(code) && (changesHistory.Match(code) || !page.hasContent)
	return routes || namesRouter.Match(code)
}

// outline is what IsApp needs of a page.
type outline struct {
	name                         string
	linksToFiles, linksToNothing int
	hasContent, redirects        bool
	inlineCode                   []byte
	scripts                      []string
}

func readOutline(files fs.FS, name string) (outline, error) {
	page := outline{name: name}
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return page, err
	}
	document, err := html.Parse(bytes.NewReader(text))
	if err != nil {
		return page, err
	}
	for node := range document.Descendants() {
		if node.Type == html.ElementNode {
			page.add(files, node)
		}
	}
	return page, nil
}

func (o *outline) add(files fs.FS, element *html.Node) {
	switch element.Data {
	case "a":
		o.hasContent = true
		if target := localPath(o.name, attribute(element, "href")); target != "" {
			switch file, found := Resolve(files, target); {
			case !found:
				o.linksToNothing++
			case file != o.name && ContentType(file) == "text/html":
				o.linksToFiles++
			}
		}
	case "h1", "h2", "h3":
		o.hasContent = true
	case "meta":
		o.redirects = o.redirects || strings.EqualFold(attribute(element, "http-equiv"), "refresh")
	case "script":
		o.scripts = append(o.scripts, localPath(o.name, attribute(element, "src")))
		if code := element.FirstChild; code != nil {
			o.inlineCode = append(append(o.inlineCode, code.Data...), '\n')
		}
	case "link":
		if attribute(element, "rel") == "modulepreload" {
			o.scripts = append(o.scripts, localPath(o.name, attribute(element, "href")))
		}
	}
}

// A router is among the first code that an app loads.
const maxCodeBytes = 16 << 20

// allCode joins the page's scripts and those that they name, nearest first.
func (o *outline) allCode(files fs.FS) []byte {
	code, seen := o.inlineCode, map[string]bool{}
	waiting := slices.Concat(o.scripts, namedScripts(o.name, o.inlineCode))
	for ; len(waiting) > 0 && len(code) < maxCodeBytes; waiting = waiting[1:] {
		name, found := Resolve(files, waiting[0])
		if !found || seen[name] || ContentType(name) == "text/html" {
			continue
		}
		seen[name] = true
		text, _ := fs.ReadFile(files, name)
		code = append(append(code, text...), '\n')
		waiting = append(waiting, namedScripts(name, text)...)
	}
	return code
}

func namedScripts(from string, code []byte) (paths []string) {
	for _, match := range scriptName.FindAllSubmatch(code, -1) {
		paths = append(paths, localPath(from, string(match[1])))
	}
	return paths
}

// localPath is the path that a reference in the file from leads to; "" if it leaves the site.
func localPath(from, reference string) string {
	u, err := url.Parse(strings.TrimSpace(reference))
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return ""
	}
	return (&url.URL{Path: "/" + from}).ResolveReference(u).Path
}

func attribute(element *html.Node, name string) string {
	for _, a := range element.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
