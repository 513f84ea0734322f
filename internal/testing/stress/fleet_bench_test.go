//go:build stress && linux

package stress

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/internal/testing/natstest"
)

// The submitter's browser could record the page too, so a worker that may not visit it shows who was asked.
func TestBenchRecordsOnAFleetThatDemandsCredentialsAndTLS(t *testing.T) {
	t.Parallel()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fleetPage(w, "<p>Price: [object Object]</p>") }))
	defer site.Close()
	dir := t.TempDir()
	succeeds(t, os.WriteFile(filepath.Join(dir, "sites.json"), []byte(`[{"name": "tea", "class": "app", "url": "`+site.URL+`", "pages": ["/"]}]`), 0o644))
	credentials, signIn := natstest.Credentials(t)
	cert, key, encrypt := natstest.MutualTLS(t)
	server := natstest.Start(t, signIn, encrypt)
	flags := []string{"--nats", server.URL, "--nats-ca", cert, "--nats-cert", cert, "--nats-key", key, "--nats-creds", credentials}
	bench := []string{"bench", "--corpus", "sites.json", "--part", "pages", "--isolate", "--jobs", "2"}
	output := func(args ...string) string {
		p := invoke(t, dir, args...)
		_ = p.Wait()
		return p.stdout.String() + p.stderr.String()
	}

	if said := output(append(bench, flags[:len(flags)-2]...)...); !strings.Contains(said, "Authorization Violation") {
		t.Errorf("without credentials: %s", said)
	}
	for queue, c := range map[string]struct{ origin, want string }{"near": {site.URL, "2,2"}, "far": {"http://127.0.0.1:1", "0,0"}} {
		own := append([]string{"--nats-queue", queue}, flags...)
		worker := invoke(t, dir, append([]string{"worker", "--jobs", "1", "--allow-origin", c.origin}, own...)...)
		said := output(append(append(bench, "--store", queue), own...)...)
		succeeds(t, worker.Process.Signal(os.Interrupt))
		_ = worker.Wait()
		rows := output("query", "--store", queue, "--format", "csv",
			"SELECT (SELECT count(DISTINCT capture_id) FROM nodes), count(*) FROM findings WHERE kind = 'text-template-leak'")
		if !strings.HasSuffix(rows, "\n"+c.want+"\n") {
			t.Errorf("%s: want %s measured and found, got:\n%s\n%s%s", queue, c.want, rows, said, &worker.stderr)
		}
	}
}
