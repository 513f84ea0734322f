package pipeline

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/pagereel/pagereel/internal/result"
	"github.com/pagereel/pagereel/internal/store"
)

// Save stores the analysis of captures of a run.
func (j *Judge) Save(run *store.Run, captures []result.Capture) (*store.Analysis, error) {
	s := j.startSaving(run)
	for _, c := range captures {
		s.add(c)
	}
	return s.finish()
}

// saver stores an analysis capture by capture.
type saver struct {
	*store.AnalysisWriter
	analysis *store.Analysis
	err      error
}

func (j *Judge) startSaving(run *store.Run) *saver {
	config, usual := j.judging.Config, j.judging.Usual
	analysis := &store.Analysis{
		Full: j.judging.Custom == nil && slices.Equal(j.judging.Checks, usual.Checks) && maps.Equal(config.Settings, usual.Settings) &&
			slices.Equal(config.Ignore, usual.Ignore),
		Checks: j.names, Settings: config.Settings, Ignore: config.Ignore,
	}
	return &saver{AnalysisWriter: run.StartAnalysis(analysis), analysis: analysis}
}

func (s *saver) add(c result.Capture) {
	found := map[string]int32{}
	for _, f := range c.Findings {
		text, err := json.Marshal(f)
		s.err = cmp.Or(s.err, err)
		found[f.Kind]++
		s.Findings.Add(store.FindingRow{
			Capture: c.ID, ID: f.ID, Kind: f.Kind, Severity: string(f.Severity), URL: f.URL, Profile: f.Profile,
			Selector: f.Selector, Elements: f.Elements, Target: f.Target, Message: f.Message, JSON: string(text),
		})
	}
	for i, status := range c.Statuses {
		row := store.StatusRow{
			Capture: c.ID, Kind: status.Check, Status: string(status.Outcome), Findings: found[status.Check],
			Judged: int32(status.Judged), Abstained: int32(status.Abstained), Reasons: slices.Sorted(maps.Keys(status.Reasons)),
			Error: status.Error, DurationMS: c.Durations[i].Seconds() * 1000, SharedMS: c.SharedTime.Seconds() * 1000,
		}
		for _, reason := range row.Reasons {
			row.ReasonCounts = append(row.ReasonCounts, int32(status.Reasons[reason]))
		}
		s.Statuses.Add(row)
	}
}

func (s *saver) finish() (*store.Analysis, error) {
	if s.err != nil {
		s.Discard()
		return nil, s.err
	}
	return s.analysis, s.Commit()
}
