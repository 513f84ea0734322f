package chrome

import (
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"

	"github.com/pagereel/pagereel/internal/recording/session"
)

// Cookies returns every cookie of the session's browser context; of a borrowed page, only its own.
func (s *Session) Cookies() ([]session.Cookie, error) {
	jar, err := s.jar()
	if err != nil {
		return nil, err
	}
	cookies := make([]session.Cookie, len(jar))
	for i, c := range jar {
		cookies[i] = session.Cookie{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path,
			Expires: c.Expires, HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: string(c.SameSite),
		}
		if key := c.PartitionKey; key != nil {
			cookies[i].PartitionKey, cookies[i].CrossSiteAncestor = key.TopLevelSite, &key.HasCrossSiteAncestor
		}
	}
	return cookies, nil
}

func (s *Session) jar() ([]*network.Cookie, error) {
	if s.Borrowed() {
		own, err := Call(s, network.GetCookies, network.GetCookiesParams{})
		return own.Cookies, err
	}
	all, err := Call(s.Browser(), storage.GetCookies, storage.GetCookiesParams{BrowserContextID: s.ContextID})
	return all.Cookies, err
}

// SetCookies adds cookies to the session's browser context.
func (s *Session) SetCookies(cookies []session.Cookie) error {
	params := make([]*network.CookieParam, len(cookies))
	for i, c := range cookies {
		params[i] = &network.CookieParam{
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path,
			Expires: cdp.TimeSinceEpoch(c.Expires), HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: network.CookieSameSite(c.SameSite),
		}
		if c.PartitionKey != "" {
			crossSite := c.CrossSiteAncestor == nil || *c.CrossSiteAncestor
			params[i].PartitionKey = &network.CookiePartitionKey{TopLevelSite: c.PartitionKey, HasCrossSiteAncestor: crossSite}
		}
	}
	return Do(s, network.SetCookies, network.SetCookiesParams{Cookies: params})
}
