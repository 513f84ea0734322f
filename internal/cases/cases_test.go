package cases

import (
	"bytes"
	"io/fs"
	"testing"
)

func TestCasesAgreeWithTheirFiles(t *testing.T) {
	for _, c := range AllVisual() {
		page, err := fs.ReadFile(VisualFiles(), c.Page())
		if err != nil {
			t.Error(err)
		}
		for _, fault := range c.Expect {
			if !bytes.Contains(page, []byte(fault.Element)) {
				t.Errorf("%s has no element %s", c.ID, fault.Element)
			}
		}
	}
	for _, c := range AllWalks() {
		for _, app := range []fs.FS{c.Files(), c.After()} {
			if _, err := fs.Stat(app, "index.html"); err != nil {
				t.Errorf("%s: %v", c.ID, err)
			}
		}
	}
}

func TestPairsAreWhole(t *testing.T) {
	for _, pair := range AllPairs() {
		if problem := pair.problem(); problem != "" {
			t.Errorf("%s: %s", pair.ID, problem)
		}
	}
}
