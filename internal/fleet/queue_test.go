package fleet

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/pagereel/pagereel/internal/fleet/natstest"
)

func TestConnectSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	bare := natstest.Start(t, func(o *server.Options) { o.JetStream = false })
	locked := natstest.Start(t, func(o *server.Options) { o.Username, o.Password = "me", "right" })
	as := func(password string) string { return strings.Replace(locked.URL, "//", "//me:"+password+"@", 1) }
	for want, options := range map[string]Options{
		"start it with --jetstream": {URL: bare.URL},
		"Authorization Violation":   {URL: as("sesame")},
		"invalid port":              {URL: as("sesame") + "x"},
		"missing.creds":             {URL: locked.URL, Credentials: "missing.creds"},
		"go together":               {URL: locked.URL, Cert: "cert.pem"},
		"--nats-queue":              {URL: locked.URL, Queue: "a.>"},
	} {
		_, err := Connect(t.Context(), options)
		if wantText(t, err, want); err != nil && strings.Contains(err.Error(), "sesame") {
			t.Errorf("the password shows in %q", err)
		}
	}
	q, err := Connect(t.Context(), Options{URL: as("right")})
	must(t, err)
	q.Close()
}

func TestMutualTLS(t *testing.T) {
	t.Parallel()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	must(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	must(t, err)
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	must(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), 0o600))
	must(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	pair, err := tls.LoadX509KeyPair(certFile, keyFile)
	must(t, err)
	trusted := x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	s := natstest.Start(t, func(o *server.Options) {
		o.TLSTimeout, o.TLSVerify = 30, true
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, ClientCAs: trusted, ClientAuth: tls.RequireAndVerifyClientCert}
	})
	for options, want := range map[Options]bool{
		{URL: s.URL, CA: certFile, Cert: certFile, Key: keyFile}: true,
		{URL: s.URL, CA: certFile}:                               false,
		{URL: s.URL, Cert: certFile, Key: keyFile}:               false,
	} {
		q, err := Connect(t.Context(), options)
		if err == nil {
			q.Close()
		}
		if (err == nil) != want {
			t.Errorf("%+v: %v", options, err)
		}
	}
}
