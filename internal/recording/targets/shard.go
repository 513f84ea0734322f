package targets

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// Shard is one of several parts of a job. The zero Shard is the whole.
type Shard struct{ Index, Of int }

// ParseShard reads "2/4", the second of four; "" is the whole.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	left, right, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(strings.TrimSpace(left))
	of, _ := strconv.Atoi(strings.TrimSpace(right))
	if index < 1 || index > of {
		return Shard{}, fmt.Errorf("--shard %q: want I/N with I from 1 to N, such as 2/4", text)
	}
	return Shard{index, of}, nil
}

// Has reports whether a piece of work falls to this shard. It depends on the key alone.
func (s Shard) Has(key string) bool {
	if s.Of <= 1 {
		return true
	}
	sum := sha256.Sum256([]byte(key))
	return int(binary.BigEndian.Uint64(sum[:])%uint64(s.Of)) == s.Index-1
}
