package scrub

import (
	"strings"
	"testing"
)

func TestURLsLoseTheirSecretsAndStillJoin(t *testing.T) {
	s := New("ticket")
	for _, text := range []string{
		"https://ada:SECRET@example.test/a", "/a?x=1&access_token=SECRET", `url("/i.png?X-Amz-Signature=SECRET")`,
		"/cb#id_token=SECRET&state=1", "/a?API_KEY=SECRET", "/a?password=SECRET", "/a?ticket=SECRET", "see /a?b=1&amp;token=SECRET now",
	} {
		if got := s.Text(text); strings.Contains(got, "SECRET") || s.Text(got) != got {
			t.Errorf("%s became %s, then %s", text, got, s.Text(got))
		}
	}
	if s.Text("/a?token=x%2By") != s.Text("/a?token=x%2by") || s.Text("/a?token=1") == s.Text("/a?token=2") {
		t.Error("placeholders do not follow the value")
	}
	for _, text := range []string{"/a?page=2&monkey=1", "ada@example.test", "https://example.test/@ada", "color: red; key=1"} {
		if got := s.Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestEchoesOfLearnedSecretsGo(t *testing.T) {
	s := New()
	s.AddPassword("open sesame")
	s.AddSecret("Bearer abc123def456")
	s.AddStored(`{"user":{"refresh":"r-77881122"},"theme":"dark","layout":"sidebar-open","route":"/orders/1042"}`)
	s.AddURL("http://h/?token=t0k3n-4455")
	got := s.Text("open sesame open+sesame open%20sesame abc123def456 r-77881122 t0k3n-4455")
	for word := range strings.FieldsSeq(got) {
		if !strings.HasPrefix(word, prefix) {
			t.Errorf("%q is left in %q", word, got)
		}
	}
	if plain := "a dark sidebar-open /orders/1042"; s.Text(plain) != plain {
		t.Errorf("ordinary stored values were replaced: %s", s.Text(plain))
	}
}
