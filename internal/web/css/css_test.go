package css

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReaders(t *testing.T) {
	for _, test := range []struct{ got, want any }{
		{Px("-12.5px"), -12.5},
		{Px("normal"), 0.0},
		{Numbers("matrix3d(1, -2.5e-3, 50%, 4px)"), []float64{1, -0.0025, 50, 4}},
		{URLs(`url("a(1).png"), linear-gradient(red, blue), url(b.png)`), []string{"a(1).png", "b.png"}},
		{Split(`a:is(b, c), [x=","]`, ","), []string{"a:is(b, c)", `[x=","]`}},
		{FirstFamily(`"Shop, Icons", serif`), "Shop, Icons"},
		{Declarations(`COLOR: red !important; --Ink: url("a;b"); junk`), []Declaration{{"color", "red", true}, {"--Ink", `url("a;b")`, false}}},
		{RequiredVars("rgb(var( --r ) var(--g, var(--h)) var(--b))"), []string{"--r", "--b"}},
		{Ident("1a.b-é"), `\31 a\.b-é`},
		{Quote("a\"b\n"), `"a\"b\a "`},
	} {
		if diff := cmp.Diff(test.want, test.got); diff != "" {
			t.Error(diff)
		}
	}
}
