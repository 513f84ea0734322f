package contract

import (
	"cmp"
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "add newly documented names to api.txt, and rewrite the tables of docs/format.md")

func TestTheGoNamesThatDocsShowAreKept(t *testing.T) {
	shown := shownWords(t)
	var offered []string
	for _, line := range publicAPI(t) {
		name, _, _ := strings.Cut(line, " ")
		parts := strings.Split(path.Base(name), ".")
		// docs/go.md promises a field for each column of a row.
		if shown[parts[len(parts)-1]] || (len(parts) == 3 && isRow(t, parts[0]+"."+parts[1])) {
			offered = append(offered, line)
		}
	}
	if err := Keeps("testdata/api.txt", offered, *update); err != nil {
		t.Error(err)
	}
}

var (
	codeSpan     = regexp.MustCompile("(?s)```go.*?```|`[^`\n]+`")
	exportedWord = regexp.MustCompile(`\b[A-Z]\w*`)
)

// shownWords returns the exported names in the code of the pages for Go programmers.
func shownWords(t *testing.T) map[string]bool {
	code := []string{read(t, "examples/owncheck/check.go"), read(t, "examples/owncheck/check_test.go"), read(t, "examples/owncheck/main.go")}
	for _, page := range goPages {
		code = append(code, codeSpan.FindAllString(read(t, page), -1)...)
	}
	shown := map[string]bool{}
	for _, word := range exportedWord.FindAllString(strings.Join(code, " "), -1) {
		shown[word] = true
	}
	return shown
}

func isRow(t *testing.T, name string) bool {
	return strings.HasPrefix(name, "replay.") && strings.Contains(spell(types.Unalias(exports(t)[name].Type())), "internal/format.")
}

func TestNoPublicTypeComesFromALibrary(t *testing.T) {
	for _, line := range publicAPI(t) {
		for _, library := range []string{"arrow-go", "chromedp", "duckdb"} {
			if strings.Contains(line, library) {
				t.Errorf("a library's type is exposed: %s", line)
			}
		}
	}
}

var compiledExports map[string]types.Object

// exports returns what the public packages export, by names such as "replay.Open".
func exports(t *testing.T) map[string]types.Object {
	if compiledExports != nil {
		return compiledExports
	}
	compiledAt := map[string]string{}
	var public []string
	for line := range strings.Lines(goCommand(t, "CGO_ENABLED=1", "list", "-export", "-deps", "-f", "{{.Name}} {{.ImportPath}} {{.Export}}", "./...")) {
		fields := strings.SplitN(strings.TrimRight(line, "\n"), " ", 3)
		compiledAt[fields[1]] = fields[2]
		if strings.HasPrefix(fields[1], module) && !strings.Contains(fields[1], "/internal") && fields[0] != "main" {
			public = append(public, fields[1])
		}
	}
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiledAt[path]) })
	objects := map[string]types.Object{}
	for _, path := range public {
		pkg, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				objects[strings.TrimPrefix(path, module)+"."+name] = object
			}
		}
	}
	compiledExports = objects
	return objects
}

// internalType matches the name of a type in an internal package, as describe spells it.
var internalType = regexp.MustCompile(`[\w/]*\binternal/[\w/]+\.\w+`)

// publicAPI has a line for each export. An internal type is written as its
// public alias, so that it may move or be renamed.
func publicAPI(t *testing.T) (lines []string) {
	objects, aliases := exports(t), map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if alias, is := objects[name].Type().(*types.Alias); is && alias.Obj() == objects[name] {
			aliases[spell(types.Unalias(alias))] = name
		}
		lines = append(lines, describe(name, objects[name])...)
	}
	for i, line := range lines {
		lines[i] = internalType.ReplaceAllStringFunc(line, func(name string) string { return cmp.Or(aliases[name], name) })
	}
	return lines
}

// unexportedType matches a type that its package keeps to itself, such as "replay.tree".
var unexportedType = regexp.MustCompile(`\w\.[a-z_]\w*(?:$|[^\w/.])`)

// A program must be able to declare a variable of every type that it is given or asked for.
func TestEveryPublicTypeCanBeNamed(t *testing.T) {
	for _, line := range publicAPI(t) {
		declaration, _, _ := strings.Cut(line, " = ")
		if name := cmp.Or(internalType.FindString(declaration), unexportedType.FindString(declaration)); name != "" {
			t.Errorf("a program outside this module cannot name a type; give it a public alias, or hide its use: %s", line)
		}
	}
}

func describe(name string, object types.Object) []string {
	if constant, ok := object.(*types.Const); ok {
		return []string{fmt.Sprintf("%s %s = %s", name, spell(object.Type()), constant.Val())}
	}
	if _, isType := object.(*types.TypeName); !isType {
		return []string{name + " " + spell(object.Type())}
	}
	lines := []string{name + " " + spell(object.Type().Underlying())}
	if fields, ok := object.Type().Underlying().(*types.Struct); ok {
		lines[0] = name + " struct"
		for field := range fields.Fields() {
			if field.Exported() {
				lines = append(lines, name+"."+field.Name()+" "+spell(field.Type()))
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, name+"."+method.Obj().Name()+" "+spell(method.Type()))
		}
	}
	return lines
}

// spell writes a type without the names of parameters, which may change freely.
func spell(kind types.Type) string {
	if signature, ok := kind.(*types.Signature); ok {
		unnamed := func(tuple *types.Tuple) *types.Tuple {
			var variables []*types.Var
			for variable := range tuple.Variables() {
				variables = append(variables, types.NewParam(token.NoPos, nil, "", variable.Type()))
			}
			return types.NewTuple(variables...)
		}
		kind = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
	}
	return strings.ReplaceAll(kind.String(), module, "")
}
