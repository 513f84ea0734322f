package queries

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/pagereel/pagereel/internal/format"
	"github.com/pagereel/pagereel/labels"
	"github.com/pagereel/pagereel/queries/internal/cache"
)

var captureID = format.Column{Name: "capture_id", Type: format.String, Doc: "The capture."}

// evidenceTables hold the Arrow files of every capture.
func evidenceTables() []*table {
	return []*table{
		evidence("snapshots", format.Snapshots),
		evidence("node_versions", format.Nodes),
		evidence("_styles", format.Styles),
		evidence("_style_values", format.StyleValues),
		evidence("box_versions", format.Boxes),
		evidence("hits", format.Hits),
		evidence("sheets", format.Sheets),
		evidence("rules", format.Rules),
		evidence("sheet_uses", format.SheetUses),
		evidence("rule_matches", format.RuleMatches),
		evidence("image_versions", format.Images),
		evidence("font_versions", format.Fonts),
		evidence("media_versions", format.MediaStates),
		evidence("animation_versions", format.Animations),
		evidence("link_versions", format.Links),
		evidence("resources", format.Resources),
		evidence("events", format.Events),
		evidence("actions", format.Actions),
		evidence("screenshots", format.Screenshots),
	}
}

func evidence[R any](name string, stored format.Table[R]) *table {
	return fromCapture(name, stored.Doc, func(capture *format.Reader) ([]R, error) { return format.Read(capture, stored) })
}

// fromCapture declares a table with some rows for each capture.
func fromCapture[R any](name, doc string, read func(*format.Reader) ([]R, error)) *table {
	t := newTable[R](name, doc)
	t.columns = slices.Insert(t.columns, 0, captureID)
	t.units = func(r *run) ([]cache.Unit, error) {
		return r.eachCapture("", func(capture *format.Reader) (cache.Rows, error) {
			rows, err := read(capture)
			return rowsOf(rows, capture.Manifest.ID), err
		})
	}
	return t
}

type propertyRow struct {
	Position int32  `col:"position" doc:"Index in value_ids, from 1."`
	Property string `col:"property" doc:"A CSS property, such as background-color."`
}

func properties(capture *format.Reader) (rows []propertyRow, _ error) {
	for i, property := range capture.Manifest.StyleProperties {
		rows = append(rows, propertyRow{int32(i + 1), property})
	}
	return rows, nil
}

type evidenceRow struct {
	Evidence string `col:"evidence" doc:"A kind of observation, such as nodes or hits."`
	Status   string `col:"status" doc:"complete, truncated, failed, unsupported or absent."`
	Note     string `col:"note" doc:"Why it is not complete."`
}

func evidenceStatuses(capture *format.Reader) (rows []evidenceRow, _ error) {
	for _, kind := range format.AllEvidence() {
		status := cmp.Or(capture.Manifest.Evidence[kind], format.Absent)
		rows = append(rows, evidenceRow{string(kind), string(status), capture.Manifest.Notes[kind]})
	}
	return rows, nil
}

type captureRow struct {
	ID          string   `col:"capture_id" doc:"The capture."`
	Run         string   `col:"run_id" doc:"The run."`
	Command     string   `col:"command" doc:"scan or walk."`
	URL         string   `col:"url" doc:"The address that was opened."`
	Page        string   `col:"page" doc:"The page's key in label files, which has no scheme or port."`
	Profile     string   `col:"profile" doc:"Device and colour scheme."`
	Target      string   `col:"target" doc:"What the user named."`
	StartedAt   string   `col:"started_at" doc:"When recording began, in UTC."`
	NotMeasured string   `col:"not_measured" doc:"Why the page could not be recorded; null when it was."`
	Width       int32    `col:"viewport_width_px" doc:"The profile's width."`
	Height      int32    `col:"viewport_height_px" doc:"The profile's height."`
	Mobile      bool     `col:"mobile" doc:"A phone was emulated."`
	Dark        bool     `col:"dark" doc:"The dark colour scheme was asked for."`
	DarkDesign  bool     `col:"dark_design" doc:"The page has a dark design."`
	Isolated    bool     `col:"isolated" doc:"The browser could reach only the page's origin."`
	Throttle    float64  `col:"cpu_throttle" doc:"How many times the CPU was slowed; 1 when it was not."`
	Elements    int32    `col:"element_count" doc:"Elements on the page."`
	WallMS      float64  `col:"wall_ms" doc:"Real time that recording took."`
	PageMS      float64  `col:"page_ms" doc:"Time that passed on the page's clock."`
	LoadMS      float64  `col:"load_ms" doc:"Real time until the page had loaded."`
	Bytes       float64  `col:"size_bytes" doc:"Size of the capture's tables."`
	Browser     string   `col:"browser_version" doc:"The browser."`
	Tool        string   `col:"tool_version" doc:"The version of pagereel."`
	Folder      string   `col:"folder" doc:"The capture's folder, inside its store; the whole path of one that is in none."`
	Source      string   `col:"source" doc:"In a bench run, the corpus source."`
	Class       string   `col:"class" doc:"In a bench run, the source's class: case, pair, demo, app or public."`
	HeldOut     bool     `col:"held_out" doc:"In a bench run, no check was developed on the page."`
	Role        string   `col:"role" doc:"In a bench run: case, unmodified, planted or throttled; earlier, later or changed for expectations; searched or banded for widths; original or mutant for changes; correct or reported for reported bugs."`
	Allow       []string `col:"allowed_kinds" doc:"In a bench run, kinds of finding that the page's known faults may also cause."`
}

func capturesTable() *table {
	t := newTable[captureRow]("_captures", "")
	t.units = func(r *run) ([]cache.Unit, error) {
		return r.eachCapture(r.stamp(), func(capture *format.Reader) (cache.Rows, error) {
			subjects, err := r.subjects()
			m := capture.Manifest
			subject := subjects[m.ID]
			row := captureRow{
				ID: m.ID, Run: r.ID, Command: m.Kind, URL: m.URL, Page: labels.PageKey(subject.Source, m.URL), Profile: m.Profile.Name,
				Target: m.Target, StartedAt: timestamp(m.StartedAt), NotMeasured: m.NotMeasured,
				Width: int32(m.Profile.Width), Height: int32(m.Profile.Height), Mobile: m.Profile.Mobile, Dark: m.Profile.Dark,
				DarkDesign: m.DarkDesign, Isolated: m.Options.Isolate, Throttle: max(1, m.Options.CPUThrottle),
				Elements: int32(m.Costs.Elements), WallMS: m.Costs.WallMS, PageMS: m.Costs.PageMS, LoadMS: m.Costs.LoadMS,
				Browser: m.Browser, Tool: m.Tool, Folder: r.folder(capture.Name),
				Source: subject.Source, Class: subject.Class, HeldOut: subject.HeldOut, Role: subject.Role, Allow: subject.Allow,
			}
			for file := range maps.Values(m.Files) {
				row.Bytes += float64(file.Bytes)
			}
			return rowsOf([]captureRow{row}), err
		})
	}
	return t
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05.000") }
