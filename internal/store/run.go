package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/format"
)

const runFile = "run.json"

// Run is one invocation's captures and their analyses. Its exported fields,
// but for Dir, are those of run.json.
type Run struct {
	Dir string `json:"-"`

	Format int    `json:"format"`
	ID     string `json:"id"`
	// Kind is scan or walk.
	Kind      string            `json:"kind"`
	Tool      string            `json:"toolVersion"`
	StartedAt time.Time         `json:"startedAt"`
	Tags      map[string]string `json:"tags"`
	// Complete is false until every planned page was tried.
	Complete bool `json:"complete"`
	// Plan is a digest of the work, by which an interrupted run is found again.
	Plan string `json:"plan,omitempty"`
	// LeftOut counts the pages that a crawl or sitemap found and a limit kept out.
	LeftOut map[string]int `json:"leftOut,omitempty"`
	// Recorded counts the captures that the run ended with. One that has lost any is not Complete.
	Recorded int `json:"recorded,omitempty"`
	// EndedAt is when a suite's runner exited, and TestsFailed whether it did so with a failure.
	EndedAt     time.Time `json:"endedAt,omitzero"`
	TestsFailed bool      `json:"testsFailed,omitempty"`

	lock *os.File
}

// Create starts a run of the given kind.
func (s Store) Create(kind string, tags map[string]string) (*Run, error) {
	return s.CreatePlanned(kind, tags, "")
}

// CreatePlanned starts a run that can be resumed.
func (s Store) CreatePlanned(kind string, tags map[string]string, plan string) (*Run, error) {
	now := time.Now().UTC()
	return s.start(&Run{ID: newID(now), Kind: kind, StartedAt: now, Tags: tags, Plan: plan})
}

// start fails if the store has a run of that id.
func (s Store) start(run *Run) (*Run, error) {
	run.Format, run.Tool, run.Dir = format.Version, version.Number, filepath.Join(s.runsDir(), run.ID)
	if run.Tags == nil {
		run.Tags = map[string]string{}
	}
	if err := s.Prepare(); err != nil {
		return nil, err
	}
	text, err := indented(run)
	if err != nil {
		return nil, err
	}
	// No prune may come between the run's appearing and its being held.
	release, err := s.Hold(context.Background())
	if err != nil {
		return nil, err
	}
	defer release()
	if err := atomicfile.WriteDir(run.Dir, map[string][]byte{runFile: text}); err != nil {
		return nil, err
	}
	return run, run.Hold()
}

// IsRun reports whether dir is the folder of a run.
func IsRun(dir string) bool { return isFile(filepath.Join(dir, runFile)) }

// IsCapture reports whether dir is the folder of a capture.
func IsCapture(dir string) bool { return isFile(filepath.Join(dir, format.ManifestFile)) }

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// OpenRun reads the run in dir, and holds it.
func OpenRun(dir string) (*Run, error) {
	run, err := readRun(dir)
	if err != nil {
		return run, err
	}
	return run, run.Hold()
}

func readRun(dir string) (*Run, error) {
	run := &Run{Dir: dir}
	if err := readJSON(filepath.Join(dir, runFile), run, &run.Format); err != nil {
		return run, err
	}
	if run.Recorded > 0 {
		captures, _ := run.Captures()
		run.Complete = run.Complete && len(captures) >= run.Recorded
	}
	return run, nil
}

// makePrivate restricts the store that the run lies in, if it lies in one.
func (r *Run) makePrivate() {
	if dir, err := filepath.Abs(r.Dir); err == nil && filepath.Base(filepath.Dir(dir)) == runsFolder {
		Store{Dir: filepath.Dir(filepath.Dir(dir))}.MakePrivate()
	}
}

// Finish marks the run complete.
func (r *Run) Finish() error {
	// Writing run.json anew would pass off what is left of a removed run as all of it.
	if err := r.checkExists(); err != nil {
		return err
	}
	captures, err := r.Captures()
	if err != nil {
		return err
	}
	r.Complete, r.Recorded = true, len(captures)
	return r.save()
}

func (r *Run) save() error {
	text, err := indented(r)
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(filepath.Join(r.Dir, runFile), text)
}

// Captures lists the folders of the run's captures, in the order of its targets.
func (r *Run) Captures() ([]string, error) { return r.list("captures") }

func (r *Run) list(folder string) ([]string, error) {
	names, err := folders(filepath.Join(r.Dir, folder))
	for i, name := range names {
		names[i] = filepath.Join(r.Dir, folder, name)
	}
	return names, err
}

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slot returns the id and the folder of the capture of the run's nth page in
// one profile. The same page always gets the same slot, so a resumed or
// repeated job cannot store it twice. label must hold no secret.
func (r *Run) Slot(page int, label, profile string) (id, dir string) {
	return r.NamedSlot(fmt.Sprintf("%06d-%s-%s", page, Slug(label), profile))
}

// Slug is the end of a label, as it can stand in a folder's name.
func Slug(label string) string {
	slug := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(label), "-"), "-")
	return slug[max(0, len(slug)-48):]
}

// NamedSlot is Slot for a capture whose folder has a name of the caller's.
func (r *Run) NamedSlot(name string) (id, dir string) {
	sum := sha256.Sum256([]byte(r.ID + "/" + name))
	return hex.EncodeToString(sum[:8]), filepath.Join(r.Dir, "captures", name)
}

func indented(value any) ([]byte, error) {
	text, err := json.MarshalIndent(value, "", " ")
	return append(text, '\n'), err
}

// readJSON decodes path into value, whose format version is at stored.
func readJSON(path string, value any, stored *int) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = json.Unmarshal(text, value)
	if *stored > format.Version {
		return fmt.Errorf("%s: format %d is newer than this pagereel reads (%d); upgrade pagereel", path, *stored, format.Version)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
