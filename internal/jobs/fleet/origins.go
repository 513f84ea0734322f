package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/targets"
)

const anyPort = "*"

// Origins is what a worker may visit.
type Origins []origin

type origin struct{ scheme, host, port string }

// A host ends up in the browser's list of what may bypass its gate, where other characters are patterns.
var plainHost = regexp.MustCompile(`^[a-z0-9_][a-z0-9_.-]*$`)

// ParseOrigins reads origins such as https://example.com, localhost:3000 or http://127.0.0.1:*.
func ParseOrigins(texts []string) (Origins, error) {
	var all Origins
	for _, text := range texts {
		bare, open := strings.CutSuffix(strings.TrimSuffix(strings.TrimSpace(text), "/"), ":"+anyPort)
		if open {
			bare += ":1"
		}
		address, err := targets.URL(bare)
		o, u := originOf(address)
		if err != nil || u == nil || u.User != nil || u.RequestURI() != "/" || u.Fragment != "" || !plainHost.MatchString(o.host) && net.ParseIP(o.host) == nil {
			return nil, fmt.Errorf("--allow-origin %q is not an origin: want a scheme, an ASCII host and perhaps a port, such as https://example.com or http://127.0.0.1:*", text)
		}
		if open {
			o.port = anyPort
		}
		all = append(all, o)
	}
	return all, nil
}

// originOf returns no URL for an address that is not http or https.
func originOf(address string) (origin, *url.URL) {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return origin{}, nil
	}
	return origin{u.Scheme, strings.ToLower(u.Hostname()), cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])}, u
}

func (o origin) String() string { return o.scheme + "://" + net.JoinHostPort(o.host, o.port) }

// admit says why a page may not be opened.
func (all Origins) admit(address string) error {
	page, u := originOf(address)
	if u == nil {
		return errors.New("a worker opens only http and https addresses")
	}
	if !slices.Contains(all, page) && !slices.Contains(all, origin{page.scheme, page.host, anyPort}) {
		return fmt.Errorf("the worker may not visit %s; start it with --allow-origin %[1]s", page)
	}
	return nil
}

// exact lists what any page may reach beside its own origin. An open port does not widen that.
func (all Origins) exact() (reach []string) {
	for _, o := range all {
		if o.port != anyPort {
			reach = append(reach, o.String())
		}
	}
	return reach
}
