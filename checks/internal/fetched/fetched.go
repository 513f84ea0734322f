// Package fetched says what became of a request for an asset.
package fetched

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/internal/web/address"
	"github.com/pagereel/pagereel/replay"
)

// Reasons to abstain on a failed asset.
const (
	ToolBlocked = "tool-blocked"
	ThirdParty  = "third-party"
)

// ByTool reports whether the recorder itself blocked or broke the request.
func ByTool(r *replay.Resource) bool { return r != nil && r.Tool != "" }

// KeptOut reports whether the recorder blocked a request that the page's content may depend on.
func KeptOut(r replay.Resource) bool { return r.Tool != "" && !address.IsBystander(r.URL) }

// ScriptKeptOut reports whether the recorder blocked such a script.
func ScriptKeptOut(p *analyze.Pass) bool {
	return slices.ContainsFunc(p.Requests(), func(r replay.Resource) bool { return r.Type == "script" && KeptOut(r) })
}

// Refused reports whether the server answered with an error status.
func Refused(r *replay.Resource) bool { return r != nil && r.Status >= 400 }

// Failure says why a request brought no asset; "" when it did, or is not over.
// An HTML answer counts, since that is how a catch-all route answers for a missing file.
func Failure(r *replay.Resource) string {
	switch {
	case r == nil:
		return ""
	case Refused(r):
		return fmt.Sprintf("HTTP %d", r.Status)
	case r.BlockedReason != "":
		return "blocked by the browser: " + r.BlockedReason
	case r.MIME == "text/html" && r.Status == 200:
		return "HTTP 200 with an HTML page"
	case r.Failure != "" && !r.Canceled:
		return r.Failure
	}
	return ""
}

// Excuse returns why a failed asset is not the page's fault, or "". Another
// site that does not answer may only be out of this machine's reach.
func Excuse(r *replay.Resource, address, page string) string {
	switch {
	case ByTool(r):
		return ToolBlocked
	case !analyze.SameSite(address, page) && !Refused(r):
		return ThirdParty
	}
	return ""
}

// Path shortens an address to its path, which outlives a change of host or port.
func Path(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Opaque != "" {
		scheme, _, _ := strings.Cut(address, ":")
		return "a " + scheme + ": URL"
	}
	return u.Path
}

// Brief cuts an address that holds its own data.
func Brief(address string) string {
	if strings.HasPrefix(address, "data:") {
		address, _, _ = strings.Cut(address, ",")
	}
	return address
}

// Resolve returns the absolute form of an address written in the file at base.
func Resolve(base, reference string) string {
	from, err := url.Parse(base)
	if err != nil {
		return reference
	}
	resolved, err := from.Parse(reference)
	if err != nil {
		return reference
	}
	return resolved.String()
}

// UnreadableSheet reports whether a stylesheet loaded and applies to s, but its rules could not be recorded.
func UnreadableSheet(p *analyze.Pass, s *replay.Snapshot) bool {
	cascade := p.Cascade(s)
	return slices.ContainsFunc(cascade.Uses, func(use replay.SheetUse) bool {
		sheet := cascade.Sheets[use.Sheet]
		request := p.Response(sheet.URL)
		return use.Active && !sheet.Readable && request != nil && request.Status == 200
	})
}
