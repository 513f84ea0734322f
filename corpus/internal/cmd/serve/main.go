// Command serve installs the sources of a corpus and serves each on its own
// loopback port until interrupted. It prints one "source URL" line a page.
//
//	go run ./corpus/internal/cmd/serve [-corpus FILE] [SOURCE...]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"

	"github.com/pagereel/pagereel/corpus"
)

func main() {
	file := flag.String("corpus", "", "corpus `file` (default: the built-in sources)")
	flag.Parse()
	if err := run(*file, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run(file string, only []string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	sources := corpus.Default()
	if file != "" {
		if sources, err = corpus.Load(file); err != nil {
			return err
		}
	}
	served := 0
	for _, source := range sources {
		if len(only) > 0 && !slices.Contains(only, source.Name) {
			continue
		}
		site, err := corpus.Open(ctx, source, corpus.Options{Log: os.Stderr})
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			continue
		}
		served++
		for _, page := range source.Pages {
			fmt.Println(source.Name, site.PageURL(page))
		}
	}
	if served == 0 {
		return errors.New("no source to serve")
	}
	<-ctx.Done()
	return nil
}
