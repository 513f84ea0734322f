// Package config lets one TOML file say what flags say. The commands' own flags
// are its schema, so a new flag is a new key with no further code.
package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/pagereel/pagereel/internal/base/textfile"
)

// DefaultFile is read from the working folder, if it is there.
const DefaultFile = "pagereel.toml"

// AllKeys keeps a command apart from every key at the top of the file.
const AllKeys = "*"

const (
	flagName = "config"
	noFile   = "none"
)

// needConsent are flags that run a command, allow damage or send secrets
// elsewhere. A file that came with a checkout must not set them unasked.
var needConsent = []string{"pre", "allow-writes", "allow-dangerous", "nats", "allow-origin"}

// standsFor names the table that a command reads in place of its own: what a scan must redact, a checkpoint must too.
var standsFor = map[string]string{"relay": "scan"}

// Attach gives each command a --config flag, and has it take the flags that the
// command line left out from the file. apart lists, by command, the keys at the
// top of the file that it does not take; AllKeys stands for every one.
func Attach(commands []*cli.Command, apart map[string][]string) {
	known := schemaOf(commands)
	for _, command := range commands {
		if len(command.Flags) == 0 {
			continue
		}
		command.Flags = append(slices.Clip(command.Flags), &cli.StringFlag{
			Name: flagName, EnvVars: []string{"PAGEREEL_CONFIG"}, TakesFile: true,
			Usage: "read defaults for flags from `FILE`, or \"" + noFile + "\"", DefaultText: DefaultFile + ", if present",
		})
		before := command.Before
		command.Before = func(c *cli.Context) error {
			if err := apply(c, known, apart[command.Name]); err != nil || before == nil {
				return err
			}
			return before(c)
		}
	}
}

// schema holds each command's flags by name.
type schema map[string]map[string]cli.Flag

func schemaOf(commands []*cli.Command) schema {
	known := schema{}
	for _, command := range commands {
		known[command.Name] = map[string]cli.Flag{}
		for _, flag := range command.Flags {
			known[command.Name][flag.Names()[0]] = flag
		}
	}
	return known
}

func apply(c *cli.Context, known schema, apart []string) error {
	path := c.String(flagName)
	if path == noFile {
		return nil
	}
	optional := path == ""
	if optional {
		path = DefaultFile
	}
	document, err := read(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := known.check(document); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	values := known.valuesFor(cmp.Or(standsFor[c.Command.Name], c.Command.Name), document, apart)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		flag := known[c.Command.Name][key]
		if flag == nil || c.IsSet(key) {
			continue
		}
		if optional && slices.Contains(needConsent, key) {
			return fmt.Errorf("%s: %s is taken only from a file that you name; review it, then pass --config %s", path, key, path)
		}
		if err := set(c, flag, values[key]); err != nil {
			return fmt.Errorf("%s: %s %w", path, key, err)
		}
		c.Context = context.WithValue(c.Context, given(key), true)
	}
	return nil
}

// valuesFor returns the keys at the top of the file that a command takes, under those of its own table.
func (s schema) valuesFor(command string, document map[string]any, apart []string) map[string]any {
	values := map[string]any{}
	for key, value := range document {
		if !slices.Contains(apart, AllKeys) && !slices.Contains(apart, key) && !s.isSection(key, value) {
			values[key] = value
		}
	}
	own, _ := document[command].(map[string]any)
	maps.Copy(values, own)
	return values
}

// given marks, in a command's context, a flag that the file has set.
type given string

// Gave reports whether a flag has its value from the file, and not from the command line.
func Gave(c *cli.Context, flag string) bool { return c.Context.Value(given(flag)) != nil }

func read(path string) (document map[string]any, err error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	if err = toml.Unmarshal(text, &document); err == nil {
		return document, nil
	}
	if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decode.Position()
		path = fmt.Sprintf("%s:%d:%d", path, line, column)
	}
	return nil, fmt.Errorf("%s: not valid TOML: %s", path, strings.TrimPrefix(err.Error(), "toml: "))
}

// isSection tells a command's table from a flag of the same name, such as checks.
func (s schema) isSection(key string, value any) bool {
	_, isTable := value.(map[string]any)
	return isTable && s[key] != nil
}

// check reads the whole file, so that a typing slip shows whichever command runs first.
func (s schema) check(document map[string]any) error {
	anyFlag := map[string]cli.Flag{}
	for _, flags := range s {
		maps.Copy(anyFlag, flags)
	}
	for _, key := range slices.Sorted(maps.Keys(document)) {
		table, isTable := document[key].(map[string]any)
		switch {
		case s.isSection(key, table) && isTable:
			for _, inner := range slices.Sorted(maps.Keys(table)) {
				if s[key][inner] == nil {
					return fmt.Errorf("unknown key %q in [%s]; %s", inner, key, suggest.Hint(inner, slices.Collect(maps.Keys(s[key]))))
				}
			}
		case anyFlag[key] != nil:
		case isTable:
			return fmt.Errorf("unknown table [%s]; %s", key, suggest.Hint(key, slices.Collect(maps.Keys(s))))
		default:
			return fmt.Errorf("unknown key %q; %s", key, suggest.Hint(key, slices.Collect(maps.Keys(anyFlag))))
		}
	}
	return nil
}

func set(c *cli.Context, flag cli.Flag, value any) error {
	words, err := spell(flag.Names()[0], value)
	if err != nil {
		return err
	}
	if list, ok := flag.(cli.DocGenerationSliceFlag); len(words) != 1 && (!ok || !list.IsSliceFlag()) {
		return errors.New("takes one value, not a list or table")
	}
	for _, word := range words {
		if err := c.Set(flag.Names()[0], word); err != nil {
			return fmt.Errorf("cannot be %q: %s", word, expectation(flag, err))
		}
	}
	return nil
}

func expectation(flag cli.Flag, err error) string {
	switch flag.(type) {
	case *cli.BoolFlag:
		return "expected true or false"
	case *cli.IntFlag, *cli.Int64Flag, *cli.UintFlag, *cli.Uint64Flag:
		return "expected a whole number"
	case *cli.Float64Flag:
		return "expected a number"
	case *cli.DurationFlag:
		return `expected a duration, such as "30s"`
	}
	return err.Error()
}

// spell turns a value into the words that would follow the flag, one for each
// time that it is given. A table is its name=value pairs.
func spell(flag string, value any) (words []string, err error) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			if _, isTable := item.(map[string]any); isTable {
				return nil, errors.New("takes a list of plain values, not of tables")
			}
			words = append(words, fmt.Sprint(item))
		}
	case map[string]any:
		joiner := "="
		if flag == "header" {
			joiner = ": "
		}
		words = pairs("", joiner, value)
	default:
		words = []string{fmt.Sprint(value)}
	}
	return words, nil
}

// pairs joins dotted keys again, which TOML has split into nested tables.
func pairs(prefix, joiner string, table map[string]any) (words []string) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if inner, isTable := table[key].(map[string]any); isTable {
			words = append(words, pairs(prefix+key+".", joiner, inner)...)
		} else {
			words = append(words, fmt.Sprint(prefix, key, joiner, table[key]))
		}
	}
	return words
}
