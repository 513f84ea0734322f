package fleet

import (
	"runtime/debug"
	"slices"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// Every version must keep these headers and an answer's metadata, by which a mismatch is told.
const (
	buildHeader = "Pagereel-Build"
	// secretHeader asks that the job be overwritten on the server's disk, and not merely removed.
	secretHeader = "Pagereel-Secret"
)

// job is data only: it names no file, folder, browser or command. One field is set.
type job struct {
	Record *recordJob `json:"record,omitempty"`
	Judge  *judgeJob  `json:"judge,omitempty"`
}

type recordJob struct {
	URL     string          `json:"url"`
	Options capture.Options `json:"options"`
}

// judgeJob asks for the analysis of the capture in the object that inputName names.
type judgeJob struct {
	// Nonce keeps apart two replays of one capture.
	Nonce  string         `json:"nonce"`
	Checks []string       `json:"checks"`
	Config analyze.Config `json:"config"`
}

func inputName(nonce string) string { return "input-" + nonce }

func (j *recordJob) holdsSecrets() bool {
	o, scrubber := j.Options, j.scrubber()
	return len(o.Headers) > 0 || o.StorageState != nil || scrubber.Text(j.URL) != j.URL ||
		slices.ContainsFunc(o.Steps, func(s capture.Step) bool { return s.Text != "" || scrubber.Text(s.Navigate) != s.Navigate })
}

// scrubber keeps the job's secrets out of what is said about it.
func (j *recordJob) scrubber() *scrub.Scrubber {
	scrubber := scrub.New(j.Options.SecretParams...)
	scrubber.AddURL(j.URL)
	for name, value := range j.Options.Headers {
		scrubber.AddHeader(name, value)
	}
	for _, step := range j.Options.Steps {
		scrubber.AddPassword(step.Text)
	}
	return scrubber
}

// thisBuild includes the commit, since checks change between releases too.
func thisBuild() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return version.Number + "+" + setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return version.Number
}
