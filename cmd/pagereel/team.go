package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/checks"
	"github.com/pagereel/pagereel/internal/base/version"
	"github.com/pagereel/pagereel/internal/cli/completion"
	"github.com/pagereel/pagereel/internal/cli/config"
	"github.com/pagereel/pagereel/internal/cli/mcpserver"
	"github.com/pagereel/pagereel/internal/jobs/evidence"
	"github.com/pagereel/pagereel/queries"
)

func teamCommands() []*cli.Command {
	return []*cli.Command{reportCommand(), acceptCommand(), mcpCommand(), completionCommand()}
}

// extendApp lets pagereel.toml stand in for flags.
func extendApp(app *cli.App) {
	config.Attach(app.Commands, map[string][]string{
		// A project's defaults must not change what the bench measures or the demo shows.
		"bench": {config.AllKeys}, "demo": {config.AllKeys},
		// A walk's baseline is a graph, and it has one profile where a scan has a list. Steps are written for one command.
		"walk": {"profile", "steps"}, "diff": {"baseline", "profile", "steps"}, "show": {"baseline"}, "login": {"steps"}, "inspect": {"profile", "run", "limit"},
		// A list of pages names one deployment, and a comparison has two.
		"compare": {"urls", "sitemap"},
	})
}

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name: "mcp", Usage: "serve scan, compare, picture, replay, walk, diff and query to a coding agent, on stdio",
		Description: `Name it in your agent's list of MCP servers:

   {"mcpServers": {"pagereel": {"command": "pagereel", "args": ["mcp"]}}}`,
		Flags: []cli.Flag{
			storeFlag(),
			&cli.BoolFlag{Name: "allow-writes", DisableDefaultText: true, Usage: "let the agent ask for a walk's writes to be sent"},
		},
		Action: func(c *cli.Context) error {
			backend := mcpserver.Backend{
				Command:     mcpserver.Self("--store="+c.String("store"), "--config="+c.String("config")),
				AllowWrites: c.Bool("allow-writes"),
				Pictures:    func(id string) ([]evidence.Picture, error) { return evidence.Pictures(storeOf(c), id) },
				Query: func(ctx context.Context, sql string, limit int) (mcpserver.Table, error) {
					result, err := queries.ReadOnly(ctx, queries.Options{Stores: []string{c.String("store")}}, sql, limit)
					if err != nil {
						return mcpserver.Table{}, err
					}
					return mcpserver.Table{Columns: result.Columns, Rows: result.Rows, MoreRows: result.Truncated, Skipped: result.Skipped}, nil
				},
			}
			return mcpserver.New(version.Number, backend).Run(c.Context, &mcp.StdioTransport{})
		},
	}
}

func completionCommand() *cli.Command {
	return &cli.Command{
		Name: "completion", Usage: "print a shell completion script", ArgsUsage: strings.Join(completion.Shells, "|"),
		Description: `Load it from your shell's start-up file:

   source <(pagereel completion bash)
   pagereel completion fish | source`,
		Action: func(c *cli.Context) error {
			var kinds []string
			for _, check := range checks.All() {
				kinds = append(kinds, check.Name)
			}
			script, err := completion.Script(c.App, c.Args().First(), map[string][]string{
				"--profile": {"desktop-light", "desktop-dark", "phone-light", "phone-dark"},
				"--fail-on": {"high", "medium", "low", "never"},
				"--checks":  kinds, "checks": kinds, "completion": completion.Shells,
			})
			if err == nil {
				_, err = fmt.Fprint(c.App.Writer, script)
			}
			return err
		},
	}
}
