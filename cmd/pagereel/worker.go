package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pagereel/pagereel/capture"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/fleet"
	"github.com/pagereel/pagereel/internal/jobs/pipeline"
	"github.com/urfave/cli/v2"
)

func fleetCommands() []*cli.Command {
	return []*cli.Command{{
		Name: "worker", Usage: "record and judge pages for other machines, from a NATS queue",
		Description: `It takes the jobs of scan, capture, replay, fix and bench with the same --nats. Its browser
reaches only the origins that it is given; with none it starts no browser and only replays.
An interrupt lets it finish the pages that it holds.

   pagereel worker --nats nats://queue:4222 --allow-origin https://example.com,https://cdn.example.com
   pagereel worker --nats tls://queue:4222 --nats-creds worker.creds --allow-origin https://example.com`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "allow-origin", Usage: "visit only these `ORIGINS`, such as https://example.com or http://127.0.0.1:*"},
			jobsFlag(),
		}, fleetFlags()),
		Action: runWorker,
	}}
}

func runWorker(c *cli.Context) error {
	if c.String("nats") == "" || c.NArg() > 0 {
		return errors.New("a worker takes --nats URL and no arguments")
	}
	origins, err := fleet.ParseOrigins(cliargs.List(c.StringSlice("allow-origin")))
	if err != nil {
		return err
	}
	queue, release, err := queueOf(c)
	if err != nil {
		return err
	}
	defer release()
	worker := fleet.Worker{Origins: origins, Jobs: c.Int("jobs")}
	if len(origins) > 0 {
		browser, err := capture.Launch()
		if err != nil {
			return err
		}
		defer browser.Close()
		worker.Record = browser.Record
	}
	return queue.Work(c.Context, worker)
}

func fleetFlags() []cli.Flag {
	const category = "Fleet:"
	return []cli.Flag{
		&cli.StringFlag{Name: "nats", Category: category, EnvVars: []string{"PAGEREEL_NATS"}, Usage: "share the work through the NATS server at `URL`"},
		&cli.StringFlag{Name: "nats-queue", Category: category, Value: fleet.DefaultQueue, Usage: "use the queue `NAME`"},
		&cli.StringFlag{Name: "nats-creds", Category: category, TakesFile: true, Usage: "sign in to NATS with the credentials `FILE`"},
		&cli.StringFlag{Name: "nats-ca", Category: category, TakesFile: true, Usage: "use TLS, and trust the authorities in `FILE`"},
		&cli.StringFlag{Name: "nats-cert", Category: category, TakesFile: true, Usage: "show the server the certificate in `FILE`"},
		&cli.StringFlag{Name: "nats-key", Category: category, TakesFile: true, Usage: "read that certificate's key from `FILE`"},
	}
}

// queueOf returns no queue when the work stays on this machine.
func queueOf(c *cli.Context) (queue *fleet.Queue, release func(), err error) {
	if c.String("nats") == "" {
		return nil, func() {}, nil
	}
	if c.String("cdp") != "" {
		return nil, nil, errors.New("--cdp names a browser for this machine, and --nats uses the workers' own; give one of them")
	}
	queue, err = fleet.Connect(c.Context, fleet.Options{
		URL: c.String("nats"), Queue: c.String("nats-queue"), Log: c.App.ErrWriter,
		Credentials: c.String("nats-creds"), CA: c.String("nats-ca"), Cert: c.String("nats-cert"), Key: c.String("nats-key"),
	})
	if err != nil {
		return nil, nil, err
	}
	return queue, queue.Close, nil
}

func useFleet(c *cli.Context, batch *pipeline.Batch) (release func(), err error) {
	queue, release, err := queueOf(c)
	if queue != nil {
		batch.Remote, batch.Jobs = queue.Record, cmp.Or(batch.Jobs, fleet.DefaultInFlight)
	}
	return release, err
}

func useFleetForReplay(c *cli.Context, judging *pipeline.Judging) (release func(), err error) {
	if c.String("nats") != "" && len(judging.Extra) > 0 {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: workers do not have the checks from your files, so this replay runs here")
	}
	queue, release, err := queueOf(c)
	if queue != nil {
		judging.Remote, judging.Jobs = queue.Judge, cmp.Or(judging.Jobs, fleet.DefaultInFlight)
	}
	return release, err
}
