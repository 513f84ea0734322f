package markup

import (
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
)

type parsed struct{ *html.Node }

func (p parsed) Tag() string { return p.Data }

func (p parsed) find(name string) int {
	return slices.IndexFunc(p.Node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func (p parsed) HasAttr(name string) bool { return p.find(name) >= 0 }

func (p parsed) Attr(name string) string {
	if !p.HasAttr(name) {
		return ""
	}
	return p.Node.Attr[p.find(name)].Val
}

func TestASetAndItsSelectorHoldTheSameElements(t *testing.T) {
	sets := map[string]Set{"controls": Controls, "native": Native, "operated": Operated, "captioned": Captioned, "sampled": Sampled, "walked": Walked}
	for source, want := range map[string]string{
		`<button>`:                    "controls native operated captioned sampled walked",
		`<a href="">`:                 "controls native operated captioned sampled walked",
		`<a>`:                         "captioned",
		`<input>`:                     "controls native operated sampled walked",
		`<input type="HIDDEN">`:       "",
		`<select>`:                    "controls native operated sampled walked",
		`<textarea>`:                  "controls native operated sampled walked",
		`<summary>`:                   "controls native operated sampled walked",
		`<p contenteditable>`:         "controls native operated sampled walked",
		`<p contenteditable="false">`: "sampled",
		`<video controls>`:            "controls native operated",
		`<video>`:                     "",
		`<area href="/">`:             "controls native operated",
		`<label>`:                     "controls sampled",
		`<p tabindex="0">`:            "controls operated sampled",
		`<p tabindex="-1">`:           "",
		`<p onclick="go()">`:          "sampled",
		`<p role="tab">`:              "controls operated sampled walked",
		`<p role="treeitem">`:         "controls operated walked",
		`<p role="spinbutton">`:       "controls operated",
		`<p role="tooltip">`:          "",
	} {
		page, err := html.Parse(strings.NewReader(source))
		if err != nil {
			t.Fatal(err)
		}
		el := cascadia.Query(page, cascadia.MustCompile("body > *"))
		for name, set := range sets {
			member := slices.Contains(strings.Fields(want), name)
			inGo, inCSS := Is(parsed{el}, set), cascadia.MustCompile(set.Selector()).Match(el)
			if inGo != member || inCSS != member {
				t.Errorf("%s in %s: %v in Go and %v in CSS, want %v", source, name, inGo, inCSS, member)
			}
		}
	}
}

func TestGeneratedAndDoubtfulIDs(t *testing.T) {
	for _, c := range []struct {
		ids                 string
		generated, doubtful bool
	}{
		{"save heading2 step-12 h2o-tab base64", false, false},
		{"order-1042 v-pills-home react-root x7k2pq", false, true},
		{":r1: «r2» _r_3_ radix-4 mui-5 ember6 ui-id-7 downshift-0-input 8 row-12345 item_a1b2c3d4", true, true},
	} {
		for id := range strings.FieldsSeq(c.ids) {
			if generated, doubtful := GeneratedID.Match(id), DoubtfulID.Match(id); generated != c.generated || doubtful != c.doubtful {
				t.Errorf("%s: generated is %v and doubtful %v", id, generated, doubtful)
			}
		}
	}
}
