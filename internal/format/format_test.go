package format

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"
)

type sample struct {
	ID int32 `col:"id" doc:"d"`
	Span
	Parent int32     `col:"parent,null" doc:"d"`
	Flag   bool      `col:"flag" doc:"d"`
	Small  float32   `col:"small" doc:"d"`
	Large  float64   `col:"large" doc:"d"`
	Text   string    `col:"text" doc:"d"`
	Word   string    `col:"word,vocab" doc:"d"`
	Blob   []byte    `col:"blob" doc:"d"`
	IDs    []int32   `col:"ids" doc:"d"`
	Sizes  []float32 `col:"sizes" doc:"d"`
	Names  []string  `col:"names" doc:"d"`
}

var samples = NewTable[sample]("samples", "")

func TestRowsSurviveWriteAndRead(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.Make[sample](), 0, 20).Draw(t, "rows")
		for i := 0; i < len(rows); i += 3 {
			rows[i].Parent, rows[i].Large = None, math.NaN()
		}
		file, err := samples.Encode(rows, nil)
		if err != nil {
			t.Fatal(err)
		}
		read, err := samples.Decode(file)
		if diff := cmp.Diff(rows, read, cmpopts.EquateEmpty(), cmpopts.EquateNaNs()); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestColumnsAreFoundByName(t *testing.T) {
	type old struct {
		Extra string `col:"extra" doc:"d"`
		ID    int32  `col:"id" doc:"d"`
	}
	type grown struct {
		ID    int32   `col:"id" doc:"d"`
		Count int32   `col:"count,null,added" doc:"d"`
		Size  float64 `col:"size,added" doc:"d"`
	}
	file, _ := NewTable[old]("t", "").Encode([]old{{"x", 7}}, nil)
	rows, err := NewTable[grown]("t", "").Decode(file)
	if err != nil || rows[0].ID != 7 || rows[0].Count != None || !math.IsNaN(rows[0].Size) {
		t.Errorf("got %+v, %v; want id 7 and the added columns absent, not zero", rows, err)
	}
	if _, err := samples.Decode(file); err == nil || !strings.Contains(err.Error(), "first_snapshot is missing") {
		t.Errorf("a missing column gave %v", err)
	}
}

func commit(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "capture")
	w := NewWriter(strings.NewReplacer("hunter2", "masked").Replace)
	Add(w, samples, []sample{{Text: "a hunter2", Word: "hunter2", Names: []string{"hunter2"}}})
	if _, err := w.Commit(dir, Manifest{URL: "http://h/hunter2", Walk: json.RawMessage(`{"fields":[{"value":"hunter2"}]}`)}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestWriterScrubsAllButVocabulary(t *testing.T) {
	dir := commit(t)
	reader, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := Read(reader, samples)
	if rows[0].Text != "a masked" || rows[0].Names[0] != "masked" || rows[0].Word != "hunter2" {
		t.Errorf("got %+v", rows[0])
	}
	if manifest, _ := os.ReadFile(filepath.Join(dir, ManifestFile)); strings.Contains(string(manifest), "hunter2") {
		t.Errorf("the manifest keeps the secret:\n%s", manifest)
	}
}

func TestDamageIsNamed(t *testing.T) {
	edit := func(change func([]byte) []byte) func(string) error {
		return func(path string) error {
			data, _ := os.ReadFile(path)
			return os.WriteFile(path, change(data), 0o644)
		}
	}
	for name, c := range map[string]struct {
		file   string
		damage func(path string) error
		want   string
	}{
		"truncated":    {"samples.arrow", edit(func(b []byte) []byte { return b[:len(b)/2] }), "truncated"},
		"altered":      {"samples.arrow", edit(func(b []byte) []byte { b[len(b)/2]++; return b }), "checksum"},
		"missing":      {"samples.arrow", os.Remove, "no such file"},
		"cut manifest": {ManifestFile, edit(func(b []byte) []byte { return b[:40] }), "not valid JSON"},
		"other JSON":   {ManifestFile, edit(func([]byte) []byte { return []byte(`{"name":"app"}`) }), "not a pagereel capture"},
		"newer":        {ManifestFile, edit(func([]byte) []byte { return []byte(`{"format":99,"files":[]}`) }), "upgrade pagereel"},
		"link out": {"samples.arrow", func(path string) error {
			outside := filepath.Join(path, "..", "..", "outside")
			if err := os.Rename(path, outside); err != nil {
				return err
			}
			return os.Symlink("../outside", path)
		}, "escapes"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := commit(t)
			if err := c.damage(filepath.Join(dir, c.file)); err != nil {
				t.Fatal(err)
			}
			reader, err := Open(dir)
			if err == nil {
				_, err = Read(reader, samples)
			}
			if err == nil || !strings.Contains(err.Error(), filepath.Join(dir, c.file)) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want the file's name and %q", err, c.want)
			}
		})
	}
}

// A checksum does not stop someone who rewrites the manifest too.
func TestNoChangedByteCrashesTheDecoder(t *testing.T) {
	file, _ := samples.Encode([]sample{{Text: "one", IDs: []int32{1, 2}, Names: []string{"a"}}, {Text: "two"}}, nil)
	rejected := 0
	for i := range file {
		for _, value := range []byte{0x7f, 0xff} {
			damaged := append([]byte(nil), file...)
			damaged[i] = value
			if _, err := samples.Decode(damaged); err != nil {
				rejected++
			}
		}
	}
	if rejected == 0 {
		t.Error("no damaged file was rejected")
	}
}

func FuzzDecode(f *testing.F) {
	file, _ := samples.Encode([]sample{{Text: "one", IDs: []int32{1, 2}}}, nil)
	f.Add(file)
	f.Fuzz(func(t *testing.T, data []byte) {
		if rows, err := samples.Decode(data); err == nil && len(rows) > maxExpansion*len(data) {
			t.Errorf("%d rows from %d bytes", len(rows), len(data))
		}
	})
}

func TestABulkyTableIsSmallerAndOpensHoweverRepetitive(t *testing.T) {
	bulky := NewTable[sample]("samples", "").bulky()
	var varied []sample
	for i := range 2000 {
		varied = append(varied, sample{Text: fmt.Sprintf(".m-%d { margin: %dpx }", i, i*i%97)})
	}
	small, err := bulky.Encode(varied, nil)
	if plain, _ := samples.Encode(varied, nil); err != nil || len(small) >= len(plain) {
		t.Errorf("%d bytes against %d: %v", len(small), len(plain), err)
	}
	for _, rows := range [][]sample{varied, {{Text: strings.Repeat("a", 8<<20)}}} {
		file, _ := bulky.Encode(rows, nil)
		if read, err := bulky.Decode(file); err != nil || read[len(read)-1].Text != rows[len(rows)-1].Text {
			t.Errorf("%d rows in %d bytes did not come back: %v", len(rows), len(file), err)
		}
	}
}
