// Package chrome finds and starts a Chromium browser and opens sessions in it.
package chrome

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// EnvBrowser is the environment variable that names the browser.
const EnvBrowser = "PAGEREEL_BROWSER"

var headlessShells = []string{"chromium-headless-shell", "chrome-headless-shell", "headless_shell"}

func fullBrowsers() []string {
	return []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
		filepath.Join(os.Getenv("ProgramFiles"), `Google\Chrome\Application\chrome.exe`),
		filepath.Join(os.Getenv("LocalAppData"), `Google\Chrome\Application\chrome.exe`),
		filepath.Join(os.Getenv("ProgramFiles(x86)"), `Microsoft\Edge\Application\msedge.exe`),
	}
}

// Find returns the browsers to try. The headless shell starts and loads faster,
// so it comes first unless a window is needed.
func Find(window bool) ([]string, error) {
	if name := os.Getenv(EnvBrowser); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return nil, fmt.Errorf("no browser at %s, which %s names: %w", name, EnvBrowser, errors.Unwrap(err))
		}
		return []string{path}, nil
	}
	candidates := fullBrowsers()
	if !window {
		candidates = slices.Concat(headlessShells, candidates)
	}
	var paths []string
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no browser found: install Chromium, Chrome or Edge (on Debian, `apt-get install chromium-headless-shell`), or name one in %s", EnvBrowser)
	}
	return paths, nil
}
