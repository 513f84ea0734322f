package format

import (
	"encoding/json"
	"time"
)

// Version is the newest capture format that this build reads, and the one it writes.
const Version = 1

// ManifestFile is the name of the manifest in a capture's folder.
const ManifestFile = "manifest.json"

// Kinds of capture.
const (
	KindScan = "scan"
	KindWalk = "walk"
)

// Manifest says what a capture is, how it was made and what it holds.
type Manifest struct {
	Format int    `json:"format"`
	ID     string `json:"id"`
	// Kind is scan or walk.
	Kind string `json:"kind"`
	// Tool and Browser are the versions of pagereel and of the browser.
	Tool      string    `json:"toolVersion"`
	Browser   string    `json:"browserVersion"`
	StartedAt time.Time `json:"startedAt"`
	// Target is what the user named; URL is the address that was opened.
	Target  string  `json:"target"`
	URL     string  `json:"url"`
	Profile Profile `json:"profile"`
	// NotMeasured is why the page could not be recorded; empty when it was.
	NotMeasured string `json:"notMeasured,omitempty"`
	// DarkDesign is true when the page declares or asks for a dark colour scheme.
	DarkDesign bool `json:"darkDesign"`
	// DrewRandom is true when a script of the page or of a frame drew a random number that may show.
	DrewRandom bool    `json:"drewRandom,omitempty"`
	Options    Options `json:"options"`
	// Walk holds a walk's settings, which internal/walk defines.
	Walk json.RawMessage `json:"walk,omitempty"`
	// SamplingPlan is the version of the plan that chose the hit points.
	SamplingPlan    int                 `json:"samplingPlan"`
	StyleProperties []string            `json:"styleProperties"`
	MediaQueries    []string            `json:"mediaQueries"`
	Evidence        map[Evidence]Status `json:"evidence"`
	// Notes says why evidence is not complete.
	Notes map[Evidence]string `json:"notes,omitempty"`
	Costs Costs               `json:"costs"`
	Files map[string]FileInfo `json:"files"`
}

// Profile is the device and colour scheme that a page was loaded in.
type Profile struct {
	Name   string `json:"name"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Mobile emulates a phone: viewport meta tags, touch and overlay scrollbars.
	Mobile bool `json:"mobile"`
	Dark   bool `json:"dark"`
	// PixelRatio is the page's devicePixelRatio; 1 when absent. Pictures have one pixel for each CSS pixel whatever it is.
	PixelRatio int `json:"pixelRatio,omitempty"`
}

// Options are the recorder's settings that bear on what a capture shows.
type Options struct {
	Isolate     bool    `json:"isolate"`
	RealTime    bool    `json:"realTime"`
	Screens     int     `json:"screens"`
	CPUThrottle float64 `json:"cpuThrottle,omitempty"`
	// RereadsMS is the schedule of re-reads after the page came to rest.
	RereadsMS []float64 `json:"rereadsMs"`
	// Steps is the script, in the form of a steps file.
	Steps   json.RawMessage `json:"steps,omitempty"`
	WaitFor string          `json:"waitFor,omitempty"`
	Redact  []string        `json:"redact,omitempty"`
	// HeaderNames lists the extra request headers, without their values.
	HeaderNames []string `json:"headerNames,omitempty"`
	SignedIn    bool     `json:"storageState,omitempty"`
	// Brief is true when the screens were read with none of the other standard interactions.
	Brief bool `json:"brief,omitempty"`
	// Borrowed is true when someone else drove the page. With Brief, the capture is of one moment.
	Borrowed bool `json:"borrowed,omitempty"`
	// Story is true when the page is one story of a Storybook: a component, and no whole page.
	Story bool `json:"story,omitempty"`
	// Injected is true when a stylesheet or script of the caller's was added to the page.
	Injected bool `json:"injected,omitempty"`
}

// Costs is what recording took.
type Costs struct {
	WallMS   float64 `json:"wallMs"`
	PageMS   float64 `json:"pageMs"`
	LoadMS   float64 `json:"loadMs"`
	Elements int     `json:"elements"`
}

// FileInfo lets a reader notice a truncated or altered table.
type FileInfo struct {
	Bytes  int64  `json:"bytes"`
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
}

// Evidence is a kind of observation.
type Evidence string

// The kinds of evidence.
const (
	EvidenceSnapshots   Evidence = "snapshots"
	EvidenceNodes       Evidence = "nodes"
	EvidenceStyles      Evidence = "styles"
	EvidenceRules       Evidence = "rules"
	EvidenceBoxes       Evidence = "boxes"
	EvidenceHits        Evidence = "hits"
	EvidenceResources   Evidence = "resources"
	EvidenceAssets      Evidence = "assets"
	EvidenceEvents      Evidence = "events"
	EvidenceActions     Evidence = "actions"
	EvidenceScreenshots Evidence = "screenshots"
)

// AllEvidence lists the kinds of evidence.
func AllEvidence() []Evidence {
	return []Evidence{
		EvidenceSnapshots, EvidenceNodes, EvidenceStyles, EvidenceRules, EvidenceBoxes, EvidenceHits,
		EvidenceResources, EvidenceAssets, EvidenceEvents, EvidenceActions, EvidenceScreenshots,
	}
}

// Status says how much of one kind of evidence a capture holds.
type Status string

// The statuses of evidence.
const (
	Complete    Status = "complete"
	Truncated   Status = "truncated"
	Failed      Status = "failed"
	Unsupported Status = "unsupported"
	Absent      Status = "absent"
)
