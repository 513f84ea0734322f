// Package textfile reads text files as people save them: with or without a
// byte order mark, and with any line ending.
package textfile

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the file as UTF-8 with \n line endings.
func Read(path string) ([]byte, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Decode(path, raw)
}

// Decode is Read for bytes that are already in memory. Errors call them name.
func Decode(name string, raw []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for i, line := range bytes.Split(text, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, fmt.Errorf("%s:%d: not UTF-8 text; save the file as UTF-8", name, i+1)
		}
	}
	return text, nil
}

// Line is one entry of a list file.
type Line struct {
	Number int // from 1
	Text   string
}

// Lines returns the trimmed lines of a list, less blank lines and comments. A
// comment starts at a # that begins the line or has a space on both sides, so
// URL fragments and id selectors after other text survive.
func Lines(path string) ([]Line, error) {
	text, err := Read(path)
	if err != nil {
		return nil, err
	}
	return Split(text), nil
}

// Split is Lines for text that is already decoded.
func Split(text []byte) []Line {
	var lines []Line
	for i, line := range strings.Split(string(text), "\n") {
		for _, marker := range []string{" # ", "\t# "} {
			line, _, _ = strings.Cut(line, marker)
		}
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, Line{Number: i + 1, Text: line})
		}
	}
	return lines
}
