//go:build stress && linux

package stress

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// Each page shows a template leak, so a usable capture is one in which it is found.
func TestAwkwardPagesGiveUsableCaptures(t *testing.T) {
	scripts := map[string]string{
		"/alerts":       `setInterval(() => alert("Again"), 200)`,
		"/beforeunload": `onbeforeunload = (e) => e.preventDefault(); document.querySelector("button").onfocus = () => location.reload()`,
		"/popups":       `for (let i = 0; i < 5; i++) open("/calm")`,
		"/download":     `Object.assign(document.createElement("a"), { href: "/calm", download: "a.html" }).click()`,
		"/moves":        `if (!location.search) setTimeout(() => { location.search = "moved"; }, 3000)`,
		"/restless":     `(function draw(n) { document.body.style.paddingRight = n % 9 + "px"; requestAnimationFrame(draw); })(0)`,
		"/busy-tasks":   `const c = new MessageChannel(); c.port1.onmessage = () => c.port2.postMessage(0); c.port2.postMessage(0)`,
		"/infinite":     `const more = () => document.body.insertAdjacentHTML("beforeend", "<p style='height: 2000px'>More"); more(); onscroll = more`,
		"/hanging":      `fetch("/hang"); new Image().src = "/hang?image"`,
		"/streams":      `new EventSource("/feed"); new WebSocket("ws://" + location.host + "/socket")`,
		"/worker":       `navigator.serviceWorker.register("/sw.js"); setInterval(() => fetch("/calm"), 2000)`,
		"/transition":   `setTimeout(() => document.startViewTransition(() => new Promise((done) => setTimeout(done, 600))), 2000)`,
		"/built-ins":    `for (const o of [Node, Element, Document, Array, Promise, Map]) for (const k of Object.getOwnPropertyNames(o.prototype)) try { delete o.prototype[k]; } catch {}`,
	}
	pages := map[string]string{
		"/sw.js": `oninstall = () => skipWaiting(); onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(new Promise(() => {}))`,
		"/csp":   `<p>[object Object]</p><script>document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content: "default-src 'none'; require-trusted-types-for 'script'" }))</script>`,
		"/form":  `<form><p>[object Object]</p><input name=id><input name=parentNode><input name=childNodes><input name=shadowRoot><input name=assignedSlot><input name=localName><input name=ownerDocument><input name=nodeType></form><img name=body alt="">`,
	}
	for path, script := range scripts {
		pages[path] = "<p>[object Object]</p><script>" + script + "</script>"
	}
	paths := append(slices.Sorted(maps.Keys(scripts)), "/csp", "/form")
	site := serveTrouble(t, pages)
	d := invoke(t, t.TempDir(), scanArgs(site, strings.Join(paths, " "), "--jobs", "3", "--request-wait", "0", "--checks", "text-template-leak")...).document(t)
	for _, path := range paths {
		found := false
		for _, f := range d.Findings {
			found = found || strings.HasPrefix(f.URL, site.URL+path)
		}
		if gap := gapFor(d.Coverage.Incomplete, path); !found || gap != "" && path != "/beforeunload" {
			t.Errorf("%s: found %v; %s%s", path, found, gapFor(d.Coverage.NotMeasured, path), gap)
		}
	}
}

func TestHopelessPagesAreNotMeasuredAndTheBatchGoesOn(t *testing.T) {
	t.Parallel()
	want := map[string]string{
		"/loop": "never ends", "/late-loop": "stopped responding", "/hang": "did not answer", "/reloads": "navigating",
		"/endless-alerts": "never ends",
	}
	site := serveTrouble(t, map[string]string{
		"/loop":           `<script>for (;;);</script>`,
		"/late-loop":      `<script>setTimeout(() => { for (;;); }, 2500)</script>`,
		"/reloads":        `<script>setTimeout(() => location.reload(), 500)</script>`,
		"/endless-alerts": `<script>for (;;) alert("Again")</script>`,
	})
	paths := strings.Join(slices.Sorted(maps.Keys(want)), " ") + " /calm"
	d := invoke(t, t.TempDir(), scanArgs(site, paths, "--jobs", "3", "--timeout", "48s")...).document(t)
	for path, cause := range want {
		if got := gapFor(d.Coverage.NotMeasured, path); !strings.Contains(got, cause) {
			t.Errorf("%s: got %q, want %q", path, got, cause)
		}
	}
	if d.ExitCode != 2 || d.Coverage.Captured != 1 {
		t.Errorf("exit %d with %d captured", d.ExitCode, d.Coverage.Captured)
	}
}
