// Package cliargs lets flags stand anywhere on a command line: urfave/cli stops reading them at the first argument.
package cliargs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pagereel/pagereel/internal/base/suggest"
	"github.com/urfave/cli/v2"
)

// Reorder returns args, which start with the program's name, with the command
// first, then its flags, then its arguments. It rejects an unknown command or flag.
func Reorder(commands []*cli.Command, args []string) ([]string, error) {
	at := commandIndex(commands, args)
	if at == len(args) || args[at] == "help" {
		return args, nil
	}
	command := find(commands, args[at])
	if command == nil {
		return nil, fmt.Errorf("unknown command %q; %s", args[at], suggest.Hint(args[at], names(commands)))
	}
	path, rest := []string{args[0], args[at]}, slices.Concat(args[1:at], args[at+1:])
	for len(rest) > 0 && find(command.Subcommands, rest[0]) != nil {
		command, path, rest = find(command.Subcommands, rest[0]), append(path, rest[0]), rest[1:]
	}
	var flags, plain []string
	for i := 0; i < len(rest); i++ {
		arg := rest[i]
		if arg == "--" {
			plain = append(plain, rest[i+1:]...)
			break
		}
		if !isFlag(arg) {
			plain = append(plain, arg)
			continue
		}
		flags = append(flags, arg)
		needsValue, err := lookUp(command.Flags, arg)
		if err != nil {
			return nil, fmt.Errorf("%w; `pagereel %s --help` lists the flags", err, strings.Join(path[1:], " "))
		}
		if needsValue {
			if i++; i == len(rest) {
				return nil, fmt.Errorf("%s needs a value", arg)
			}
			flags = append(flags, rest[i])
		}
	}
	if len(plain) > 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(path, flags, plain), nil
}

// commandIndex skips the flags that stand before the command.
func commandIndex(commands []*cli.Command, args []string) int {
	at := 1
	for ; at < len(args) && isFlag(args[at]); at++ {
		if slices.ContainsFunc(commands, func(c *cli.Command) bool { needs, _ := lookUp(c.Flags, args[at]); return needs }) {
			at++
		}
	}
	return min(at, len(args))
}

// isFlag is false for "-", and for an argument such as SQL that starts with a comment.
func isFlag(arg string) bool {
	name, _, _ := strings.Cut(arg, "=")
	return len(arg) > 1 && arg[0] == '-' && !strings.ContainsAny(name, " \n")
}

func lookUp(flags []cli.Flag, arg string) (needsValue bool, err error) {
	name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
	known := []string{"help", "h", "generate-bash-completion"}
	if slices.Contains(known, name) {
		return false, nil
	}
	for _, flag := range flags {
		if slices.Contains(flag.Names(), name) {
			described, ok := flag.(cli.DocGenerationFlag)
			return ok && described.TakesValue() && !hasValue, nil
		}
		known = append(known, flag.Names()...)
	}
	return false, fmt.Errorf("unknown flag --%s; %s", name, suggest.Hint(name, known))
}

func find(commands []*cli.Command, name string) *cli.Command {
	if i := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(name) }); i >= 0 {
		return commands[i]
	}
	return nil
}

func names(commands []*cli.Command) (all []string) {
	for _, command := range commands {
		all = append(all, command.Name)
	}
	return all
}
