//go:build stress && linux

package stress

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/ipc"
)

// The page echoes each secret into its text, its attributes, its URLs and its console.
const leaky = `<form onsubmit="return false"><input id="pw" type="password"><input type="password" value="canary-preset-1">
<input type="hidden" name="csrf" value="canary-hidden-2"></form><p id="echo"></p><button id="tell">Tell</button>
<script>
document.cookie = "sid=canary-cookie-3";
localStorage.session = JSON.stringify({ refresh: "canary-local-4" });
sessionStorage.setItem("s", "canary-session-5");
const tell = () => {
  const all = [pw.value, document.cookie, localStorage.session, sessionStorage.s, location.href, document.forms[0].csrf.value, "canary-bearer-6", "canary-header-7"].join(" ");
  echo.textContent = echo.title = "[object Object] " + all;
  console.error(all);
  fetch(location.origin + "/api?q=" + encodeURIComponent(pw.value), { headers: { Authorization: "Bearer canary-bearer-6" } });
};
pw.oninput = document.querySelector("#tell").onclick = tell;
</script>`

var canary = regexp.MustCompile(`canary.\w+.\d+`)

func TestNoCanaryReachesTheDisk(t *testing.T) {
	site, dir := serveTrouble(t, map[string]string{"/": leaky}), t.TempDir()
	target := strings.Replace(site.URL, "://", "://ada:canary-url-8@", 1) + "/?access_token=canary-query-9"
	steps := filepath.Join(t.TempDir(), "steps.json")
	if err := os.WriteFile(steps, []byte(`[{"type": "#pw", "text": "canary typed 10"}]`), 0o644); err != nil {
		t.Fatal(err)
	}
	header := []string{"--isolate", "--header", "X-Key: canary-header-7"}
	for _, args := range [][]string{
		append([]string{"walk", target, "--fill-forms", "--field", "#pw=canary-field-11"}, header...),
		append([]string{"scan", target, "--steps", steps, "--profile", "desktop-light", "--html", "r.html", "--sarif", "r.sarif", "--junit", "r.xml", "--markdown", "r.md"}, header...),
		{"replay", "--json"}, {"runs"},
	} {
		p := invoke(t, dir, args...)
		_ = p.Wait()
		output := p.stdout.String() + p.stderr.String()
		if p.ProcessState.ExitCode() == 2 || canary.MatchString(output) {
			t.Errorf("%s exited %d and printed %v:\n%s", args[0], p.ProcessState.ExitCode(), canary.FindAllString(output, -1), output)
		}
	}
	// Arrow files are compressed, so they are searched decoded.
	echoed := false
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		raw, _ := os.ReadFile(path)
		text := string(raw)
		if filepath.Ext(path) == ".arrow" {
			text = decoded(t, raw)
			echoed = echoed || strings.Contains(text, "[object Object] redacted-password")
		}
		if found := canary.FindAllString(path+text, 3); found != nil {
			t.Errorf("%s holds %v", path, found)
		}
		return err
	})
	if err != nil || !echoed {
		t.Errorf("the page's echo was recorded: %v; %v", echoed, err)
	}
}

func decoded(t *testing.T, file []byte) string {
	t.Helper()
	reader, err := ipc.NewMappedFileReader(file)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for i := range reader.NumRecords() {
		batch, err := reader.RecordBatchAt(i)
		if err != nil {
			t.Fatal(err)
		}
		for _, column := range batch.Columns() {
			text.WriteString(column.String())
		}
	}
	return text.String()
}
