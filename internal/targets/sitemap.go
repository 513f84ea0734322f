package targets

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"golang.org/x/net/html/charset"
)

// The protocol's own limits: 50 MB a file, and an index lists only plain sitemaps.
const (
	maxSitemapBytes = 50 << 20
	sitemapTimeout  = 30 * time.Second
)

type sitemap struct {
	XMLName  xml.Name
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

// ReadSitemap returns the pages of a sitemap or sitemap index, given as a file
// or an address. One that is fetched speaks for the origin it came from, so a
// production sitemap on a staging server lists the staging pages, and no other host is contacted.
func ReadSitemap(ctx context.Context, name string, headers map[string]string) ([]*url.URL, error) {
	var origin *url.URL
	if _, err := os.Stat(name); err != nil {
		address, err := URL(name)
		if err != nil || strings.HasSuffix(name, ".xml") && !strings.Contains(name, "/") {
			return nil, fmt.Errorf("the sitemap %s is neither a file nor a web address", name)
		}
		origin, _ = url.Parse(address)
	}
	top, err := loadSitemap(ctx, name, origin, headers)
	if err != nil {
		return nil, err
	}
	if origin == nil && len(top.Sitemaps) > 0 {
		return nil, fmt.Errorf("%s is an index of other sitemaps; give its address, or each of their files", name)
	}
	children, err := rebased(name, top.Sitemaps, origin)
	if err != nil {
		return nil, err
	}
	for _, child := range children {
		inner, err := loadSitemap(ctx, child.Redacted(), child, headers)
		if err != nil {
			return nil, err
		}
		top.Pages = append(top.Pages, inner.Pages...)
	}
	return rebased(name, top.Pages, origin)
}

func rebased(name string, locations []string, origin *url.URL) (addresses []*url.URL, err error) {
	for _, location := range locations {
		u, err := url.Parse(strings.TrimSpace(location))
		if err == nil && origin != nil {
			u = origin.ResolveReference(u)
			u.Scheme, u.Host, u.User = origin.Scheme, origin.Host, origin.User
		}
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
			return nil, fmt.Errorf("the sitemap %s lists %q, which is not a web address", name, location)
		}
		addresses = append(addresses, u)
	}
	return addresses, nil
}

func loadSitemap(ctx context.Context, name string, address *url.URL, headers map[string]string) (sitemap, error) {
	var parsed sitemap
	var text []byte
	var err error
	if address == nil {
		text, err = os.ReadFile(name)
	} else {
		name = address.Redacted()
		text, err = fetch(ctx, address, headers)
	}
	var source io.Reader = bytes.NewReader(text)
	if err == nil && http.DetectContentType(text) == "application/x-gzip" {
		source, err = gzip.NewReader(source)
	}
	if err == nil {
		decoder := xml.NewDecoder(io.LimitReader(source, maxSitemapBytes))
		decoder.CharsetReader = charset.NewReaderLabel
		err = decoder.Decode(&parsed)
	}
	if root := parsed.XMLName.Local; root != "urlset" && root != "sitemapindex" && (root != "" || err == nil || errors.Is(err, io.EOF)) {
		err = errors.New("it is not a sitemap: want XML with <urlset> or <sitemapindex>")
	}
	if err != nil {
		return parsed, fmt.Errorf("the sitemap %s: %w", name, err)
	}
	return parsed, nil
}

func fetch(ctx context.Context, address *url.URL, headers map[string]string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	client := http.Client{Timeout: sitemapTimeout, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != address.Host || len(via) > 10 {
			return fmt.Errorf("it redirects to %s; give that address", next.URL.Redacted())
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered HTTP %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxSitemapBytes))
}
