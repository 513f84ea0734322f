package safety

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

var (
	graphqlStart = regexp.MustCompile(`^\s*(\{\s*[_A-Za-z.]|(query|subscription|mutation|fragment)\b[^{]*\{)`)
	// Comments and strings can hold any word.
	graphqlProse = regexp.MustCompile(`(?s)""".*?"""|"(\\.|[^"\\])*"|#[^\n]*`)
	graphqlToken = regexp.MustCompile(`[{}()]|\$?\w+`)
)

// mutations returns the name and the top fields of each GraphQL mutation in a request.
func (r Request) mutations() (names []string) {
	for _, p := range r.parameters() {
		if p.name == "query" {
			found, _ := mutationsIn(p.value)
			names = append(names, found...)
		}
		if p.name == "operationName" && !r.isSafeMethod() {
			names = append(names, p.value)
		}
	}
	return names
}

func (r Request) mutates() bool { return len(r.mutations()) > 0 }

// mutationsIn returns the words of a document's mutations, "mutation" included, down to their top fields.
func mutationsIn(document string) (names []string, isGraphQL bool) {
	document = graphqlProse.ReplaceAllString(document, " ")
	if !graphqlStart.MatchString(document) {
		return nil, false
	}
	braces, brackets, mutating := 0, 0, false
	for _, token := range graphqlToken.FindAllString(document, -1) {
		switch token {
		case "(":
			brackets++
		case ")":
			brackets--
		case "{":
			braces++
		case "}":
			braces--
			mutating = mutating && (braces > 0 || brackets > 0)
		default:
			if mutating = mutating || (braces == 0 && brackets == 0 && token == "mutation"); mutating && braces <= 1 && brackets == 0 {
				names = append(names, token)
			}
		}
	}
	return names, true
}

// onlyQueries reports whether a request is one or more GraphQL operations, and none of them a mutation.
// A persisted one has no document, so nothing shows that it only reads.
func (r Request) onlyQueries() bool {
	var documents []string
	var batch []json.RawMessage
	if json.Unmarshal([]byte(r.Body), &batch) != nil {
		batch = []json.RawMessage{nil}
	}
	for _, p := range r.parameters() {
		if p.name == "query" && strings.Contains(p.value, "{") {
			documents = append(documents, p.value)
		}
	}
	writes := func(document string) bool {
		names, isGraphQL := mutationsIn(document)
		return !isGraphQL || len(names) > 0
	}
	carries := r.Method == "POST" || r.Method == Message
	return carries && r.Type != "document" && len(documents) >= max(1, len(batch)) && !slices.ContainsFunc(documents, writes) && r.hasOnlyGraphQLKeys()
}

// hasOnlyGraphQLKeys tells an operation from a form that saves one, as a query editor's does.
func (r Request) hasOnlyGraphQLKeys() bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(r.Body), &fields) != nil {
		return true
	}
	for key := range fields {
		if !slices.Contains([]string{"query", "variables", "operationName", "extensions", "id", "type", "payload"}, key) {
			return false
		}
	}
	return true
}
