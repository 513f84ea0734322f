package tab

import (
	"encoding/json"
	"strings"

	"github.com/pagereel/pagereel/capture/internal/probe"
	"github.com/pagereel/pagereel/internal/recording/scrub"
)

// hearTyping takes what a borrowed page's driver has typed so far. Only a field's
// finished value may be a secret: its first letters would match half the page.
func (t *Tab) hearTyping(payload string) {
	var now probe.Field
	if json.Unmarshal([]byte(payload), &now) != nil {
		return
	}
	var earlier probe.Field
	t.change(func(s *liveState) { earlier, s.typing = s.typing, now })
	if edited := strings.HasPrefix(now.Value, earlier.Value) || strings.HasPrefix(earlier.Value, now.Value); earlier.About != now.About || !edited || now == earlier {
		t.learnField(earlier)
	}
}

// learnFields teaches the scrubber the secrets that a borrowed page's driver has entered, as a scan's own steps do.
func (t *Tab) learnFields(filled []probe.Field) {
	var last probe.Field
	t.change(func(s *liveState) { last, s.typing = s.typing, probe.Field{} })
	for _, field := range append([]probe.Field{last}, filled...) {
		t.learnField(field)
	}
}

func (t *Tab) learnField(field probe.Field) {
	if field.Value != "" && scrub.IsSecretInput(field.About, field.Value) {
		t.Scrubber.AddPassword(field.Value)
	}
}
