package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const small, large = 1000, 10_000

func growth(work string, sizes [2]cost) {
	describe := func(c cost) string { return fmt.Sprintf("%.0f ms, %.0f MB", c.wallMS, c.peakMB) }
	row(work, describe(sizes[1]), "at 1,000: "+describe(sizes[0]),
		fmt.Sprintf("%.1fx the time, %.1fx the memory", sizes[1].wallMS/sizes[0].wallMS, sizes[1].peakMB/sizes[0].peakMB))
}

// cardsPage has about that many elements. Changed, its cards have padding.
func cardsPage(elements int, changed bool) string {
	const card = `<article><h2>Berth %d</h2><p>Depth <b>4 m</b> at <i>low water</i></p><ul><li>Power</li><li>Water</li></ul><a href="?%[1]d">Details</a><button>Book</button></article>`
	padding := 0
	if changed {
		padding = 8
	}
	var page strings.Builder
	fmt.Fprintf(&page, `<!doctype html><meta charset="utf-8"><title>Berths</title><style>article { border: 1px solid #ccc; padding: %dpx } a:hover { color: #900 }</style>`, padding)
	for i := range elements / 10 {
		fmt.Fprintf(&page, card, i)
	}
	return page.String()
}

// record captures a generated page of about that many elements into a store of its own.
func (l *lab) record(elements int) (store string, c cost, err error) {
	store = fmt.Sprint("elements", elements)
	c, err = l.onPage(store, cardsPage(elements, false), "capture")
	return store, c, err
}

func (l *lab) growElements() (err error) {
	var recording, replaying [2]cost
	for i, elements := range []int{small, large} {
		var store string
		if store, recording[i], err = l.record(elements); err != nil {
			return err
		}
		if replaying[i], err = fastest(func() (cost, error) { return l.pagereel(store, "replay") }); err != nil {
			return err
		}
	}
	growth("`capture` of 10,000 elements (pagereel's own memory)", recording)
	growth("`replay` of 10,000 elements", replaying)
	return nil
}

// growCaptures fills a run with hard links to the capture of a 300-element page.
func (l *lab) growCaptures() error {
	store, _, err := l.record(300)
	if err != nil {
		return err
	}
	files, _ := filepath.Glob(filepath.Join(l.dir, store, "runs", "*", "captures", "*", "*"))
	var costs [2]cost
	made := 1
	for i, count := range []int{small, large} {
		for ; made < count; made++ {
			dir := fmt.Sprint(filepath.Dir(files[0]), "-", made)
			if err := os.Mkdir(dir, 0o755); err != nil {
				return err
			}
			for _, file := range files {
				if err := os.Link(file, filepath.Join(dir, filepath.Base(file))); err != nil {
					return err
				}
			}
		}
		if costs[i], err = l.pagereel(store, "replay"); err != nil {
			return err
		}
	}
	growth("`replay` of 10,000 captures", costs)
	return nil
}
