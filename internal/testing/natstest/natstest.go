// Package natstest runs a real NATS server, with JetStream, for tests.
package natstest

import (
	"net"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Server listens on loopback until its test ends.
type Server struct {
	URL string
	// Options are those of the next start.
	Options *server.Options

	t       testing.TB
	running *server.Server
}

// Start starts a server, after each of changes has had its say on the options.
func Start(t testing.TB, changes ...func(*server.Options)) *Server {
	t.Helper()
	s := &Server{t: t, Options: &server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true}}
	for _, change := range changes {
		change(s.Options)
	}
	s.start()
	s.URL, s.Options.Port = s.running.ClientURL(), s.running.Addr().(*net.TCPAddr).Port
	t.Cleanup(s.stop)
	return s
}

// Restart stops the server, calls meanwhile, and starts it again on the same port.
func (s *Server) Restart(meanwhile func()) {
	s.t.Helper()
	s.stop()
	meanwhile()
	s.start()
}

func (s *Server) start() {
	s.t.Helper()
	var err error
	if s.running, err = server.NewServer(s.Options.Clone()); err != nil {
		s.t.Fatal(err)
	}
	s.running.Start()
	if !s.running.ReadyForConnections(time.Minute) {
		s.t.Fatal("the NATS server did not start")
	}
}

func (s *Server) stop() {
	s.running.Shutdown()
	s.running.WaitForShutdown()
}
