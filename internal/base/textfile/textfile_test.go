package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestLinesAreTheSameHoweverSaved(t *testing.T) {
	const clean = "# pages\n\n  /café  \n/app#/cart # the basket\n"
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string]string{
		"clean": clean, "windows": "\ufeff" + windows, "utf-16": utf16, "cr": strings.ReplaceAll(clean, "\n", "\r"),
	} {
		path := filepath.Join(t.TempDir(), "list.txt")
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := Lines(path)
		if diff := cmp.Diff([]Line{{3, "/café"}, {4, "/app#/cart"}}, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	_, err := Decode("list.txt", []byte("a\ncaf\xe9\n"))
	if want := "list.txt:2: not UTF-8 text; save the file as UTF-8"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestJSONErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                           "f: the file is empty; expected JSON",
		"[{\n \"clik\": \"a\"}]":     `f:2:2: unknown key "clik"; did you mean "click"?`,
		"[{\"click\": \"é\",}]":      "f:1:16: not valid JSON: invalid character '}' looking for beginning of object key string",
		"[\n{\"wait\": \"5\"}]":      `f:2:12: "wait" must be a whole number, found string`,
		"{}":                         "f:1:1: the value must be an array, found object",
		"[{":                         "f:1:3: the JSON ends too early; a closing bracket or quote is missing",
		"[]\n[]":                     "f:2:1: unexpected text after the JSON value",
		"[{\"wait\": 5}]\n\n":        "",
		"[{\"zzz\": 5, \"wait\":1}]": `f:1:3: unknown key "zzz"; expected one of: click, wait`,
	} {
		var steps []struct {
			Click string `json:"click,omitempty"`
			Wait  int    `json:"wait"`
		}
		got := ""
		if err := DecodeJSON("f", []byte(text), &steps); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}
