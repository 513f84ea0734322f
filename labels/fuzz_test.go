package labels

import (
	"slices"
	"strings"
	"testing"
)

// A file that can be read must also survive being written back, as Record does.
func fuzzFile(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	same := func(a, b Label) bool { a.Origin = b.Origin; return a == b }
	f.Fuzz(func(t *testing.T, content []byte) {
		labels, err := Parse(name, content)
		if err != nil {
			if !strings.Contains(err.Error(), name) {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		file, err := parse(name, content)
		if err != nil {
			t.Fatal(err)
		}
		written, err := file.encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := Parse(name, written); err != nil || !slices.EqualFunc(labels, again, same) {
			t.Fatalf("%+v was written as %q and read as %+v: %v", labels, written, again, err)
		}
	})
}

func FuzzCSV(f *testing.F) {
	fuzzFile(f, "labels.csv",
		"page,kind,selector,verdict,note\n/cart,text-encoding,#total,real,\"a, \"\"b\"\"\"\n",
		"\ufeffMy \"labels\r\nURL;Kind;Selector;Real;Mine\r\n\r\n# a comment\r\nlocalhost:3000/é?a=1;image-broken;'-a;FALSE\r\n",
		"page\tkind\tselector\tprofile\tverdict\n/\tpage-blank\thtml\tphone-dark\tunsure\n")
}

func FuzzJSON(f *testing.F) {
	fuzzFile(f, "labels.json", `[{"page": "/cart", "kind": "text-encoding", "selector": "#total", "verdict": true, "note": "\u00e9"}]`, "\ufeff[\r\n{},null]", "")
}
