package bench

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/corpus"
)

func TestAJobFallsToOneShardWhateverElseIsListed(t *testing.T) {
	deal := func(keys []string) map[string]int {
		shardOf := map[string]int{}
		for shard := 1; shard <= 3; shard++ {
			var jobs []job
			for _, key := range keys {
				jobs = append(jobs, job{key, func(context.Context, int) error {
					if shardOf[key] != 0 {
						t.Errorf("%s fell to shards %d and %d", key, shardOf[key], shard)
					}
					shardOf[key] = shard
					return nil
				}})
			}
			r := &recorder{Plan: Plan{Shard: shard, Shards: 3, Log: io.Discard}}
			if err := r.do(t.Context(), "pages", 1, jobs); err != nil {
				t.Fatal(err)
			}
		}
		return shardOf
	}
	keys := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	all := deal(keys)
	if used := slices.Compact(slices.Sorted(maps.Values(all))); len(all) != len(keys) || len(used) != 3 {
		t.Fatalf("the shards did %v", all)
	}
	slices.Reverse(keys)
	for key, shard := range deal(keys[4:]) {
		if shard != all[key] {
			t.Errorf("%s moved from shard %d to %d", key, all[key], shard)
		}
	}
}

func TestAPagesKeyLeavesOutItsPort(t *testing.T) {
	site := &site{Site: &corpus.Site{Source: corpus.Source{Name: "shop"}}}
	here, there, other := page{site, "http://127.0.0.1:4001/cart"}, page{site, "http://127.0.0.1:4002/cart"}, page{site, "http://127.0.0.1:4001/"}
	if here.key() != there.key() || here.key() == other.key() {
		t.Errorf("keys %q, %q and %q", here.key(), there.key(), other.key())
	}
}
