package bench

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/pagereel/pagereel/internal/base/safetext"
)

// The group of the last two is where the next section begins. A page that lacks the section gets it where a whole bench puts it.
var (
	verdictLine         = regexp.MustCompile(`(?m)^\*\*.*\*\*$`)
	changesSection      = regexp.MustCompile(`(?ms)^## Changes\n.*?(^## |\z)`)
	sectionAfterChanges = regexp.MustCompile(`(?m)^(## )Abstention\n`)
)

// refresh returns the saved page and JSON with their changes part replaced by r, which has only that part.
// Where no page with other parts is saved, it returns r's own.
func (r *Results) refresh(pagePath, documentPath string) (page []byte, document any, err error) {
	page, _ = os.ReadFile(pagePath)
	at := changesSection.FindSubmatchIndex(page)
	if at == nil {
		at = sectionAfterChanges.FindSubmatchIndex(page)
	}
	if at == nil || at[2] == len(page) {
		return r.page, r, nil
	}
	page = slices.Concat(page[:at[0]], changesSection.Find(r.page), []byte("\n"), page[at[2]:])
	document, verdict, err := r.refreshDocument(documentPath)
	if err != nil {
		return nil, nil, fmt.Errorf("%s has other parts, which are kept only with their JSON: %w", pagePath, err)
	}
	if line := verdictLine.FindIndex(page); line != nil {
		page = slices.Concat(page[:line[0]], []byte("**"+safetext.Markdown(verdict)+"**"), page[line[1]:])
	}
	return page, document, nil
}

// refreshDocument puts r under the key "changes", and gives the verdict on all gates. It keeps
// the other keys as they are, since another version may have written them.
func (r *Results) refreshDocument(path string) (document map[string]json.RawMessage, verdict string, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, "", err
	}
	var saved struct {
		Problems []string
		Metrics  map[string]json.RawMessage
	}
	var whole Results
	var rows []json.RawMessage
	err = errors.Join(json.Unmarshal(text, &document), json.Unmarshal(text, &saved))
	if err = errors.Join(err, json.Unmarshal(saved.Metrics[gatesView], &rows), json.Unmarshal(saved.Metrics[gatesView], &whole.gates)); err != nil {
		return nil, "", fmt.Errorf("%s: %w", path, err)
	}
	for i, gate := range slices.Backward(whole.gates) {
		if gate.isOfChanges() {
			rows = slices.Delete(rows, i, i+1)
		}
	}
	whole.gates, whole.Problems = append(slices.DeleteFunc(whole.gates, gateVerdict.isOfChanges), r.gates...), append(saved.Problems, r.Problems...)
	whole.judge()
	delete(saved.Metrics, changesView)
	saved.Metrics[gatesView], err = json.Marshal(rows)
	for key, value := range map[string]any{"ok": whole.OK, "verdict": whole.Verdict, "metrics": saved.Metrics, "changes": r} {
		if err == nil {
			document[key], err = json.Marshal(value)
		}
	}
	return document, whole.Verdict, err
}
