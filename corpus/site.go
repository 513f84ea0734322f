package corpus

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/serve"
)

// Options says how Open installs packages. The zero value is ready to use.
type Options struct {
	// Cache holds unpacked packages. The default is $PAGEREEL_CACHE, or else
	// pagereel in the user's cache folder.
	Cache string
	// Log, if set, is told each command that an installation runs.
	Log io.Writer
}

// Site is a source that a browser can load.
type Site struct {
	Source Source
	// URL is the site's root, with no trailing slash.
	URL string

	// Data is the folder in which a live app keeps its data until Close.
	Data string

	stop func() error
}

// Open makes a source reachable: it installs a package or app that the cache
// lacks, and serves it, or a folder, on a loopback port until Close.
func Open(ctx context.Context, source Source, options Options) (*Site, error) {
	site, err := open(ctx, source, options)
	if err != nil {
		return nil, fmt.Errorf("source %s: %w", source.Name, err)
	}
	return site, nil
}

func open(ctx context.Context, source Source, options Options) (*Site, error) {
	err := source.validate()
	if err != nil {
		return nil, err
	}
	if source.URL != "" {
		return &Site{Source: source, URL: strings.TrimRight(source.URL, "/")}, nil
	}
	if source.App != "" {
		return startApp(ctx, source, options)
	}
	tree := source.Folder
	if source.Package != "" {
		if tree, err = install(ctx, source, options); err != nil {
			return nil, err
		}
	}
	// Links may leave the served root, as Debian's do, but not the tree.
	files, err := serve.Confined(tree)
	if err != nil {
		return nil, err
	}
	if files, err = fs.Sub(files, path.Clean(source.Root)); err != nil {
		return nil, err
	}
	if err := source.checkPages(files, tree); err != nil {
		return nil, err
	}
	server, err := serve.Start(source.handler(files))
	if err != nil {
		return nil, err
	}
	return &Site{Source: source, URL: server.URL, stop: server.Close}, nil
}

// PageURL returns the address of one of the source's Pages, or of its Walk.
func (s *Site) PageURL(page string) string { return s.URL + pageReference(page).String() }

// Close stops serving the site.
func (s *Site) Close() error {
	if s.stop == nil {
		return nil
	}
	return s.stop()
}

// pageReference accepts a page both as a URL path and as a plain file name, such as "50% off.html".
func pageReference(page string) *url.URL {
	page = "/" + strings.TrimLeft(strings.TrimPrefix(page, "./"), "/")
	if reference, err := url.Parse(page); err == nil {
		return reference
	}
	return &url.URL{Path: page}
}

func (s Source) checkPages(files fs.FS, tree string) error {
	pages := append([]string{s.Walk}, s.Pages...)
	if s.SPA {
		pages = []string{"index.html"}
	}
	for _, page := range pages {
		if _, found := serve.Resolve(files, pageReference(page).Path); page != "" && !found {
			return fmt.Errorf("there is no page %s in %s", page, path.Join(tree, s.Root))
		}
	}
	return nil
}

func (s Source) handler(files fs.FS) http.Handler {
	static := serve.FS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, found := serve.Resolve(files, r.URL.Path)
		// Only a navigation falls back, so that a missing image or API call still fails.
		if !found && s.SPA && strings.Contains(r.Header.Get("Accept"), "text/html") {
			r = r.Clone(r.Context())
			r.URL.Path, name = "/index.html", "index.html"
		}
		if s.Wrap != nil && serve.ContentType(name) == "text/html" {
			if fragment, err := fs.ReadFile(files, name); err == nil {
				w.Header().Set("Content-Type", "text/html")
				_, _ = io.WriteString(w, s.Wrap.Before+string(fragment)+s.Wrap.After)
				return
			}
		}
		static.ServeHTTP(w, r)
	})
}
