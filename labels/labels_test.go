package labels

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var ignoreOrigin = cmpopts.IgnoreFields(Label{}, "Origin")

func TestPageKey(t *testing.T) {
	for _, c := range [][3]string{
		{"shop", "http://127.0.0.1:4011/cart.html#top", "shop/cart.html"},
		{"shop", "https://shop.test/docs/index.html", "shop/docs/"},
		{"", "http://localhost:3000", "/"},
		{"", "http://[::1]:3000/caf%C3%A9?q=1#/cart", "/café?q=1#/cart"},
		{"", "https://Shop.test:8443/myindex.html", "shop.test/myindex.html"},
		{"shop", "http://localhost/50%25%20off.html", "shop/50% off.html"},
	} {
		if got := PageKey(c[0], c[1]); got != c[2] {
			t.Errorf("PageKey(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
		if again := ParsePage(c[2]); again != c[2] {
			t.Errorf("the key %q is read back as %q", c[2], again)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []Label{
		{Page: "shop/", Kind: "image-broken", Selector: `img[alt="a, b"]`, Verdict: Real, By: "model", Note: "café"},
		{Page: "/cart", Kind: "no-effect", Selector: "+ Add", Profile: "phone-light", Verdict: False},
	}
	for name, content := range map[string]string{
		"clean.csv": "page,kind,selector,profile,verdict,by,note\n" +
			"shop/index.html,image-broken,\"img[alt=\"\"a, b\"\"]\",,real,model,café\n/cart,no-effect,+ Add,phone-light,false,,\n",
		"excel.csv": "\ufeffsep=;\r\nReview of \"May\", shop;;;\r\n;;;\r\nVerdict;Page; KIND ;Selector;Profile;Labelled by;Notes;Ticket\r\n" +
			"Real;shop/;Image-Broken;\"img[alt=\"\"a, b\"\"]\";;model;café;7\r\n;;;;;;;\r\n;shop/;page-blank;body\r\n" +
			"FALSCH;localhost:3000/cart;no-effect;'+ Add;Phone-Light;;;\r\n",
		"tabs.tsv": "page\tkind\tselector\tprofile\tverdict\tby\tnote\n" +
			"shop\timage-broken\t\"img[alt=\"\"a, b\"\"]\"\t\tTRUE\tmodel\tcafé\n/cart\tno-effect\t+ Add\tphone-light\tFALSE\n",
		"labels.JSON": "\ufeff" + `[{"page":"shop/","kind":"image-broken","selector":"img[alt=\"a, b\"]","verdict":"real","by":"model","note":"café"},
			{"page":"http://127.0.0.1:81/cart","kind":"no-effect","selector":"+ Add","profile":"phone-light","verdict":false}]`,
	} {
		got, err := Parse(name, []byte(content))
		if diff := cmp.Diff(want, got, ignoreOrigin); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	const header = "page,kind,selector,verdict\n"
	for content, want := range map[string]string{
		"page,kind,selector\n/,a,b\n":             "l.csv: no header row names the column verdict;",
		header + "\n/,a,b,maybe\n":                `l.csv:3: verdict "maybe" must be real or false`,
		header + ",a,b,real\n":                    "l.csv:2: the label has no page",
		header + "/,a,h1, h2,real\n":              "l.csv:2: 5 cells under 4 column names",
		header + "/,a,\"b,real\n/,a,c,real\n":     `l.csv:2: extraneous or missing "`,
		"page,kind,selector,verdict,Verdict\n":    "l.csv: the header has two verdict columns",
		header + "/,a,caf\xe9,real\n":             "l.csv:2: not UTF-8",
		header + "kind,page,selector,verdict\n\n": "l.csv:2: a second header",
	} {
		if _, err := Parse("l.csv", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	everywhere := Label{Page: "a/", Kind: "k", Selector: "#x", Verdict: Real}
	onPhones := Label{Page: "a/", Kind: "k", Selector: "#x", Profile: "phone-light", Verdict: False}
	set, err := NewSet([]Label{everywhere, onPhones})
	if err != nil {
		t.Fatal(err)
	}
	desktop := Key{"a/", "k", "#x", "desktop-light"}
	if got, _ := set.Match(desktop); got != everywhere {
		t.Errorf("desktop matched %v", got)
	}
	if got, _ := set.Match(onPhones.Key()); got != onPhones {
		t.Errorf("phone matched %v", got)
	}
	if got, ok := set.Match(Key{"b/", "k", "#x", ""}); ok {
		t.Errorf("another page matched %v", got)
	}
}

func TestRecordKeepsTheRestOfASheet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "labels.csv")
	if err := os.WriteFile(path, []byte("Review\nPage;Kind;Selector;Verdict;Ticket\n/;k;#a;;T-1\n/;k;#b;REAL;T-2\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Record(path, Label{Page: "/", Kind: "k", Selector: "#a", Verdict: False}, Label{Page: "/", Kind: "k", Selector: "=1+1", Verdict: Real, By: "model"})
	got, _ := os.ReadFile(path)
	want := "Review\nPage;Kind;Selector;Verdict;Ticket;by\n/;k;#a;false;T-1;\n/;k;#b;REAL;T-2;\n/;k;'=1+1;real;;model\n"
	if err != nil || string(got) != want {
		t.Errorf("%v\n got %q\nwant %q", err, got, want)
	}
}

func TestLoadFolder(t *testing.T) {
	dir := t.TempDir()
	first := Label{Page: "/", Kind: "k", Selector: "a > é", Verdict: Real, Note: "two\nlines"}
	second := Label{Page: "/b", Kind: "k", Verdict: False}
	record := func(name string, label Label) {
		t.Helper()
		if err := Record(filepath.Join(dir, name), label); err != nil {
			t.Fatal(err)
		}
	}
	record("a.csv", first)
	record("b.json", Label{Page: "/b", Kind: "k", Verdict: Real})
	record("b.json", second)
	set, err := Load(dir)
	if diff := cmp.Diff([]Label{first, second}, set.All(), ignoreOrigin); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	first.Verdict = False
	record("b.json", first)
	if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), "a.csv:2") || !strings.Contains(err.Error(), "b.json, label 2") {
		t.Errorf("contradiction: %v", err)
	}
}

func TestALabelMatchesWithOrWithoutARepeatedClass(t *testing.T) {
	set, err := NewSet([]Label{{Page: "shop/cart", Kind: "text-invisible", Selector: "div.a.a", Verdict: Real}})
	if err != nil {
		t.Fatal(err)
	}
	key := set.All()[0].Key()
	for selector, want := range map[string]bool{"div.a": true, "div.a.a": true, "div.a.b": false} {
		key.Selector = selector
		if _, got := set.Match(key); got != want {
			t.Errorf("%s matches: %t", selector, got)
		}
	}
}
