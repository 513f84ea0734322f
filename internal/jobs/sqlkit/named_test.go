package sqlkit

import (
	"maps"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/queries"
)

func TestNamed(t *testing.T) {
	sql, params, err := Named("Introduced", queries.Params{"kind": "k"})
	if err != nil || !strings.Contains(sql, "$kind") || !maps.Equal(params, queries.Params{"kind": "k", "tag": nil}) {
		t.Errorf("got %v and %v for %q", params, err, sql)
	}
	for name, want := range map[string]string{
		"introduced": `did you mean "kind"?`, "summary": "has no parameters", "sumary": `did you mean "summary"?`,
	} {
		if _, _, err := Named(name, queries.Params{"knd": "k"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
