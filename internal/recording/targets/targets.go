// Package targets turns what a user names (URLs, HTML files, folders) into addresses to load.
package targets

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/serve"
)

// Target is one page.
type Target struct {
	// Name is the page as a user would name it again; URL is where it is served.
	Name, URL string
	// Key is set for a story, which goes by it and not by its address.
	Key string
}

// Resolver resolves targets, and serves local ones on loopback until it is closed.
type Resolver struct {
	// Root, when set, is the folder that HTML files are served from, instead of their own.
	Root string

	servers map[string]*serve.Server
}

// Close stops the servers.
func (r *Resolver) Close() {
	for _, server := range r.servers {
		_ = server.Close()
	}
}

// Resolve returns the pages of each name, in order and without repeats.
func (r *Resolver) Resolve(names []string) ([]Target, error) {
	var all []Target
	seen := map[string]bool{}
	for _, name := range names {
		pages, err := r.resolve(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		for _, page := range pages {
			if !seen[page.URL] {
				seen[page.URL] = true
				all = append(all, page)
			}
		}
	}
	return all, nil
}

// Entry returns the one page that an app starts at: for a folder, its index.html.
func (r *Resolver) Entry(name string) (Target, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		index := filepath.Join(name, "index.html")
		if _, err := os.Stat(index); err != nil {
			return Target{}, fmt.Errorf("the folder %s holds no index.html; name the file to start at", name)
		}
		name = index
	}
	pages, err := r.Resolve([]string{name})
	if err != nil {
		return Target{}, err
	}
	return pages[0], nil
}

func (r *Resolver) resolve(name string) ([]Target, error) {
	if u, err := url.Parse(name); err == nil && u.Scheme == "file" {
		name = filepath.FromSlash(u.Path)
	}
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		return r.folder(name)
	case err == nil && !isHTML(name):
		return nil, fmt.Errorf("%s is not an HTML file; for a list of addresses use --urls %[1]s", name)
	case err == nil:
		page, err := r.file(filepath.Dir(name), name)
		return []Target{page}, err
	}
	address, err := URL(name)
	return []Target{{Name: address, URL: address}}, err
}

func (r *Resolver) folder(dir string) ([]Target, error) {
	var pages []Target
	// The separator makes the walk follow dir when that is itself a link.
	err := filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		skipped := filepath.Clean(path) != filepath.Clean(dir) && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		if skipped && entry.IsDir() {
			return fs.SkipDir
		}
		if !skipped && !entry.IsDir() && isHTML(path) {
			page, err := r.file(dir, path)
			pages = append(pages, page)
			return err
		}
		return nil
	})
	if err == nil && len(pages) == 0 {
		err = fmt.Errorf("the folder %s holds no .html file", dir)
	}
	return pages, err
}

func (r *Resolver) file(root, path string) (Target, error) {
	if r.Root != "" {
		root = r.Root
	}
	absoluteRoot, rootErr := filepath.Abs(root)
	absolute, pathErr := filepath.Abs(path)
	relative, relErr := filepath.Rel(absoluteRoot, absolute)
	if err := errors.Join(rootErr, pathErr, relErr); err != nil {
		return Target{}, err
	}
	if !filepath.IsLocal(relative) {
		return Target{}, fmt.Errorf("%s is outside --root %s", path, root)
	}
	server := r.servers[absoluteRoot]
	if server == nil {
		handler, err := serve.Dir(absoluteRoot)
		if err != nil {
			return Target{}, err
		}
		if server, err = serve.Start(handler); err != nil {
			return Target{}, err
		}
		if r.servers == nil {
			r.servers = map[string]*serve.Server{}
		}
		r.servers[absoluteRoot] = server
	}
	files, err := serve.Confined(absoluteRoot)
	if err != nil {
		return Target{}, err
	}
	name := filepath.ToSlash(relative)
	if serve.IsApp(files, name) {
		// To a router, /index.html is a route that it does not have.
		name = strings.TrimSuffix(name, "index.html")
	}
	return Target{Name: path, URL: server.URL + (&url.URL{Path: "/" + name}).EscapedPath()}, nil
}

func isHTML(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".html" || extension == ".htm" || extension == ".xhtml"
}

var bareHost = regexp.MustCompile(`(?i)^(localhost|\[[0-9a-f:]+\]|[\pL\d-]+(\.[\pL\d-]+)+|[\pL\d-]+:\d+)(:\d+)?([/?#]|$)`)

// URL reads a web address as people type it. With no scheme, a local or
// private host, or any host with a port, gets http, and the rest https.
func URL(text string) (string, error) {
	if !strings.Contains(text, "://") {
		host := bareHost.FindStringSubmatch(text)
		if host == nil || isHTML(host[1]) {
			if _, err := os.Stat(text); err == nil {
				return "", fmt.Errorf("%q is a file or a folder, and this takes a web address; serve it, and give its address", text)
			}
			return "", fmt.Errorf("%q is not a file, a folder or a web address", text)
		}
		scheme := "https://"
		if name := strings.ToLower(host[1]); strings.Contains(name+host[3], ":") || net.ParseIP(name) != nil ||
			name == "localhost" || strings.HasSuffix(name, ".localhost") || strings.HasSuffix(name, ".test") {
			scheme = "http://"
		}
		text = scheme + text
	}
	u, err := url.Parse(text)
	if err != nil {
		// The parser's own message would repeat the address, credentials and all.
		return "", fmt.Errorf("not a valid web address: %w", errors.Unwrap(err))
	}
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return "", fmt.Errorf("%q is not an http or https address", u.Redacted())
	}
	if u.Path == "" {
		u.Path = "/"
	}
	return u.String(), nil
}
