package safety

import (
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"slices"
	"strings"
)

// parameter is a named value of a request's query, form or JSON.
type parameter struct{ name, value string }

// isVerbParameter reports whether a parameter's value usually says what to do.
func isVerbParameter(name string) bool {
	return slices.Contains([]string{"action", "act", "do", "op", "operation", "cmd", "command", "task", "mode", "method", "intent", "type", "event"}, PlainWords(name))
}

func (r Request) parameters() []parameter {
	var all []parameter
	if u, err := url.Parse(r.URL); err == nil {
		all = formParameters(u.RawQuery)
	}
	kind, details, _ := mime.ParseMediaType(r.Headers["content-type"])
	switch {
	case strings.HasPrefix(kind, "multipart/"):
		return append(all, multipartParameters(r.Body, details["boundary"])...)
	case kind == "application/graphql":
		return append(all, parameter{"query", r.Body})
	}
	// A socket library may put a packet number before its JSON.
	var document any
	if json.Unmarshal([]byte(strings.TrimLeft(r.Body, "0123456789")), &document) == nil {
		return jsonParameters(all, "event", document)
	}
	if r.Method == Message && len(Words(r.Body)) <= mostCommandWords {
		all = append(all, parameter{"event", r.Body})
	}
	return append(all, formParameters(r.Body)...)
}

func formParameters(text string) (all []parameter) {
	// What could be parsed is still of use.
	values, _ := url.ParseQuery(text)
	for name, list := range values {
		for _, value := range list {
			all = append(all, parameter{name, value})
		}
	}
	return all
}

func multipartParameters(body, boundary string) (all []parameter) {
	parts := multipart.NewReader(strings.NewReader(body), boundary)
	for {
		part, err := parts.NextPart()
		if err != nil {
			return all
		}
		value, _ := io.ReadAll(part)
		all = append(all, parameter{part.FormName(), string(value)})
	}
}

// jsonParameters adds each scalar under its own key; a list's items have the list's.
func jsonParameters(all []parameter, name string, value any) []parameter {
	switch v := value.(type) {
	case nil:
	case map[string]any:
		for key, inner := range v {
			all = jsonParameters(all, key, inner)
		}
	case []any:
		for _, item := range v {
			all = jsonParameters(all, name, item)
		}
	default:
		all = append(all, parameter{name, fmt.Sprint(v)})
	}
	return all
}
