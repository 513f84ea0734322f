package safetext

import "testing"

func TestEscapes(t *testing.T) {
	for _, c := range []struct {
		escape   func(string) string
		in, want string
	}{
		{Terminal, "Größe 日本 👩‍💻", "Größe 日本 👩‍💻"},
		{Terminal, "a\x1b[2J\nb\u202e\u009b\xff", `a\x1b[2J b\u202e\u009b` + "\ufffd"},
		{Markdown, "Total 4.5, text-invisible", "Total 4.5, text-invisible"},
		{Markdown, "![x](http://a.test) <b>|\n@me", `!\[x\](http\://a.test) &lt;b&gt;\| @&#8288;me`},
		{Markdown, "- item", `\- item`},
		{Markdown, "12. item", `12\. item`},
		{Markdown, "1.5", "1.5"},
		{MarkdownCode, "a > b", "`a > b`"},
		{MarkdownCode, "`a`|b", "`` `a`\\|b ``"},
		{CSV, "=1+1", "'=1+1"},
		{CSV, " @SUM(A1)", "' @SUM(A1)"},
		{CSV, "-1.5e3", "-1.5e3"},
		{CSV, "-inf", "'-inf"},
		{CSV, "#price", "#price"},
	} {
		if got := c.escape(c.in); got != c.want {
			t.Errorf("%q became %q, want %q", c.in, got, c.want)
		}
	}
}

func TestCSVRoundTrips(t *testing.T) {
	for _, s := range []string{"", "=A1", "'=A1", "'quoted'", "-3", "+ Add"} {
		if got := FromCSV(CSV(s)); got != s {
			t.Errorf("%q came back as %q", s, got)
		}
	}
}
