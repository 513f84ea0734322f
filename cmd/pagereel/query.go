package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/pagereel/pagereel/internal/base/atomicfile"
	"github.com/pagereel/pagereel/internal/base/safetext"
	"github.com/pagereel/pagereel/internal/base/textfile"
	"github.com/pagereel/pagereel/internal/cli/cliargs"
	"github.com/pagereel/pagereel/internal/jobs/sqlkit"
	"github.com/pagereel/pagereel/queries"
)

func sqlCommands() []*cli.Command {
	return []*cli.Command{queryCommand(), labelCommand(), benchCommand()}
}

func queryCommand() *cli.Command {
	return &cli.Command{
		Name: "query", Usage: "run SQL over findings and raw evidence", ArgsUsage: "[SQL or NAME]",
		Description: `The SQL is DuckDB's. It comes from the argument, --file or standard input, or is a named query.

   pagereel query "select kind, count(*) from findings group by 1"
   pagereel query --schema nodes
   pagereel query --list
   pagereel query introduced --param kind=text-invisible
   pagereel query --export reel.duckdb`,
		Flags: []cli.Flag{
			storesFlag(), labelsFlag(), gatesFlag(), jsonFlag(),
			&cli.StringSliceFlag{Name: "run", Usage: "see only the run with this `ID`, or \"latest\"", DefaultText: "every run"},
			&cli.StringFlag{Name: "file", Aliases: []string{"f"}, TakesFile: true, Usage: "read the SQL from `FILE`"},
			&cli.StringSliceFlag{Name: "param", Usage: "give $NAME a value, as `NAME=VALUE`"},
			&cli.StringFlag{Name: "format", Value: "table", Usage: "print as `FORMAT`: table, csv, json, markdown or parquet"},
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, TakesFile: true, Usage: "write the answer to `FILE`"},
			&cli.BoolFlag{Name: "schema", DisableDefaultText: true, Usage: "list the views, or the columns of those named"},
			&cli.BoolFlag{Name: "list", DisableDefaultText: true, Usage: "list the named queries"},
			&cli.StringFlag{Name: "export", TakesFile: true, Usage: "write all views, or those named, to `PATH`: a .duckdb file, or a folder of Parquet files"},
		},
		Action: runQuery,
	}
}

func runQuery(c *cli.Context) error {
	format := strings.ToLower(c.String("format"))
	if c.Bool("json") {
		format = "json"
	}
	switch {
	case c.Bool("schema"):
		return sqlkit.PrintSchema(c.Context, c.App.Writer, format, cliargs.List(c.Args().Slice())...)
	case c.Bool("list"):
		return sqlkit.PrintNamed(c.App.Writer, format)
	}
	options, err := queryOptionsOf(c)
	if err != nil {
		return err
	}
	options.Runs = cliargs.List(c.StringSlice("run"))
	db, err := queries.Open(c.Context, options)
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	if c.IsSet("export") {
		err = db.Export(c.Context, c.String("export"), cliargs.List(c.Args().Slice())...)
	} else {
		err = printQuery(c, db, format)
	}
	warnEach(c, "left out", db.Skipped())
	if err != nil {
		return err
	}
	misspelt, err := db.Misspelt(c.Context)
	warnEach(c, "warning", misspelt)
	return err
}

func printQuery(c *cli.Context, db *queries.DB, format string) error {
	query, params, err := queryOf(c)
	if err != nil {
		return err
	}
	if !c.IsSet("out") {
		if format == "parquet" && isTerminal(c.App.Writer) {
			return errors.New("a Parquet file is not text; name one with --out")
		}
		return db.Print(c.Context, c.App.Writer, format, query, params)
	}
	var out bytes.Buffer
	if err := db.Print(c.Context, &out, format, query, params); err != nil {
		return err
	}
	return atomicfile.Write(c.String("out"), out.Bytes())
}

var oneWord = regexp.MustCompile(`^[a-zA-Z][\w-]*$`)

func queryOf(c *cli.Context) (string, queries.Params, error) {
	pairs, err := cliargs.Pairs("param", c.StringSlice("param"))
	if err != nil {
		return "", nil, err
	}
	params := queries.Params{}
	for name, value := range pairs {
		params[name] = value
	}
	args, file := c.Args().Slice(), c.String("file")
	var text []byte
	switch {
	case len(args) > 1, len(args) == 1 && file != "":
		err = errors.New("give one query: the SQL as one quoted argument, a name, or --file")
	case readsStandardInput(c):
		if text, err = io.ReadAll(c.App.Reader); err == nil {
			text, err = textfile.Decode("standard input", text)
		}
	case file != "":
		text, err = textfile.Read(file)
	case len(args) == 0:
		err = errors.New("give the SQL to run, or the name of a query; --schema lists the views and --list the names")
	case strings.HasSuffix(strings.ToLower(args[0]), ".sql") && !strings.Contains(args[0], " "):
		text, err = textfile.Read(args[0])
	case oneWord.MatchString(args[0]):
		return sqlkit.Named(args[0], params)
	default:
		text = []byte(args[0])
	}
	return string(text), params, err
}

func readsStandardInput(c *cli.Context) bool {
	if c.String("file") == "" && c.NArg() == 0 {
		return !isTerminal(c.App.Reader)
	}
	return c.String("file") == "-" || c.Args().First() == "-"
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func warnEach(c *cli.Context, sort string, problems []string) {
	for _, problem := range problems {
		_, _ = fmt.Fprintln(c.App.ErrWriter, "pagereel: "+sort+":", safetext.Terminal(problem))
	}
}
