package format

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/web/address"
)

// Writer assembles a capture. It is the one write boundary: every string of
// the tables and of the manifest passes through its scrubber.
type Writer struct {
	scrub func(string) string
	// Syntax scrubs the syntax columns. It starts as the scrubber of all other text.
	Syntax func(string) string
	files  map[string][]byte
	infos  map[string]FileInfo
	err    error
}

// NewWriter returns an empty capture. scrub may be nil when no string came from a page.
func NewWriter(scrub func(string) string) *Writer {
	return &Writer{scrub: scrub, Syntax: scrub, files: map[string][]byte{}, infos: map[string]FileInfo{}}
}

// Add encodes one table. An error surfaces in Commit.
func Add[R any](w *Writer, table Table[R], rows []R) {
	file, err := table.encode(rows, scrubbers{w.scrub, w.Syntax})
	w.err = errors.Join(w.err, err)
	w.files[table.File()] = file
	w.infos[table.File()] = FileInfo{Bytes: int64(len(file)), Rows: len(rows), SHA256: checksum(file)}
}

// Commit writes the capture to dir, which appears whole or not at all, and
// returns the manifest as written.
func (w *Writer) Commit(dir string, manifest Manifest) (Manifest, error) {
	if w.err != nil {
		return manifest, w.err
	}
	manifest.Format, manifest.Files = Version, w.infos
	if err := w.scrubManifest(&manifest); err != nil {
		return manifest, err
	}
	text, err := json.MarshalIndent(manifest, "", " ")
	if err != nil {
		return manifest, fmt.Errorf("encoding the manifest: %w", err)
	}
	w.files[ManifestFile] = append(text, '\n')
	return manifest, atomicfile.WriteDir(dir, w.files)
}

func (w *Writer) scrubManifest(m *Manifest) error {
	if w.scrub == nil {
		return nil
	}
	m.Target, m.URL, m.NotMeasured = w.scrub(m.Target), w.scrubKeyed(m.URL), w.scrub(m.NotMeasured)
	m.Options.WaitFor, m.Options.Redact = w.scrub(m.Options.WaitFor), slices.Clone(m.Options.Redact)
	for i, selector := range m.Options.Redact {
		m.Options.Redact[i] = w.scrub(selector)
	}
	for kind, note := range m.Notes {
		m.Notes[kind] = w.scrub(note)
	}
	for _, raw := range []*json.RawMessage{&m.Walk, &m.Options.Steps} {
		if len(*raw) == 0 {
			continue
		}
		var value any
		err := json.Unmarshal(*raw, &value)
		if err == nil {
			*raw, err = json.Marshal(w.scrubJSON(value))
		}
		if err != nil {
			return fmt.Errorf("encoding the manifest: %w", err)
		}
	}
	return nil
}

// scrubKeyed scrubs an address and its key apart. Keys that differ only in a secret stay different, by too few bits to guess it from.
func (w *Writer) scrubKeyed(keyed string) string {
	key := address.KeyOf(keyed)
	kind, name, _ := strings.Cut(key, ":")
	if scrubbed := w.scrub(name); scrubbed != name {
		key = kind + ":" + scrubbed + " ~" + checksum([]byte(name))[:3]
	}
	return address.WithKey(w.scrub(address.WithoutKey(keyed)), key)
}

func (w *Writer) scrubJSON(value any) any {
	switch v := value.(type) {
	case string:
		return w.scrub(v)
	case []any:
		for i := range v {
			v[i] = w.scrubJSON(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = w.scrubJSON(v[key])
		}
	}
	return value
}

func checksum(file []byte) string {
	sum := sha256.Sum256(file)
	return hex.EncodeToString(sum[:])
}
