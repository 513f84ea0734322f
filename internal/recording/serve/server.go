// Package serve puts local files where a browser can load them: on a loopback
// port, with the behaviour of a plain static host.
package serve

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/pagereel/pagereel/internal/web/address"
)

// Server is an HTTP server on a loopback port that the system chose.
type Server struct {
	// URL is the origin, such as http://127.0.0.1:41234, with no trailing slash.
	URL string

	http *http.Server
}

// Start serves handler until Close is called.
func Start(handler http.Handler) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("open a loopback port: %w", err)
	}
	server := &http.Server{
		Handler:           loopbackNamesOnly(handler),
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0),
	}
	// Serve returns only once Close has closed the listener.
	go func() { _ = server.Serve(listener) }()
	return &Server{URL: "http://" + listener.Addr().String(), http: server}, nil
}

// Close drops every connection and cancels its request, without waiting for
// handlers to return.
func (s *Server) Close() error { return s.http.Close() }

// loopbackNamesOnly stops a web page from reading the files by pointing a name
// of its own at 127.0.0.1.
func loopbackNamesOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !address.IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
			http.Error(w, "this server answers only to loopback names", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}
