package fleet

import (
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/pagereel/pagereel/internal/testing/natstest"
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
	certFile, keyFile, encrypt := natstest.MutualTLS(t)
	s := natstest.Start(t, encrypt)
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
