package serve

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// Dir serves the folder root as FS does, and the routes of a single-page app in
// it. Nothing outside it is served, not even through a symbolic link.
func Dir(root string) (http.Handler, error) {
	files, err := Confined(root)
	if err != nil {
		return nil, err
	}
	return withRoutes(files), nil
}

// Confined returns the files under root, less the links that lead out of it.
// It holds no descriptor open, so a build may replace the folder meanwhile.
func Confined(root string) (fs.FS, error) {
	absolute, err := filepath.Abs(root)
	if err != nil {
		return nil, fmt.Errorf("serve %s: %w", root, err)
	}
	info, err := os.Stat(absolute)
	if err != nil {
		return nil, fmt.Errorf("serve %s: %w", root, err)
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("serve %s: not a folder", root)
	}
	return confined(absolute), nil
}

type confined string

func (c confined) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	file, err := os.OpenInRoot(string(c), name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat does not open the file, which would block on a named pipe.
func (c confined) Stat(name string) (fs.FileInfo, error) {
	root, err := os.OpenRoot(string(c))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return fs.Stat(root.FS(), name)
}

// FS serves files as a static host does. A folder is its index.html, /about
// falls back to about.html, and dotfiles and listings are 404. Nothing is
// cached, so a changed file is always seen.
func FS(files fs.FS) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		name, found := Resolve(files, r.URL.Path)
		switch {
		case !found:
			http.NotFound(w, r)
		case path.Base(name) == index && path.Dir(name) == relative(r.URL.Path) && !strings.HasSuffix(r.URL.Path, "/"):
			// The page's relative links need the slash.
			target := url.URL{Path: path.Clean(r.URL.Path) + "/", RawQuery: r.URL.RawQuery}
			http.Redirect(w, r, target.String(), http.StatusFound)
		default:
			sendFile(w, r, files, name)
		}
	})
}

const index = "index.html"

// Resolve returns the name of the file that FS answers urlPath with.
func Resolve(files fs.FS, urlPath string) (name string, found bool) {
	name = relative(urlPath)
	if strings.Contains(name, `\`) || name != "." && strings.Contains("/"+name, "/.") {
		return "", false
	}
	for _, candidate := range []string{name, path.Join(name, index), name + ".html"} {
		if info, err := fs.Stat(files, candidate); err == nil && info.Mode().IsRegular() && candidate != "..html" {
			return candidate, true
		}
	}
	return "", false
}

func relative(urlPath string) string {
	return path.Join(".", path.Clean("/"+urlPath))
}

func sendFile(w http.ResponseWriter, r *http.Request, files fs.FS, name string) {
	file, err := files.Open(name)
	if err != nil {
		http.Error(w, "cannot read "+name, http.StatusForbidden)
		return
	}
	defer func() { _ = file.Close() }()
	content, ok := file.(io.ReadSeeker)
	if !ok {
		http.Error(w, "cannot seek in "+name, http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", ContentType(name))
	http.ServeContent(w, r, name, time.Time{}, content)
}
