package replay

import "github.com/pagereel/pagereel/internal/format"

// The rows of a capture. docs/format.md describes each field. An absent
// integer is None and an absent float is NaN.
type (
	// Manifest says what a capture is, how it was made and what it holds.
	Manifest = format.Manifest
	// Profile is the device and colour scheme that a page was loaded in.
	Profile = format.Profile
	// RecordOptions are the recorder's settings that bear on what a capture shows.
	RecordOptions = format.Options
	// Costs is what recording took.
	Costs = format.Costs
	// FileInfo is the size and checksum of one of a capture's tables.
	FileInfo = format.FileInfo
	// Span is the run of snapshots, from First to Last, through which a row held.
	Span = format.Span
	// Moment is the page-wide part of a snapshot: when, why, scroll and viewport.
	Moment = format.Snapshot
	// Box is the geometry of a node.
	Box = format.Box
	// Hit is what the browser found under one point.
	Hit = format.Hit
	// Image is the state of an img element.
	Image = format.Image
	// Font is the state of a font face.
	Font = format.Font
	// Media is the state of a video or audio element.
	Media = format.Media
	// Animation is a running animation.
	Animation = format.Animation
	// Link is the state of a stylesheet link.
	Link = format.Link
	// Sheet is a stylesheet.
	Sheet = format.Sheet
	// SheetUse says that a snapshot had a stylesheet.
	SheetUse = format.SheetUse
	// Rule is a CSS rule.
	Rule = format.Rule
	// RuleMatch lists the elements that a rule matched.
	RuleMatch = format.RuleMatch
	// Resource is a network request.
	Resource = format.Resource
	// Event is something that the page did.
	Event = format.Event
	// Action is something that the recorder did, or chose not to do.
	Action = format.Action
	// Screenshot is a picture of the viewport.
	Screenshot = format.Screenshot
	// Evidence is a kind of observation.
	Evidence = format.Evidence
	// Status says how much of one kind of evidence a capture holds.
	Status = format.Status
)

// None is an absent id or integer.
const None = format.None

// The values of Manifest.Kind.
const (
	KindScan = format.KindScan
	KindWalk = format.KindWalk
)

// The kinds of evidence.
const (
	Snapshots   = format.EvidenceSnapshots
	Nodes       = format.EvidenceNodes
	Styles      = format.EvidenceStyles
	Rules       = format.EvidenceRules
	Boxes       = format.EvidenceBoxes
	Hits        = format.EvidenceHits
	Resources   = format.EvidenceResources
	Assets      = format.EvidenceAssets
	Events      = format.EvidenceEvents
	Actions     = format.EvidenceActions
	Screenshots = format.EvidenceScreenshots
)

// The statuses of evidence.
const (
	Complete    = format.Complete
	Truncated   = format.Truncated
	Failed      = format.Failed
	Unsupported = format.Unsupported
	Absent      = format.Absent
)

// The values of Snapshot.Reason.
const (
	ReasonSettled = format.ReasonSettled
	ReasonReread  = format.ReasonReread
	ReasonStep    = format.ReasonStep
	ReasonHover   = format.ReasonHover
	ReasonFocus   = format.ReasonFocus
	ReasonAnchor  = format.ReasonAnchor
	ReasonClick   = format.ReasonClick
	ReasonWheel   = format.ReasonWheel
	ReasonScroll  = format.ReasonScroll
	ReasonEnd     = format.ReasonEnd
)

// The values of Snapshot.Read.
const (
	ReadFull      = format.ReadFull
	ReadPartial   = format.ReadPartial
	ReadUnchanged = format.ReadUnchanged
)

// The values of Hit.Purpose.
const (
	HitText    = format.HitText
	HitControl = format.HitControl
	HitDialog  = format.HitDialog
	HitTarget  = format.HitTarget
	HitGrid    = format.HitGrid
)

// The values of Resource.Tool.
const (
	ToolBlocked  = format.ToolBlocked
	ToolInjected = format.ToolInjected
)
