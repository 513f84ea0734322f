// Package storyfailed finds the stories of a Storybook that throw.
package storyfailed

import (
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks/internal/fetched"
	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/replay"
)

// Check reports a story that threw.
var Check = &analyze.Check{
	Name:    "story-failed",
	Summary: "A story threw while it was rendered or played",
	Doc: `Reports what Storybook says of a story under ` + "`scan --storybook`" + `: that it could not be loaded or rendered, or that its play
function threw or failed an assertion. The finding quotes the error. Severity is high. Other checks leave Storybook's error screen alone.

Abstains when isolation blocked a script or data that the story asked for.`,
	Needs: []replay.Evidence{replay.Events},
	Run:   run,
}

func run(p *analyze.Pass) {
	for _, e := range p.Visit.Events() {
		if e.Type != "story" {
			continue
		}
		if starved(p) {
			p.Abstain(replay.Node{}, fetched.ToolBlocked)
			return
		}
		what := "The story could not be rendered: "
		if e.Name == "play" {
			what = "The story's play function failed: "
		}
		p.Report(analyze.Fault{
			Snapshot: p.Snapshots[0], Key: e.Name, PerPage: true, Severity: analyze.High,
			Message: what + words.Clip(words.Collapse(e.Text), 200), Measured: map[string]any{"phase": e.Name, "error": e.Text},
		})
	}
	p.Judged(replay.Node{})
}

func starved(p *analyze.Pass) bool {
	return slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool {
		return fetched.KeptOut(r) && slices.Contains([]string{"script", "fetch", "xhr"}, r.Type)
	})
}
