//go:build unix

package capture_test

import (
	"bufio"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/google/go-cmp/cmp"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/capture/internal/chrome"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/testing/needs"
	"github.com/pagereel/pagereel/replay"
)

// debuggable starts a browser that listens on loopback, and returns its DevTools address.
func debuggable(t *testing.T) string {
	needs.Browser(t)
	paths, err := chrome.Find(false)
	if err != nil {
		t.Fatal(err)
	}
	profile, err := os.MkdirTemp("", "borrowed-")
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(paths[0], "--headless", "--remote-debugging-port=0", "--user-data-dir="+profile, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		command.Args = append(command.Args, "--no-sandbox")
	}
	// The path may be a script that starts the browser.
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	said, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_, _, _ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL), command.Wait(), os.RemoveAll(profile)
	})
	for lines := bufio.NewScanner(said); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "DevTools listening on "); found {
			return address
		}
	}
	t.Fatal("the browser named no address")
	return ""
}

// driver is someone else's hold on a tab.
type driver struct {
	*testing.T
	tab *chrome.Session
}

func drive(t *testing.T, browser *chrome.Browser, url string) driver {
	loaded := make(chan struct{}, 8)
	tab, err := browser.Open(t.Context(), nil, func(event any) {
		if _, is := event.(*page.EventLoadEventFired); is {
			loaded <- struct{}{}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	chrome.Send(tab, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 900, Height: 600, DeviceScaleFactor: 2})
	chrome.Send(tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
	d := driver{t, tab}
	chrome.Send(tab, page.Navigate, page.NavigateParams{URL: url})
	for <-loaded; d.eval("location.href") != url; {
		<-loaded
	}
	return d
}

func (d driver) eval(script string) (text string) {
	d.Helper()
	answer, err := chrome.Call(d.tab, runtime.Evaluate, runtime.EvaluateParams{Expression: script, AwaitPromise: new(true), ReturnByValue: new(true)})
	if err != nil || answer.ExceptionDetails != nil {
		d.Fatalf("%s: %v %+v", script, err, answer.ExceptionDetails)
	}
	_ = json.Unmarshal(answer.Result.Value, &text)
	return text
}

func kindsIn(t *testing.T, dir string) (kinds []string) {
	recorded, err := replay.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	standard, _ := checks.Select()
	analyzer, _ := analyze.New(standard, analyze.Config{})
	result, err := analyzer.Run(recorded)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range result.Findings {
		kinds = append(kinds, f.Kind+" "+f.Selector)
	}
	slices.Sort(kinds)
	return kinds
}

func TestABorrowedTabIsRecordedAsItIsAndLeftSo(t *testing.T) {
	const secret = "tr0ub4dor-and-3"
	server := site(t, map[string]string{
		"/cart": `<!doctype html><title>Cart</title><link rel=stylesheet href=/app.css><link id=lost rel=stylesheet href=/lost.css>
			<h1>Your cart</h1><img id=packet src=/packet.png width=90 height=90 alt=Chard><input id=pass type=password><label>Security code <input id=digits></label><button>Pay</button>
			<p id=echo></p><p id=far class=pale style="margin-top: 2000px">Delivery is free</p>
			<p class=pale data-bg=/field.jpg>On a picture to come</p>
			<div style="position: relative"><div style="position: absolute; inset: 0; background: #222"></div><p class=pale style="position: relative">On a sibling</p></div>
			<p>Open daily <img loading=lazy src=/far.png style="margin-top: 9000px"></p>`,
		"/cart/help": "<!doctype html><title>Help</title><h1>Help</h1>",
		"/app.css":   "body { background: #fff; color: #222 }\n.pale { color: #fefefe }",
	})
	address := debuggable(t)
	browser, err := chrome.Launch(chrome.Options{Remote: address})
	if err != nil {
		t.Fatal(err)
	}
	defer browser.Close()
	d := drive(t, browser, server.URL+"/cart")
	drive(t, browser, server.URL+"/cart/help?token="+secret)

	for pattern, want := range map[string]string{"*/car*": "2 tabs fit", "/orders": "no tab fits"} {
		_, err := capture.BorrowTab(t.Context(), address, pattern, capture.Options{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"Help"`) || strings.Contains(err.Error(), secret) {
			t.Errorf("%s: %v", pattern, err)
		}
	}

	d.eval(`pass.value = echo.textContent = "` + secret + `"; pass.focus(); digits.value = "81736"; document.querySelector("h1").className = "pale";
		document.querySelector("button").animate({opacity: [1, 0.95]}, 9000);
		new Promise((done) => { onscroll = done; scrollTo(0, 8); }).then(() => {
			window.heard = [];
			for (const type of ["scroll", "resize", "blur", "pointermove", "keydown"]) addEventListener(type, () => heard.push(type), true);
		})`)
	const state = `JSON.stringify([scrollY, innerWidth, devicePixelRatio, matchMedia("(prefers-color-scheme: dark)").matches, document.activeElement.id, heard,
		document.documentElement.outerHTML, Object.keys(window), performance.getEntriesByType("resource").length, document.getAnimations().length])`
	before := d.eval(state)
	tab, err := capture.BorrowTab(t.Context(), address, "*/cart", capture.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	dir := filepath.Join(t.TempDir(), "first")
	manifest, err := tab.Record(dir, capture.Options{Brief: true})
	if err != nil {
		t.Fatal(err)
	}
	if after := d.eval(state); after != before {
		t.Error(cmp.Diff(before, after))
	}
	if diff := cmp.Diff([]string{"image-broken #packet", "stylesheet-failed #lost", "text-invisible #far", "text-invisible h1.pale"}, kindsIn(t, dir)); diff != "" {
		t.Error(diff)
	}
	if manifest.Profile.Name != "900x600-dark" || manifest.Evidence[replay.Resources] != replay.Truncated {
		t.Errorf("profile %s, and requests %s", manifest.Profile.Name, manifest.Evidence[replay.Resources])
	}
	recorded, _ := replay.Open(dir)
	if echoed := byID(recorded.Visits()[0].Last(), "echo").TextContent(); echoed == "" || strings.Contains(echoed, secret) {
		t.Errorf("the password is stored as %q", echoed)
	}

	if code := byID(recorded.Visits()[0].Last(), "digits").Value(); code == "" || strings.Contains(code, "81736") {
		t.Errorf("the code is stored as %q", code)
	}

	for name, c := range map[string]struct{ script, want string }{
		"deaf":      {`document.body.insertAdjacentHTML("beforeend", "<div id=veil style='position: fixed; inset: 0'></div>")`, "click-blocked #veil"},
		"listening": {`document.body.insertAdjacentHTML("beforeend", "<div id=veil style='position: fixed; inset: 0' onclick='remove()'></div>")`, ""},
		"locked":    {`document.body.style.overflow = "hidden"`, "scroll-lock-stuck body"},
		"wheeled":   {`document.body.style.overflow = "hidden"; onwheel = () => {}`, ""},
	} {
		d.eval(`window.veil?.remove(); document.body.style = ""; onwheel = null; ` + c.script)
		dir := filepath.Join(t.TempDir(), name)
		if _, err := tab.Record(dir, capture.Options{Brief: true}); err != nil {
			t.Fatal(err)
		}
		found := slices.DeleteFunc(kindsIn(t, dir), func(f string) bool { return !strings.HasPrefix(f, "click-") && !strings.HasPrefix(f, "scroll-") })
		if strings.Join(found, "") != c.want {
			t.Errorf("%s: found %v", name, found)
		}
	}

	d.eval(`for (const typed of ["Z", "Ze", "Zebra-crossing-77"]) { pass.value = typed; pass.dispatchEvent(new Event("input")); }
		echo.textContent = "Zero " + pass.value; pass.remove()`)
	dir = filepath.Join(t.TempDir(), "typed")
	if _, err := tab.Record(dir, capture.Options{Brief: true}); err != nil {
		t.Fatal(err)
	}
	recorded, _ = replay.Open(dir)
	if echoed := byID(recorded.Snapshot(0), "echo").TextContent(); !strings.HasPrefix(echoed, "Zero ") || strings.Contains(echoed, "Zebra") {
		t.Errorf("a password whose field has gone is stored as %q", echoed)
	}

	d.eval(`document.body.innerHTML = "<canvas id=chart></canvas><p id=state>drawing</p>"; scrollTo(0, 0);
		(function grow(frame) {
			chart.getContext("2d").fillRect(0, 0, 10 * frame, 100);
			frame < 30 ? requestAnimationFrame(() => grow(frame + 1)) : (state.textContent = "drawn");
		})(1)`)
	dir = filepath.Join(t.TempDir(), "chart")
	if _, err := tab.Record(dir, capture.Options{Brief: true}); err != nil {
		t.Fatal(err)
	}
	if recorded, _ = replay.Open(dir); byID(recorded.Snapshot(0), "state").TextContent() != "drawn" {
		t.Error("a chart was recorded while it grew")
	}

	write, err := tab.Read(capture.Options{Brief: true})
	if err != nil {
		t.Fatal(err)
	}
	d.eval(`state.textContent = "gone on"`)
	if _, err := tab.Read(capture.Options{Brief: true}); err != nil {
		t.Fatal(err)
	}
	d.tab.Close()
	dir = filepath.Join(t.TempDir(), "late")
	if manifest, err = write(dir); err != nil {
		t.Fatal(err)
	}
	if recorded, _ = replay.Open(dir); byID(recorded.Snapshot(0), "state").TextContent() != "drawn" {
		t.Error("a capture that was written late is not of the moment that it was read")
	}
	if manifest.Evidence[replay.Rules] != replay.Complete || manifest.Evidence[replay.Screenshots] != replay.Complete {
		t.Errorf("its evidence is %v", manifest.Evidence)
	}

	dir = filepath.Join(t.TempDir(), "closed")
	if _, err := tab.Record(dir, capture.Options{}); err == nil || !strings.Contains(err.Error(), "closed") {
		t.Errorf("a closed tab: %v", err)
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("a closed tab left a capture")
	}
}
