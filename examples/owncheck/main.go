// Command owncheck replays stored captures with a check of its own beside the
// built-in ones. It needs no browser and no cgo.
//
//	go run . CAPTURE_FOLDER...
package main

import (
	"fmt"
	"log"
	"os"

	"github.com/pagereel/pagereel/analyze"
	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/replay"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: owncheck CAPTURE_FOLDER...")
	}
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string) error {
	builtIn, err := checks.Select()
	if err != nil {
		return err
	}
	analyzer, err := analyze.New(append(builtIn, imageBlurry), analyze.Config{})
	if err != nil {
		return err
	}
	for _, folder := range folders {
		capture, err := replay.Open(folder)
		if err != nil {
			return err
		}
		result, err := analyzer.Run(capture)
		if err != nil {
			return err
		}
		for _, f := range result.Findings {
			fmt.Printf("%s %q: %q\n", f.Kind, f.Selector, f.Message)
		}
	}
	return nil
}
