package targets

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/words"
	"github.com/pagereel/pagereel/internal/web/address"
)

const (
	storyIndex = "index.json"
	storyFrame = "iframe.html"
	// A story with this tag is left out.
	skipTag = "no-pagereel"
)

type story struct {
	Type, Title, Name string
	Tags              []string
}

// StorySuffix follows a Storybook's name in that of one of its stories.
func StorySuffix(id string) string { return " › " + id }

// IsStorybook reports whether dir is a folder that a Storybook was built into.
func IsStorybook(dir string) bool {
	_, noIndex := os.Stat(filepath.Join(dir, storyIndex))
	_, noFrame := os.Stat(filepath.Join(dir, storyFrame))
	return noIndex == nil && noFrame == nil
}

// Stories returns the stories that fit the patterns, in order of id. The Storybook is named by its address, or by the folder that it was built into.
func (r *Resolver) Stories(ctx context.Context, name string, globs []string, headers map[string]string) ([]Target, error) {
	frame, text, err := r.storybook(ctx, name, headers)
	if err != nil {
		return nil, fmt.Errorf("--storybook %s: %w", name, err)
	}
	var index struct{ Entries map[string]story }
	if err := json.Unmarshal(text, &index); err != nil || index.Entries == nil {
		return nil, fmt.Errorf("--storybook %s: its %s is not the index of a Storybook, version 7 or later", name, storyIndex)
	}
	maps.DeleteFunc(index.Entries, func(_ string, s story) bool { return s.Type == "docs" || slices.Contains(s.Tags, skipTag) })
	ids, chosen := slices.Sorted(maps.Keys(index.Entries)), chooser(globs)
	var stories []Target
	for _, id := range ids {
		if s := index.Entries[id]; chosen(id, s.Title, s.Title+"/"+s.Name) {
			frame.RawQuery = url.Values{"id": {id}, "viewMode": {"story"}}.Encode()
			stories = append(stories, Target{Name: name + StorySuffix(id), URL: frame.String(), Key: address.StoryKey + id})
		}
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("--storybook %s has no story", name)
	} else if len(stories) == 0 {
		return nil, fmt.Errorf("--story %s fits none of the stories, whose ids are %s", strings.Join(globs, ", "), words.Clip(strings.Join(ids, ", "), 300))
	}
	return stories, nil
}

// storybook returns the address of the page that shows one story, and the text of the index.
func (r *Resolver) storybook(ctx context.Context, name string, headers map[string]string) (frame *url.URL, index []byte, err error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		if index, err = os.ReadFile(filepath.Join(name, storyIndex)); err != nil {
			return nil, nil, fmt.Errorf("name the folder that `storybook build` wrote: %w", err)
		}
		page, err := r.file(name, filepath.Join(name, storyFrame))
		if err == nil {
			frame, err = url.Parse(page.URL)
		}
		return frame, index, err
	}
	written, err := URL(name)
	if err != nil {
		return nil, nil, err
	}
	// People paste the address of a story.
	base, _ := url.Parse(written)
	if base.RawQuery, base.Fragment = "", ""; isHTML(base.Path) || path.Base(base.Path) == storyIndex {
		base.Path = path.Dir(base.Path)
	}
	if index, err = fetch(ctx, base.JoinPath(storyIndex), headers); err != nil {
		return nil, nil, fmt.Errorf("reading its %s: %w", storyIndex, err)
	}
	return base.JoinPath(storyFrame), index, nil
}

// chooser takes what has a name that fits one of the globs, or all if there are none, but nothing that fits one with a leading "!".
func chooser(globs []string) func(names ...string) bool {
	var wanted, unwanted []string
	for _, glob := range globs {
		if rest, negated := strings.CutPrefix(strings.ToLower(glob), "!"); negated {
			unwanted = append(unwanted, rest)
		} else {
			wanted = append(wanted, rest)
		}
	}
	include, exclude := patterns(wanted), patterns(unwanted)
	return func(names ...string) bool {
		fits := func(pattern *regexp.Regexp) bool {
			return slices.ContainsFunc(names, func(name string) bool { return pattern.MatchString(strings.ToLower(name)) })
		}
		return (len(include) == 0 || slices.ContainsFunc(include, fits)) && !slices.ContainsFunc(exclude, fits)
	}
}
