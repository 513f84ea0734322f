// Package mediafailed finds video and audio with nothing to play.
package mediafailed

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/replay"
)

var (
	minSize   = analyze.Setting{Name: "min-size", Default: 48, Unit: "px", Doc: "A narrower or shorter video is not judged."}
	highShare = analyze.Setting{Name: "high-share", Default: 0.25, Unit: "of the viewport", Doc: "From this size a video's severity is high."}
	hold      = analyze.Hold(1000)
)

// Check reports media that cannot play.
var Check = &analyze.Check{
	Name:    "media-failed",
	Summary: "A video or audio element with no playable source",
	Doc: `Reports a visible video, or audio with controls, that has a network, decoding or format error, or has run out of sources.
Severity is high for a large video, and otherwise medium.

Left alone: loading that was aborted or has not started, a later source that plays, and media whose sources have no address yet.

Abstains when isolation blocked a source, and on an MP4 when the recording browser has no H.264.`,
	Needs:    []replay.Evidence{replay.Nodes, replay.Styles, replay.Boxes, replay.Assets, replay.Resources},
	Settings: []analyze.Setting{minSize, highShare, hold},
	Run:      run,
}

const networkNoSource = 3

var errorNames = map[int32]string{2: "MEDIA_ERR_NETWORK", 3: "MEDIA_ERR_DECODE", 4: "MEDIA_ERR_SRC_NOT_SUPPORTED"}

func run(p *analyze.Pass) {
	p.Watch(p.Value(hold), func(s *replay.Snapshot) (faults []analyze.Fault) {
		for _, media := range s.MediaElements() {
			n := s.Node(media.Node)
			if !p.Visible(n) || (n.Tag() == "video" && min(n.Rect().Width, n.Rect().Height) < p.Value(minSize)) || (n.Tag() == "audio" && !n.HasAttr("controls")) {
				continue
			}
			// An empty src attribute resolves to the page itself.
			sources := slices.DeleteFunc(slices.Clone(media.SourceURLs), func(address string) bool { return address == "" || address == s.URL })
			switch {
			case errorNames[media.ErrorCode] == "" && media.NetworkState != networkNoSource, len(sources) == 0:
				p.Judged(n)
			case slices.ContainsFunc(sources, func(address string) bool { return fetched.ByTool(p.Response(address)) }):
				p.Abstain(n, fetched.ToolBlocked)
			case needsMissingCodec(media, p.Response):
				p.Abstain(n, "no-codec")
			default:
				faults = append(faults, describe(p, n, media, cmp.Or(media.URL, sources[0])))
			}
		}
		return faults
	})
}

var patentedType = regexp.MustCompile(`(?i)mp4|m4[av]|quicktime|\.mov\b|aac|mpegurl|m3u8`)

// needsMissingCodec reports whether a source that did not fail to load may play in a visitor's browser, though not in ours.
func needsMissingCodec(media replay.Media, response func(address string) *replay.Resource) bool {
	for i, address := range media.SourceURLs {
		request, hints := response(address), path.Ext(fetched.Path(address))
		if i < len(media.SourceTypes) {
			hints += " " + media.SourceTypes[i]
		}
		if request != nil {
			hints += " " + request.MIME
		}
		if media.LacksH264 && fetched.Failure(request) == "" && patentedType.MatchString(hints) {
			return true
		}
	}
	return false
}

func describe(p *analyze.Pass, n replay.Node, media replay.Media, address string) analyze.Fault {
	name := cmp.Or(errorNames[media.ErrorCode], "NETWORK_NO_SOURCE")
	measured := map[string]any{"error": name, "src": fetched.Brief(address)}
	if media.ErrorCode != replay.None {
		measured["code"] = media.ErrorCode
	}
	canPlay := map[string]string{}
	for i, kind := range media.SourceTypes {
		if kind != "" && i < len(media.CanPlay) {
			canPlay[kind] = media.CanPlay[i]
		}
	}
	measured["canPlayType"] = canPlay
	severity := analyze.Medium
	if n.Tag() == "video" && n.Rect().Area() >= p.Value(highShare)*n.Snapshot().Viewport().Area() {
		severity = analyze.High
	}
	return analyze.Fault{
		Node: n, URL: address, Severity: severity, Measured: measured,
		Message:    fmt.Sprintf("The %s %s cannot play (%s)", n.Tag(), fetched.Path(address), cmp.Or(fetched.Failure(p.Response(address)), name)),
		Suggestion: analyze.Suggestion{Note: "Correct the URL, and offer formats that every browser plays: MP4 with H.264 and WebM, or MP3. Give a video a poster."},
	}
}
