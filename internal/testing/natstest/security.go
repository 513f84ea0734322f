package natstest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nkeys"
)

// MutualTLS makes one self-signed certificate, which serves as the authority, the
// server's and the client's. change has a server demand it.
func MutualTLS(t testing.TB) (certFile, keyFile string, change func(*server.Options)) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	certFile = write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	keyFile = write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))
	pair, trusted := must(tls.LoadX509KeyPair(certFile, keyFile)), x509.NewCertPool()
	trusted.AddCert(pair.Leaf)
	return certFile, keyFile, func(o *server.Options) {
		o.TLSTimeout, o.TLSVerify = 30, true
		o.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, ClientCAs: trusted, ClientAuth: tls.RequireAndVerifyClientCert}
	}
}

// Credentials makes an operator, an account with JetStream and a user, and
// returns the user's credentials file. change has a server trust that operator alone.
func Credentials(t testing.TB) (file string, change func(*server.Options)) {
	operator, user := must(nkeys.CreateOperator()), must(nkeys.CreateUser())
	account, system := must(nkeys.CreateAccount()), must(nkeys.CreateAccount())
	resolver := &server.MemAccResolver{}
	for _, pair := range []nkeys.KeyPair{account, system} {
		claims := jwt.NewAccountClaims(must(pair.PublicKey()))
		if pair == account {
			claims.Limits.DiskStorage, claims.Limits.Streams, claims.Limits.Consumer = jwt.NoLimit, jwt.NoLimit, jwt.NoLimit
		}
		if err := resolver.Store(claims.Subject, must(claims.Encode(operator))); err != nil {
			t.Fatal(err)
		}
	}
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	return write(t, must(jwt.FormatUserConfig(token, must(user.Seed())))), func(o *server.Options) {
		o.TrustedKeys, o.AccountResolver, o.SystemAccount = []string{must(operator.PublicKey())}, resolver, must(system.PublicKey())
		o.AuthTimeout = 30
	}
}

func write(t testing.TB, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
