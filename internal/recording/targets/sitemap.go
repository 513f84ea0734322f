package targets

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"golang.org/x/net/html/charset"

	"github.com/pagereel/pagereel/internal/base/textfile"
)

// The protocol's own limits: 50 MB a file, and an index lists only plain sitemaps.
const (
	maxSitemapBytes = 50 << 20
	sitemapTimeout  = 30 * time.Second
)

// bareFileName would otherwise be taken for a host.
var bareFileName = regexp.MustCompile(`(?i)^[^/]*\.(xml|txt|gz)$`)

type sitemap struct {
	XMLName  xml.Name
	Pages    []string `xml:"url>loc"`
	Sitemaps []string `xml:"sitemap>loc"`
}

// ReadSitemap returns the pages of an XML or text sitemap or of an index, given as a file
// or an address. One that is fetched speaks for the origin it came from, so a
// production sitemap on a staging server lists the staging pages, and no other host is contacted.
func ReadSitemap(ctx context.Context, name string, headers map[string]string) ([]*url.URL, error) {
	var origin *url.URL
	if _, err := os.Stat(name); err != nil {
		address, err := URL(name)
		if err != nil || bareFileName.MatchString(name) {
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
	var raw []byte
	var err error
	if address == nil {
		raw, err = os.ReadFile(name)
	} else {
		name = address.Redacted()
		raw, err = fetch(ctx, address, headers)
	}
	if err == nil {
		raw, err = unzipped(raw)
	}
	if err == nil {
		parsed, err = parseSitemap(raw)
	}
	if err != nil {
		return parsed, fmt.Errorf("the sitemap %s: %w", name, err)
	}
	return parsed, nil
}

func unzipped(raw []byte) ([]byte, error) {
	if http.DetectContentType(raw) != "application/x-gzip" {
		return raw, nil
	}
	reader, err := gzip.NewReader(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxSitemapBytes))
}

var errNoSitemap = errors.New("it is not a sitemap: want XML with <urlset> or <sitemapindex>, or one full address a line")

func parseSitemap(raw []byte) (sitemap, error) {
	// XML may declare another encoding, so only a text sitemap has to decode.
	text, textErr := textfile.Decode("line", raw)
	if textErr == nil && !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return parseTextSitemap(text)
	}
	var parsed sitemap
	decoder := xml.NewDecoder(bytes.NewReader(raw))
	decoder.CharsetReader = charset.NewReaderLabel
	err := decoder.Decode(&parsed)
	switch root := parsed.XMLName.Local; {
	case root == "urlset" || root == "sitemapindex":
		return parsed, err
	case root != "":
		return parsed, errNoSitemap
	}
	return parsed, cmp.Or(textErr, errNoSitemap)
}

var fullAddress = regexp.MustCompile(`(?i)^https?://`)

func parseTextSitemap(text []byte) (parsed sitemap, _ error) {
	for _, line := range textfile.Split(text) {
		address := strings.Trim(line.Text, padding)
		if address == "" {
			continue
		}
		if !fullAddress.MatchString(address) {
			return parsed, fmt.Errorf("line %d: %w", line.Number, errNoSitemap)
		}
		parsed.Pages = append(parsed.Pages, address)
	}
	if len(parsed.Pages) == 0 {
		return parsed, errNoSitemap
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
