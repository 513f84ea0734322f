package chrome

import (
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"
)

// Reach is the set of host and port pairs that an isolated session may contact.
type Reach []string

// ReachOf returns the reach of some targets: the host and port of each, under
// every loopback name when it is on loopback.
func ReachOf(targets ...string) (reach Reach, err error) {
	for _, target := range targets {
		own, err := reachOf(target)
		if err != nil {
			return nil, err
		}
		reach = append(reach, own...)
	}
	return reach, nil
}

func reachOf(target string) (Reach, error) {
	u, err := url.Parse(target)
	if err != nil || u.Hostname() == "" {
		return nil, fmt.Errorf("cannot isolate %q: it names no host", target)
	}
	hosts := []string{strings.ToLower(u.Hostname())}
	if loopback := []string{"localhost", "127.0.0.1", "::1"}; slices.Contains(loopback, hosts[0]) {
		hosts = loopback
	}
	var reach Reach
	for _, host := range hosts {
		reach = append(reach, net.JoinHostPort(host, portOf(u)))
	}
	return reach, nil
}

// Blocks reports whether isolation keeps a request from leaving the browser. A nil Reach blocks nothing.
func (r Reach) Blocks(address string) bool {
	u, err := url.Parse(address)
	if r == nil || err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		return false
	}
	return !slices.Contains(r, net.JoinHostPort(strings.ToLower(u.Hostname()), portOf(u)))
}

func portOf(u *url.URL) string {
	switch {
	case u.Port() != "":
		return u.Port()
	case u.Scheme == "https" || u.Scheme == "wss":
		return "443"
	}
	return "80"
}

// bypassList sends everything but the reach to the gate. Without "<-loopback>"
// Chromium would let every loopback port bypass it.
func (r Reach) bypassList() string { return "<-loopback>;" + strings.Join(r, ";") }

// gate is a proxy that forwards nothing. A proxy binds the whole browser
// context, so it also holds for workers, sockets, popups and redirects.
type gate struct{ listener net.Listener }

func (b *Browser) gateAddress() (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.gate == nil {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return "", fmt.Errorf("isolating the browser: %w", err)
		}
		b.gate = &gate{listener}
		go b.gate.hangUp()
	}
	// A SOCKS handshake fails before the browser has sent a URL or a cookie.
	return "socks5://" + b.gate.listener.Addr().String(), nil
}

func (g *gate) hangUp() {
	for {
		conn, err := g.listener.Accept()
		if err != nil {
			return
		}
		_ = conn.Close()
	}
}

func (g *gate) close() { _ = g.listener.Close() }
