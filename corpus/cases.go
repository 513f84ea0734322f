// Package corpus holds the pages that pagereel is measured on: small labelled
// cases, the demo app, and real sites that it installs and serves.
package corpus

import (
	"embed"
	"io/fs"
)

//go:embed all:cases demo apps
var embedded embed.FS

// Cases returns the files of the labelled cases: pages under visual, apps under walk,
// reported bugs under pairs, and a cases.json in each. Which cases there are changes between releases.
func Cases() fs.FS { return folder("cases") }

// folder panics only on a broken build: the tests read every embedded file.
func folder(name string) fs.FS {
	files, err := fs.Sub(embedded, name)
	if err != nil {
		panic(err)
	}
	return files
}
