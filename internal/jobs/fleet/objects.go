package fleet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// JetStream sets no limit on an object, and both sides hold one in memory.
	maxObjectBytes = 256 << 20
	maxReasonBytes = 2000
	chunkBytes     = 128 << 10
)

// parcel is what travels through the object store: a capture, an analysis, or why there is none.
type parcel struct {
	// build is that of the sender.
	build   string
	failure string
	body    []byte
}

// transferTimeout allows for a link of a megabit a second.
func transferTimeout(size uint64) time.Duration {
	return requestTimeout + time.Duration(size>>17)*time.Second
}

func (q *Queue) put(ctx context.Context, name string, p parcel) error {
	meta := jetstream.ObjectMeta{
		Name:     name,
		Metadata: map[string]string{"build": q.build, "failure": strings.ToValidUTF8(p.failure[:min(len(p.failure), maxReasonBytes)], "")},
		Opts:     &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(chunkBytes, q.conn.MaxPayload()))},
	}
	return q.persist(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, transferTimeout(uint64(len(p.body))))
		defer cancel()
		_, err := q.objects.Put(ctx, meta, bytes.NewReader(p.body))
		return err
	})
}

// get returns nil when there is no such object. A damaged one is removed, so that its job is done again.
func (q *Queue) get(ctx context.Context, name string) (*parcel, error) {
	info, err := q.objects.GetInfo(ctx, name)
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	p := &parcel{build: info.Metadata["build"], failure: info.Metadata["failure"]}
	switch {
	case info.Opts != nil && info.Opts.Link != nil:
		p.failure = "the object is a link to another"
	case info.Size > maxObjectBytes:
		p.failure = tooLarge(info.Size)
	case p.failure == "":
		p.body, err = q.read(ctx, name, info.Size)
	}
	if errors.Is(err, jetstream.ErrDigestMismatch) {
		return nil, q.objects.Delete(ctx, name)
	}
	return p, err
}

func (q *Queue) read(ctx context.Context, name string, size uint64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout(size))
	defer cancel()
	object, err := q.objects.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = object.Close() }()
	// The digest is checked on reading past the end.
	body, err := io.ReadAll(io.LimitReader(object, int64(size)+1))
	if err == nil && uint64(len(body)) != size {
		err = jetstream.ErrDigestMismatch
	}
	return body, err
}

// discard removes an object even after an interrupt. One that it misses expires.
func (q *Queue) discard(ctx context.Context, name string) {
	_ = q.objects.Delete(context.WithoutCancel(ctx), name)
}

func tooLarge(size uint64) string {
	return fmt.Sprintf("the capture has %d MB, and a fleet carries at most %d MB", size>>20, maxObjectBytes>>20)
}
