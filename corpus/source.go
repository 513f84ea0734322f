package corpus

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/recording/steps"
)

// Source is one site in a corpus file. It has exactly one of Folder, URL, Package and App.
type Source struct {
	// Name starts the page key of the site's labels.
	Name string `json:"name"`
	// Class is demo, app or public. False reports are counted and gated by class.
	Class string `json:"class"`
	// HeldOut says that no check was developed or tuned on the site. The bench reports such sites apart.
	HeldOut bool `json:"heldOut,omitempty"`

	Folder string `json:"folder,omitempty"`
	URL    string `json:"url,omitempty"`
	// App names one of the live apps that Open can install, seed and start.
	App string `json:"app,omitempty"`

	// Registry is npm or debian.
	Registry string `json:"registry,omitempty"`
	Package  string `json:"package,omitempty"`
	Version  string `json:"version,omitempty"`
	// Needs are further packages to unpack: Debian's into the same tree, npm's under node_modules.
	Needs []string `json:"needs,omitempty"`

	// Root is the folder that is served, inside the package or Folder.
	Root string `json:"root,omitempty"`
	// Pages are the paths to scan, relative to the site's root.
	Pages []string `json:"pages"`
	// Walk is the path to start a walk from, or "" for no walk.
	Walk string `json:"walk,omitempty"`
	// SPA answers a page request that has no file with index.html.
	SPA  bool  `json:"spa,omitempty"`
	Wrap *Wrap `json:"wrap,omitempty"`
	// SignIn is performed once, and its session used for every page. Headers go with every request to the site.
	SignIn  *SignIn           `json:"signIn,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`

	Licence string `json:"licence,omitempty"`
	Stack   string `json:"stack,omitempty"`
	Notes   string `json:"notes,omitempty"`
}

// Wrap is markup that is served around each of a source's HTML files, where those are fragments.
type Wrap struct {
	Before string `json:"before"`
	After  string `json:"after"`
}

// SignIn is how a session is had: the steps of a steps file, on a page of the site.
type SignIn struct {
	Page  string       `json:"page"`
	Steps []steps.Step `json:"steps"`
}

//go:embed sources.json
var builtInSources []byte

// Default returns the real sites that pagereel's own figures are measured on.
func Default() (sources []Source) {
	if err := textfile.DecodeJSON("sources.json", builtInSources, &sources); err != nil {
		panic(err)
	}
	return sources
}

// Load reads a corpus file: a JSON array of sources. Folders in it are relative to the file.
func Load(file string) ([]Source, error) {
	var sources []Source
	if err := textfile.JSON(file, &sources); err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%s: lists no source", file)
	}
	for i := range sources {
		source := &sources[i]
		source.Class = strings.ToLower(strings.TrimSpace(source.Class))
		source.Registry = strings.ToLower(strings.TrimSpace(source.Registry))
		if err := source.validate(); err != nil {
			return nil, fmt.Errorf("%s: source %d (%q): %w", file, i+1, source.Name, err)
		}
		if slices.ContainsFunc(sources[:i], func(s Source) bool { return s.Name == source.Name }) {
			return nil, fmt.Errorf("%s: two sources are named %q", file, source.Name)
		}
		if source.Folder != "" && !filepath.IsAbs(source.Folder) {
			source.Folder = filepath.Join(filepath.Dir(file), source.Folder)
		}
	}
	return sources, nil
}

var (
	classes = []string{"demo", "app", "public"}

	// A package is only ever a name on its registry: never a flag, path, URL or range.
	packageName  = regexp.MustCompile(`^(@[a-z0-9][\w.-]*/)?[A-Za-z0-9][\w.+-]*([@=][0-9][\w.+~:-]*)?$`)
	exactVersion = regexp.MustCompile(`^[0-9][\w.+~:-]*$`)
)

// Static reports whether the site is files that pagereel serves, with no back end whose data could change.
func (s Source) Static() bool { return s.URL == "" && s.App == "" }

func (s Source) validate() error {
	switch {
	case s.Name == "" || strings.ContainsAny(s.Name, `/\`):
		return errors.New(`it needs a "name" with no slash in it`)
	case !slices.Contains(classes, s.Class):
		return fmt.Errorf("class %q is unknown; %s", s.Class, suggest.Hint(s.Class, classes))
	case len(slices.DeleteFunc([]string{s.Folder, s.URL, s.Package, s.App}, func(v string) bool { return v == "" })) != 1:
		return errors.New(`it needs exactly one of "folder", "url", "package" and "app"`)
	case len(s.Pages) == 0 && s.Walk == "":
		return errors.New(`it needs "pages" to scan or a "walk" entry page`)
	case !fs.ValidPath(path.Clean(s.Root)):
		return fmt.Errorf("root %q must be a relative path that stays inside the source", s.Root)
	case s.Package == "" && (s.Registry != "" || s.Version != "" || len(s.Needs) > 0):
		return errors.New(`"registry", "version" and "needs" go with "package"`)
	case s.App != "" && !slices.Contains(appNames(), s.App):
		return fmt.Errorf("app %q is unknown; %s", s.App, suggest.Hint(s.App, appNames()))
	case !s.Static() && (s.SPA || s.Wrap != nil || s.Root != ""):
		return errors.New(`"root", "spa" and "wrap" do not apply to a "url" or an "app", which pagereel does not serve`)
	}
	if s.SignIn != nil {
		if err := steps.Validate(s.SignIn.Steps); err != nil {
			return fmt.Errorf("signIn: %w", err)
		}
	}
	for _, page := range append([]string{s.Walk}, s.Pages...) {
		if strings.HasPrefix(page, "http://") || strings.HasPrefix(page, "https://") {
			return fmt.Errorf("page %q must be a path within the site, not a URL", page)
		}
	}
	switch {
	case s.URL != "":
		return s.validateURL()
	case s.Package != "":
		return s.validatePackage()
	}
	return nil
}

func (s Source) validateURL() error {
	if u, err := url.Parse(s.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("url %q must start with http:// or https://", s.URL)
	}
	return nil
}

func (s Source) validatePackage() error {
	if registries := []string{"npm", "debian"}; !slices.Contains(registries, s.Registry) {
		return fmt.Errorf("registry %q is unknown; %s", s.Registry, suggest.Hint(s.Registry, registries))
	}
	if !exactVersion.MatchString(s.Version) {
		return fmt.Errorf("version %q must be exact, such as 1.2.3, so that labels stay true", s.Version)
	}
	for _, name := range append([]string{s.Package}, s.Needs...) {
		if !packageName.MatchString(name) {
			return fmt.Errorf("%q is not a package name", name)
		}
	}
	return nil
}
