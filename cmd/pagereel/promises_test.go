package main

import (
	"encoding"
	"flag"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pagereel/pagereel/bench"
	"github.com/pagereel/pagereel/internal/jobs/fix"
	"github.com/pagereel/pagereel/internal/jobs/tuning"
	"github.com/pagereel/pagereel/internal/report/document"
	"github.com/pagereel/pagereel/internal/testing/contract"
	"github.com/pagereel/pagereel/internal/walk/graph"
	"github.com/pagereel/pagereel/queries"
)

var update = flag.Bool("update", false, "add new flags, JSON keys and SQL columns to testdata/promises")

func keepsPromises(t *testing.T, name string, offered []string) {
	t.Helper()
	if err := contract.Keeps("testdata/promises/"+name+".txt", offered, *update); err != nil {
		t.Error(err)
	}
}

func TestFlagsAreKept(t *testing.T) {
	var offered []string
	for _, command := range newApp(io.Discard, io.Discard).VisibleCommands() {
		offered = append(offered, command.Name)
		for _, f := range command.VisibleFlags() {
			kind := strings.TrimSuffix(reflect.TypeOf(f).Elem().Name(), "Flag")
			for _, name := range f.Names() {
				offered = append(offered, fmt.Sprintf("%s --%s %s", command.Name, name, kind))
			}
		}
	}
	keepsPromises(t, "flags", offered)
}

func TestSQLViewsAreKept(t *testing.T) {
	views, err := queries.Views(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var offered []string
	for _, view := range views {
		for _, column := range view.Columns {
			offered = append(offered, view.Name+"."+column.Name+" "+column.Type)
		}
	}
	keepsPromises(t, "sql", offered)
}

func TestJSONKeysAreKept(t *testing.T) {
	var offered []string
	for name, document := range map[string]any{
		"scan": document.Scan{}, "compare": document.Compare{}, "walk": document.Walk{}, "diff": document.Diff{}, "graph": graph.Graph{},
		"fix": fix.Report{}, "bench": bench.Results{}, "against": tuning.Comparison{}, "sweep": tuning.Sweep{},
	} {
		offered = append(offered, jsonKeys(name, reflect.TypeOf(document), nil)...)
	}
	keepsPromises(t, "json", offered)
}

// jsonKeys lists the paths that a type marshals to, each with its kind of value.
func jsonKeys(path string, t reflect.Type, within []reflect.Type) (keys []string) {
	switch kind := t.Kind(); {
	case slices.Contains(within, t):
		return nil
	case kind == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return []string{path + " string"}
	case kind == reflect.Pointer:
		return jsonKeys(path, t.Elem(), within)
	case kind == reflect.Slice, kind == reflect.Array:
		return jsonKeys(path+"[]", t.Elem(), within)
	case kind == reflect.Map:
		return jsonKeys(path+".*", t.Elem(), within)
	case kind == reflect.Bool, kind == reflect.Interface:
		return []string{path + " " + kind.String()}
	case kind != reflect.Struct:
		return []string{path + " number"}
	}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous:
			keys = append(keys, jsonKeys(path, field.Type, append(within, t))...)
		case name == "" && field.IsExported():
			keys = append(keys, jsonKeys(path+"."+field.Name, field.Type, append(within, t))...)
		case name != "" && name != "-":
			keys = append(keys, jsonKeys(path+"."+name, field.Type, append(within, t))...)
		}
	}
	return keys
}
