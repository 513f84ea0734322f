package pipeline

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkReplay is for profiling: it judges the captures of the store in $PAGEREEL_BENCH_STORE.
func BenchmarkReplay(b *testing.B) {
	dirs, _ := filepath.Glob(filepath.Join(os.Getenv("PAGEREEL_BENCH_STORE"), "runs", "*", "captures", "*desktop-light"))
	judge, err := NewJudge(Judging{Jobs: 1})
	if err != nil || len(dirs) == 0 {
		b.Fatal("set PAGEREEL_BENCH_STORE to a store with desktop-light captures: ", err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := judge.Captures(b.Context(), dirs); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(dirs)), "captures/op")
}
