package analyzetest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/corpus"
	"github.com/pagereel/pagereel/internal/cases"
	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/internal/recording/serve"
)

// The flag carries the package's name, since many test packages define an -update of their own.
var rerecord = flag.Bool("analyzetest.record", false, "record the fixture pages that are new or changed")

var (
	optionTag = regexp.MustCompile(`<meta name="pagereel:(\w+)" content="([^"]*)"`)
	// helperName matches a page's references to the files beside it that are not fixtures.
	helperName = regexp.MustCompile(`\b_[\w-]+\.\w+`)
)

type fixture struct {
	name    string
	options map[string]string
	// digest covers the page, its steps and the helper files that it names.
	digest string
}

func (f *fixture) path(extension string) string { return filepath.Join("testdata", f.name+extension) }

func readFixture(name string) (*fixture, error) {
	f := &fixture{name: name, options: map[string]string{}}
	page, err := os.ReadFile(f.path(".html"))
	if err != nil {
		return nil, err
	}
	for _, tag := range optionTag.FindAllSubmatch(page, -1) {
		f.options[string(tag[1])] = string(tag[2])
	}
	sources := page
	for _, file := range append(helperName.FindAllString(string(page), -1), name+".steps.json") {
		text, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		sources = append(sources, text...)
	}
	// Git may check the files out with either line ending.
	f.digest = fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(sources, []byte("\r\n"), []byte("\n"))))
	return f, nil
}

func (f *fixture) recorded() bool {
	archive, err := zip.OpenReader(f.path(".zip"))
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	return archive.Comment == f.digest
}

func (f *fixture) record(ctx context.Context, store string) error {
	blocked, err := serve.Start(http.NotFoundHandler())
	if err != nil {
		return err
	}
	defer func() { _ = blocked.Close() }()
	server, err := serve.Start(site(blocked.URL))
	if err != nil {
		return err
	}
	defer func() { _ = server.Close() }()

	args := []string{"capture", server.URL + "/" + f.name + ".html", "--store", store, "--isolate",
		"--profile", cmp.Or(f.options["profile"], "desktop-light")}
	if _, err := os.Stat(f.path(".steps.json")); err == nil {
		args = append(args, "--steps", f.path(".steps.json"))
	}
	output, runErr := exec.CommandContext(ctx, cmp.Or(os.Getenv("PAGEREEL"), "pagereel"), args...).CombinedOutput()
	var dir string
	err = filepath.WalkDir(store, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == format.ManifestFile {
			dir = filepath.Dir(path)
		}
		return err
	})
	if err != nil {
		return err
	}
	// A fixture may be starved on purpose, which fails the command and leaves a whole capture.
	if reader, err := format.Open(dir); runErr != nil && (err != nil || reader.Manifest.NotMeasured != "") {
		return fmt.Errorf("%w\n%s", runErr, output)
	}
	return f.pack(dir)
}

// site serves testdata, the corpus's assets and its stand-in back end. In pages
// and stylesheets, OTHER_SITE becomes this server under another host name, and
// BLOCKED_SITE a server that isolation keeps the browser from.
func site(blockedURL string) http.Handler {
	fixtures, assets := corpus.Handler(os.DirFS("testdata")), serve.FS(cases.VisualFiles())
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if strings.HasPrefix(r.URL.Path, "/assets/") {
			assets.ServeHTTP(w, r)
			return
		}
		name := strings.TrimPrefix(r.URL.Path, "/")
		text, err := fs.ReadFile(os.DirFS("testdata"), name)
		if extension := filepath.Ext(name); err != nil || (extension != ".html" && extension != ".css") {
			fixtures.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", serve.ContentType(name))
		other := "http://" + strings.Replace(r.Host, "127.0.0.1", "localhost", 1)
		_, _ = strings.NewReplacer("OTHER_SITE", other, "BLOCKED_SITE", blockedURL).WriteString(w, string(text))
	})
}

// pack zips a capture, without its screenshots unless the page asks to keep them.
func (f *fixture) pack(dir string) error {
	reader, err := format.Open(dir)
	if err != nil {
		return err
	}
	manifest := reader.Manifest
	if f.options["screenshots"] != "keep" {
		delete(manifest.Files, format.Screenshots.File())
		manifest.Evidence[format.EvidenceScreenshots] = format.Absent
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, entry := range entries {
		var data []byte
		if _, listed := manifest.Files[entry.Name()]; listed {
			data, err = os.ReadFile(filepath.Join(dir, entry.Name()))
		} else if entry.Name() == format.ManifestFile {
			data, err = json.Marshal(manifest)
		} else {
			continue
		}
		if err := errors.Join(err, add(archive, entry.Name(), data)); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.SetComment(f.digest), archive.Close()); err != nil {
		return err
	}
	return os.WriteFile(f.path(".zip"), packed.Bytes(), 0o644)
}

func add(archive *zip.Writer, name string, data []byte) error {
	file, err := archive.Create(name)
	if err == nil {
		_, err = file.Write(data)
	}
	return err
}
