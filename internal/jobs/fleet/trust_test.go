package fleet

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/result"
)

func TestOrigins(t *testing.T) {
	origins, err := ParseOrigins([]string{"HTTPS://Shop.test/", "localhost:3000", "http://127.0.0.1:*", "http://[::1]:8"})
	must(t, err)
	for address, want := range map[string]bool{
		"https://shop.test/cart?x=1": true, "https://user:pw@SHOP.test:443/": true, "http://localhost:3000/": true, "http://127.0.0.1:77/": true, "http://[::1]:8/": true,
		"http://shop.test/": false, "https://shop.test:444/": false, "https://a.shop.test/": false, "https://shop.test.other.test/": false,
		"https://shop.test@other.test/": false, "http://localhost:3001/": false, "https://127.0.0.1:77/": false,
		"file:///page.html": false, "file://shop.test/page.html": false, "view-source:https://shop.test/": false, "data:text/html,hi": false, "": false,
	} {
		if err := origins.admit(address); (err == nil) != want {
			t.Errorf("%q: %v", address, err)
		}
	}
	if got, want := origins.exact(), []string{"https://shop.test:443", "http://localhost:3000", "http://[::1]:8"}; !slices.Equal(got, want) {
		t.Errorf("every page reaches %v, want %v", got, want)
	}
	for _, text := range []string{"", "*", "https://*.shop.test", "https://shop.test/cart", "https://shop.test?x", "https://a;b", "ftp://shop.test", "https://me@shop.test"} {
		if _, err := ParseOrigins([]string{text}); err == nil {
			t.Errorf("%q passed for an origin", text)
		}
	}
}

// A job carries capture.Options whole. Before listing a new field here, make sure that it names
// no file, command or address, or else have Worker.record overrule it.
func TestEveryOptionOfAJobIsData(t *testing.T) {
	reviewed := strings.Fields("ID Target Key Profile WaitFor Steps Screens Brief Isolate AlsoReach SafeRequests Headers StorageState CSS Styles Redact SecretParams RealTime CPUThrottle Timeout RequestWait")
	for field := range reflect.TypeFor[capture.Options]().Fields() {
		if !slices.Contains(reviewed, field.Name) {
			t.Errorf("capture.Options.%s would reach every worker", field.Name)
		}
	}
}

func TestAWorkerKeepsToItsOrigins(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		if !options.Isolate || !slices.Equal(options.AlsoReach, []string{site}) {
			t.Errorf("the browser is not confined to the list: %+v", options)
		}
		return s.standIn(ctx, url, dir, options)
	})
	batch := s.batch(1)
	batch.Options.AlsoReach = []string{"http://127.0.0.1:2"}
	batch.Targets = append(batch.Targets, "http://127.0.0.1:2/?token=open-sesame-42")
	recorded := s.capture(batch)
	wantText(t, recorded[1].Manifest.NotMeasured, "start it with --allow-origin http://127.0.0.1:2")
	if recorded[0].Manifest.NotMeasured != "" || s.times(batch.Targets[1]) != 0 || anyFileHolds(t, s.store.Dir, "open-sesame-42") {
		t.Errorf("recorded %v: %+v", s.recorded, recorded)
	}
}

func TestAWorkerRefusesAJobThatItCannotRead(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	s.work(s.connect(), s.standIn)
	for data, want := range map[string]string{`{`: "cannot read", `{"pre": "true"}`: "unknown field", `{}`: "asks for nothing", `{"judge": {"checks": ["nope"]}}`: "nope"} {
		e, err := s.submitter.newExchange(job{Judge: &judgeJob{Nonce: data}})
		must(t, err)
		e.message = &nats.Msg{Subject: e.message.Subject, Header: e.message.Header, Data: []byte(data)}
		answer, err := e.await(t.Context())
		must(t, err)
		wantText(t, answer.failure, want)
	}
}

func TestAnotherPagesCaptureIsNotStored(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		options.ID = "another"
		return s.standIn(ctx, url, dir, options)
	})
	wantText(t, s.capture(s.batch(1))[0].Manifest.NotMeasured, "not the one that was asked for")
}

func TestUnpackRefusesAFaultyBundle(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "capture")
	_, err := (&scene{recorded: map[string]int{}}).standIn(t.Context(), site, dir, capture.Options{Profile: "phone-dark"})
	must(t, err)
	bundle, err := pack(dir)
	must(t, err)
	_, sound, err := unpack(bundle)
	must(t, err)
	for name, data := range sound {
		if stored, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(stored, data) {
			t.Errorf("%s changed on the way", name)
		}
	}
	type files = map[string][]byte
	for _, c := range []struct {
		want   string
		change func(files)
	}{
		{"does not belong", func(f files) { f["../run.arrow"] = nil }},
		{"does not belong", func(f files) { f[`a\b.arrow`] = nil }},
		{"does not belong", func(f files) { f["run.json"] = nil }},
		{"its manifest lists", func(f files) { f["extra.arrow"] = nil }},
		{"its manifest lists", func(f files) { delete(f, "nodes.arrow") }},
		{"checksum", func(f files) { f["other.arrow"] = f["nodes.arrow"]; delete(f, "nodes.arrow") }},
		{"checksum", func(f files) { f["nodes.arrow"] = make([]byte, len(f["nodes.arrow"])) }},
		{"manifest.json", func(f files) { delete(f, "manifest.json") }},
		{"larger than what was sent", func(f files) { f["packed.arrow"] = make([]byte, 4<<20) }},
	} {
		changed := maps.Clone(sound)
		c.change(changed)
		var faulty bytes.Buffer
		archive := zip.NewWriter(&faulty)
		for name, data := range changed {
			entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: map[bool]uint16{true: zip.Deflate}[name == "packed.arrow"]})
			must(t, err)
			_, err = entry.Write(data)
			must(t, err)
		}
		must(t, archive.Close())
		_, _, err := unpack(faulty.Bytes())
		wantText(t, err, c.want)
	}
	if _, _, err := unpack(bundle[:len(bundle)/2]); err == nil {
		t.Error("half a bundle passed")
	}
}

func TestAnAnalysisMustAccountForEveryCheck(t *testing.T) {
	asked := judgeJob{Checks: []string{"a"}}
	for name, change := range map[string]func(*result.Capture){
		"":             func(*result.Capture) {},
		"another id":   func(c *result.Capture) { c.ID = "other" },
		"no durations": func(c *result.Capture) { c.Durations = nil },
		"no statuses":  func(c *result.Capture) { c.Statuses, c.Durations = nil, nil },
	} {
		answer := result.Capture{ID: "id", Statuses: []analyze.Status{{Check: "a"}}}
		answer.Durations = append(answer.Durations, 1)
		change(&answer)
		body, err := json.Marshal(answer)
		must(t, err)
		if got := asked.accept(body, &result.Capture{ID: "id"}); got != (name == "") {
			t.Errorf("%q: accepted: %v", name, got)
		}
	}
}

func TestAnIsolatedJobReachesOnlyWhatItAndTheWorkerAllow(t *testing.T) {
	t.Parallel()
	s := newScene(t, longAckWait)
	s.work(s.connect(), func(ctx context.Context, url, dir string, options capture.Options) (format.Manifest, error) {
		if !slices.Equal(options.AlsoReach, []string{site}) {
			t.Errorf("the browser may reach %q", options.AlsoReach)
		}
		return s.standIn(ctx, url, dir, options)
	})
	for origin, refused := range map[string]bool{site: false, "http://127.0.0.1:2": true} {
		batch := s.batch(1)
		batch.Options.Isolate, batch.Options.AlsoReach = true, []string{origin}
		if why := s.capture(batch)[0].Manifest.NotMeasured; (why != "") != refused {
			t.Errorf("--allow-origin %s: %q", origin, why)
		}
	}
}
