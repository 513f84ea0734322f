//go:build stress && linux

package stress

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// held is a page that says it has started, and then keeps its first recording waiting.
const held = `<script>fetch("/signal/started"); fetch("/hang")</script>`

func kill(t *testing.T, ids []int) {
	t.Helper()
	if len(ids) == 0 {
		t.Fatal("found no process to kill")
	}
	for _, id := range ids {
		_ = syscall.Kill(id, syscall.SIGKILL)
	}
}

func TestKilledRendererCostsOnePage(t *testing.T) {
	t.Parallel()
	site := serveTrouble(t, map[string]string{"/held": held})
	p := invoke(t, t.TempDir(), scanArgs(site, "/held /calm", "--jobs", "1")...)
	site.await(t, "started")
	kill(t, p.browserProcesses("--type=renderer"))
	if d := p.document(t); !strings.Contains(gapFor(d.Coverage.NotMeasured, "/held"), "crashed") || d.Coverage.Captured != 1 {
		t.Errorf("coverage: %+v", d.Coverage)
	}
}

func TestKilledBrowserIsRestarted(t *testing.T) {
	t.Parallel()
	site := serveTrouble(t, map[string]string{"/held": `<script>fetch("/signal/started")</script>`})
	p := invoke(t, t.TempDir(), scanArgs(site, "/held /calm", "--jobs", "1", "--real-time", "--screens", "1")...)
	site.await(t, "started")
	kill(t, p.browserProcesses(""))
	if d := p.document(t); !d.OK || d.Coverage.Captured != 2 {
		t.Errorf("%s; coverage: %+v", d.Verdict, d.Coverage)
	}
}

func TestAWalkOutlivesItsRendererAndItsBrowser(t *testing.T) {
	t.Parallel()
	for _, process := range []string{"--type=renderer", ""} {
		site := serveTrouble(t, map[string]string{"/": `<button onclick="this.after('one')">First</button>
			<button onclick="fetch('/signal/started'); fetch('/hang'); this.after('two')">Second</button><button onclick="this.after('three')">Third</button>`})
		p := invoke(t, t.TempDir(), "walk", "--isolate", "--json", site.URL)
		site.await(t, "started")
		kill(t, p.browserProcesses(process))
		_ = p.Wait()
		var out struct {
			Findings []struct{ Control string }
			Coverage struct{ Walked int }
		}
		if err := json.Unmarshal(p.stdout.Bytes(), &out); err != nil || out.Coverage.Walked != 4 || len(out.Findings) != 1 {
			t.Errorf("after killing %q: %v, %s%s", process, err, &p.stdout, &p.stderr)
		}
	}
}

func TestStoppedRunKeepsItsWorkLeavesNothingAndResumes(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			// The page spins, so its renderer would not notice on its own that the browser is gone.
			pages := map[string]string{"/held": `<script>fetch("/signal/started").then(() => { for (;;); })</script>`}
			site, dir := serveTrouble(t, pages), t.TempDir()
			args := scanArgs(site, "/first /held /last", "--jobs", "1")
			p := invoke(t, dir, args...)
			site.await(t, "started")
			browser := p.browserProcesses("")
			if err := p.Process.Signal(signal); err != nil || len(browser) == 0 {
				t.Fatal(err, browser)
			}
			_ = p.Wait()
			eventually(t, "the browser and its profile are gone", func() bool {
				left, _ := os.ReadDir(p.temp)
				for _, id := range browser {
					if line, _ := os.ReadFile(filepath.Join("/proc", strconv.Itoa(id), "cmdline")); len(line) > 0 {
						return false
					}
				}
				return len(left) == 0
			})
			if d := invoke(t, dir, "replay", "--json").document(t); d.ExitCode != 2 || d.Coverage.Captured != 1 || !strings.Contains(gapFor(d.Coverage.NotMeasured, ""), "interrupted") {
				t.Errorf("the partial run: exit %d, %+v", d.ExitCode, d.Coverage)
			}
			first, _ := filepath.Glob(filepath.Join(dir, ".pagereel/runs/*/captures/*/manifest.json"))
			before, _ := os.ReadFile(first[0])

			delete(pages, "/held")
			d := invoke(t, dir, append(args, "--resume")...).document(t)
			runs, _ := filepath.Glob(filepath.Join(dir, ".pagereel/runs/*"))
			if after, _ := os.ReadFile(first[0]); !d.OK || d.Coverage.Captured != 3 || len(runs) != 1 || string(after) != string(before) {
				t.Errorf("after --resume: %s, in %d runs", d.Verdict, len(runs))
			}
		})
	}
}

func TestTwoProcessesShareAStore(t *testing.T) {
	t.Parallel()
	site, dir := serveTrouble(t, nil), t.TempDir()
	one, two := invoke(t, dir, scanArgs(site, "/a /b")...), invoke(t, dir, scanArgs(site, "/a /c")...)
	first, second := one.document(t), two.document(t)
	if !first.OK || !second.OK {
		t.Fatal(first.Verdict, second.Verdict)
	}
	if both := invoke(t, dir, "replay", "--json", first.Runs[0], second.Runs[0]).document(t); !both.OK || both.Coverage.Captured != 4 {
		t.Errorf("replaying both: %s", both.Verdict)
	}
}

// The store is a small tmpfs in a mount namespace of the test's own.
func TestFullDiskLosesNoFinishedCapture(t *testing.T) {
	site, dir := serveTrouble(t, nil), t.TempDir()
	script := `mkdir store && mount -t tmpfs -o size=280k none store || exit 1
		"$@" --store store >scan.json; cp -r store kept`
	command := exec.CommandContext(t.Context(), "unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", script, "sh", binary}, scanArgs(site, "/1 /2 /3 /4 /5 /6", "--jobs", "1")...)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "no space left") || !strings.Contains(string(output), "--resume") {
		t.Fatalf("%v: %s", err, output)
	}
	d := invoke(t, dir, "replay", "--json", "--store", "kept").document(t)
	if gaps := d.Coverage.NotMeasured; d.Coverage.Captured == 0 || len(gaps) != 1 || !strings.Contains(gaps[0].Reason, "interrupted") {
		t.Errorf("coverage: %+v", d.Coverage)
	}
}
