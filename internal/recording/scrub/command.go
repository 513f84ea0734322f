package scrub

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	shellWord  = regexp.MustCompile(`(?s)[;&|<>\n]+|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|<>])+`)
	assignment = regexp.MustCompile(`(?s)^(-{0,2}[A-Za-z_][\w.-]*=)(.*)$`)
	flagWord   = regexp.MustCompile(`^(--[a-z-]*|-[A-Za-z]?)$`)
	program    = regexp.MustCompile(`^[\w./\\:-]+$`)
	scriptFile = regexp.MustCompile(`^[\w./-]+\.(sql|sh|[cm]?js|ts|py|rb|php|json|ya?ml|db|sqlite3?)$`)
	taskName   = regexp.MustCompile(`^[a-z][a-z:_-]*$`)
	// The first arguments of these name a task.
	taskRunners = strings.Fields("npm npx pnpm yarn bun deno make just task rake rails bundle mix composer docker git go cargo dotnet manage.py artisan")
)

// Command returns the outline of a shell command: its programs, tasks, scripts
// and the names of its options. Any other word may be a password.
func Command(command string) string {
	words := shellWord.FindAllString(command, -1)
	atProgram, atTask := true, false
	for i, word := range words {
		parts := assignment.FindStringSubmatch(word)
		switch {
		case strings.ContainsAny(word[:1], ";&|<>\n"):
			atProgram, atTask = !strings.ContainsAny(word, "<>"), false
			words[i] = strings.ReplaceAll(word, "\n", ";")
		case parts != nil:
			words[i], atTask = parts[1]+Hidden, false
		case atProgram && program.MatchString(word), scriptFile.MatchString(word):
			atProgram, atTask = false, slices.Contains(taskRunners, path.Base(word))
		case flagWord.MatchString(word):
			atTask = false
		case !atTask || !taskName.MatchString(word):
			words[i], atProgram, atTask = Hidden, false, false
		}
	}
	return New().Text(strings.Join(words, " "))
}

// AddCommand learns the values that a shell command names as secret, and the passwords of its addresses.
func (s *Scrubber) AddCommand(command string) {
	name := ""
	for _, word := range shellWord.FindAllString(command, -1) {
		if parts := assignment.FindStringSubmatch(word); parts != nil {
			name, word = parts[1], parts[2]
		}
		value := strings.Trim(word, `"'`)
		if secrecyOf(name) >= issued && !strings.HasPrefix(value, "-") && !strings.HasPrefix(value, "$") {
			s.AddPassword(value)
		}
		s.AddURL(value)
		if name = ""; flagWord.MatchString(word) {
			name = word
		}
	}
}

// AddArguments learns every word of a shell command that could be a password, for scrubbing what the command prints.
func (s *Scrubber) AddArguments(command string) {
	s.AddCommand(command)
	outline := Command(command)
	for word := range strings.FieldsFuncSeq(command, func(r rune) bool { return strings.ContainsRune(" \t\n\"'=:;&|<>", r) }) {
		if len(word) > 2 && word[0] == '-' && word[1] != '-' {
			word = word[2:] // as in -pSECRET
		}
		if len(word) >= minLong && looksChosen(word) && !strings.Contains(outline, word) {
			s.AddPassword(word)
		}
	}
}
