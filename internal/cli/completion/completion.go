// Package completion writes shell completion scripts for the command line.
package completion

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/pagereel/pagereel/internal/base/suggest"
)

// Shells are those that Script knows.
var Shells = []string{"bash", "zsh", "fish"}

// Script returns the completion script for app. words holds what may follow a
// flag, such as "--profile", or a command; anything else completes to a file.
func Script(app *cli.App, shell string, words map[string][]string) (string, error) {
	switch shell {
	case "bash":
		return bash(app, words), nil
	case "zsh":
		return "autoload -U +X bashcompinit && bashcompinit\n" + bash(app, words), nil
	case "fish":
		return fish(app, words), nil
	}
	return "", fmt.Errorf("no completion for the shell %q; %s", shell, suggest.Hint(shell, Shells))
}

func bash(app *cli.App, words map[string][]string) string {
	var commands []string
	var flagCases, wordCases strings.Builder
	for _, command := range app.VisibleCommands() {
		commands = append(commands, command.Name)
		flags := []string{"--help"}
		for _, flag := range command.VisibleFlags() {
			flags = append(flags, "--"+flag.Names()[0])
		}
		slices.Sort(flags)
		fmt.Fprintf(&flagCases, "      %s) choices='%s' ;;\n", command.Name, strings.Join(slices.Compact(flags), " "))
	}
	for _, after := range slices.Sorted(maps.Keys(words)) {
		fmt.Fprintf(&wordCases, "      %s) choices='%s' ;;\n", after, strings.Join(words[after], " "))
	}
	return fmt.Sprintf(`_%[1]s() {
  local word=${COMP_WORDS[COMP_CWORD]} choices=
  if ((COMP_CWORD == 1)); then
    choices='%[2]s'
  elif [[ $word == -* ]]; then
    case ${COMP_WORDS[1]} in
%[3]s    esac
  else
    case ${COMP_WORDS[COMP_CWORD-1]} in
%[4]s    esac
  fi
  COMPREPLY=($(compgen -W "$choices" -- "$word"))
}
complete -o default -F _%[1]s %[1]s
`, app.Name, strings.Join(commands, " "), &flagCases, &wordCases)
}

func fish(app *cli.App, words map[string][]string) string {
	var script strings.Builder
	line := func(condition, rest, usage string) {
		usage = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "`", "", "\n", " ").Replace(usage)
		fmt.Fprintf(&script, "complete -c %s -n '%s' %s -d '%s'\n", app.Name, condition, rest, usage)
	}
	for _, command := range app.VisibleCommands() {
		line("__fish_use_subcommand", "-f -a "+command.Name, command.Usage)
		inside := "__fish_seen_subcommand_from " + command.Name
		if choices := words[command.Name]; choices != nil {
			line(inside, "-f -a '"+strings.Join(choices, " ")+"'", "")
		}
		for _, flag := range command.VisibleFlags() {
			rest, usage := "-l "+flag.Names()[0], ""
			if documented, ok := flag.(cli.DocGenerationFlag); ok {
				usage = documented.GetUsage()
				if documented.TakesValue() {
					rest += " -r"
				}
			}
			if choices := words["--"+flag.Names()[0]]; choices != nil {
				rest += " -f -a '" + strings.Join(choices, " ") + "'"
			}
			line(inside, rest, usage)
		}
	}
	return script.String()
}
