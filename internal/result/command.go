package result

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/extrachecks/expect"
	"github.com/pagereel/pagereel/internal/extrachecks/widths"
	"github.com/pagereel/pagereel/internal/recording/targets"
	"github.com/pagereel/pagereel/internal/walk"
	"github.com/pagereel/pagereel/internal/web/address"
)

// scanCommand is a POSIX shell command that records the page as it was
// recorded and runs one check. Secrets were never stored, so placeholders stand for them.
func (c collector) scanCommand(kind string, steps json.RawMessage) string {
	options := c.manifest.Options
	words := slices.Concat([]string{"pagereel", "scan"}, c.target(), c.finder(kind), c.access())
	if options.Borrowed {
		// Only its driver can bring the page to that state again.
		words = []string{"pagereel", "replay", c.Dir, "--checks", kind}
	}
	for _, name := range slices.Sorted(maps.Keys(c.config.Settings)) {
		if strings.HasPrefix(name, kind+".") {
			words = append(words, "--set", fmt.Sprint(name, "=", c.config.Settings[name]))
		}
	}
	if options.WaitFor != "" {
		words = append(words, "--wait-for", options.WaitFor)
	}
	if options.RealTime {
		words = append(words, "--real-time")
	}
	var script bytes.Buffer
	if json.Compact(&script, steps) != nil || script.String() == "null" || script.String() == "[]" {
		return shell(words...)
	}
	return shell("printf", "%s", unescapeMarkup.Replace(script.String())) + " | " + shell(append(words, "--steps", "/dev/stdin")...)
}

// unescapeMarkup undoes what encoding/json does for the sake of HTML. An escaped backslash starts no escape.
var unescapeMarkup = strings.NewReplacer(`\\`, `\\`, `\u003c`, "<", `\u003e`, ">", `\u0026`, "&")

// walkCommand is scanCommand for a broken control. As in a diff, --pre and --allow-dangerous are left for the user to give.
func (c collector) walkCommand(settings walk.Settings) string {
	words := slices.Concat([]string{"pagereel", "walk"}, c.target(), []string{"--out", "reproduced.json"}, c.access())
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				words = append(words, flag, value)
			}
		}
	}
	if settings.Profile != walk.Defaults().Profile {
		add("--profile", settings.Profile)
	}
	add("--steps", settings.StepsFile)
	add("--only", settings.Only)
	add("--allow-origin", settings.AllowOrigins...)
	add("--safe-requests", settings.SafeRequests...)
	add("--dangerous", settings.Dangerous...)
	if settings.RealTime {
		words = append(words, "--real-time")
	}
	if settings.FillForms {
		words = append(words, "--fill-forms")
	}
	// Filling forms turns writes on, unless told otherwise.
	if settings.FillForms && !settings.AllowWrites {
		words = append(words, "--no-allow-writes")
	} else if settings.AllowWrites && !settings.FillForms {
		words = append(words, "--allow-writes")
	}
	for _, field := range settings.Fields {
		words = append(words, "--field", field.Selector+"="+cmp.Or(field.Value, "VALUE"))
	}
	add("--fail-requests", settings.FailRequests...)
	return shell(words...)
}

// finder is the flags that bring out one kind of finding.
func (c collector) finder(kind string) []string {
	switch width := c.manifest.Profile.Width; kind {
	case widths.CutOff.Name:
		return []string{"--widths", fmt.Sprintf("%d:%d", width, width+1)}
	case expect.Kind:
		return []string{"--profile", c.Profile, "--expectations", "FILE"}
	}
	return []string{"--profile", c.Profile, "--checks", kind}
}

// target names the page. A file that was served from a folder above it needs that root again.
func (c collector) target() []string {
	if id, isStory := strings.CutPrefix(address.KeyOf(c.URL), address.StoryKey); isStory {
		return []string{"--storybook", strings.TrimSuffix(c.Target, targets.StorySuffix(id)), "--story", id}
	}
	if c.Target == "" || isURL(c.Target) {
		return []string{cmp.Or(c.Target, c.URL)}
	}
	if root := servedRoot(c.Target, c.URL); root != filepath.Dir(c.Target) {
		return []string{c.Target, "--root", root}
	}
	return []string{c.Target}
}

// servedRoot is the folder that was served, for a file to have had the address.
func servedRoot(file, address string) string {
	depth := 0
	if u, err := url.Parse(address); err == nil {
		depth = max(0, strings.Count(u.Path, "/")-1)
	}
	return filepath.Join(filepath.Dir(file), strings.Repeat("../", depth))
}

// access is the flags that decide what the browser can reach.
func (c collector) access() (words []string) {
	options := c.manifest.Options
	if options.Isolate {
		words = append(words, "--isolate")
	}
	if options.SignedIn {
		words = append(words, "--storage-state", "STATE_FILE")
	}
	for _, name := range options.HeaderNames {
		words = append(words, "--header", name+": VALUE")
	}
	return words
}

func isURL(target string) bool { return strings.Contains(target, "://") }

var plainWord = regexp.MustCompile(`^[\w%+,./:@-][\w%+,./:@=-]*$`)

func shell(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range quoted {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
