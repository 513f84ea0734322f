package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pagereel/pagereel/internal/base/suggest"
)

// JSON decodes the one JSON value in a file into v. A key that v lacks is an
// error, and errors start with file:line:column.
func JSON(path string, v any) error {
	text, err := Read(path)
	if err != nil {
		return err
	}
	return DecodeJSON(path, text, v)
}

// DecodeJSON is JSON for text that Read or Decode returned. Errors call it name.
func DecodeJSON(name string, text []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		offset, problem := explain(err, text, reflect.TypeOf(v))
		return located(name, text, offset, problem)
	}
	if rest := bytes.TrimLeft(text[decoder.InputOffset():], " \t\n"); len(rest) > 0 {
		return located(name, text, len(text)-len(rest), "unexpected text after the JSON value")
	}
	return nil
}

// explain words a decoding error for the file's author. The offset is -1 where unknown.
func explain(err error, text []byte, target reflect.Type) (offset int, problem string) {
	if errors.Is(err, io.EOF) {
		return -1, "the file is empty; expected JSON"
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(text), "the JSON ends too early; a closing bracket or quote is missing"
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return int(syntax.Offset) - 1, "not valid JSON: " + syntax.Error()
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := "the value"
		if mismatch.Field != "" {
			subject = strconv.Quote(mismatch.Field)
		}
		return int(mismatch.Offset) - 1, fmt.Sprintf("%s must be %s, found %s", subject, jsonKind(mismatch.Type), mismatch.Value)
	}
	// encoding/json gives an unknown key neither an error type nor a position.
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		offset = -1
		if at := regexp.MustCompile(regexp.QuoteMeta(quoted) + `\s*:`).FindIndex(text); at != nil {
			offset = at[0]
		}
		key := strings.Trim(quoted, `"`)
		known := slices.DeleteFunc(keys(target, map[reflect.Type]bool{}), func(k string) bool { return k == key })
		slices.Sort(known)
		return offset, fmt.Sprintf("unknown key %s; %s", quoted, suggest.Hint(key, slices.Compact(known)))
	}
	return -1, err.Error()
}

func located(name string, text []byte, offset int, problem string) error {
	if offset < 0 {
		return fmt.Errorf("%s: %s", name, problem)
	}
	before := text[:min(offset, len(text))]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Errorf("%s:%d:%d: %s", name, line, column, problem)
}

func jsonKind(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

// keys lists the JSON keys of every struct inside t.
func keys(t reflect.Type, seen map[reflect.Type]bool) (names []string) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return keys(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "-" || !field.IsExported() && !field.Anonymous {
				continue
			}
			if name == "" && !field.Anonymous {
				name = field.Name
			}
			if name != "" {
				names = append(names, name)
			}
			names = append(names, keys(field.Type, seen)...)
		}
	}
	return names
}
