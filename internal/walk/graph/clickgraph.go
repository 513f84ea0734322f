package graph

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/scrub"
	"github.com/pagereel/pagereel/internal/walk"
)

// clickgraphKeys holds what clickgraph's graph.json has under other names than ours.
type clickgraphKeys struct {
	Config struct {
		Fields []struct{ Match string }
		Fault  *clickgraphFault
	}
	Nodes map[string]struct{ Path []clickgraphAction }
	Edges []struct{ Action clickgraphAction }
}

type clickgraphFault struct {
	Pattern string
	// Status is a number, or "offline".
	Status  any
	Methods []string
}

type clickgraphAction struct {
	Fill []struct {
		Label, Value string
		Selector     Selector
		Option       *string
	}
}

// readClickgraphKeys completes a graph that was decoded from the same text.
func (g *Graph) readClickgraphKeys(text []byte) error {
	var keys clickgraphKeys
	if err := json.Unmarshal(text, &keys); err != nil {
		return err
	}
	for i, declared := range keys.Config.Fields {
		field := &g.Config.Fields[i]
		if field.Selector = cmp.Or(field.Selector, declared.Match); field.Selector == "" {
			return fmt.Errorf(`config.fields[%d] has no "match"`, i)
		}
	}
	if fault := keys.Config.Fault; fault != nil {
		g.Config.FailRequests = []string{fault.rule()}
		if _, err := walk.ParseFaults(g.Config.FailRequests); err != nil {
			return fmt.Errorf("config.fault: %w", err)
		}
	}
	for id, node := range keys.Nodes {
		for i, action := range node.Path {
			action.complete(&g.Nodes[id].Path[i])
		}
	}
	for i, edge := range keys.Edges {
		edge.Action.complete(&g.Edges[i].Action)
	}
	return nil
}

// rule spells the fault as --fail-requests takes it.
func (f *clickgraphFault) rule() string {
	rule := strings.TrimSpace(strings.Join(f.Methods, ",") + " " + f.Pattern)
	if status := fmt.Sprint(f.Status); f.Status != nil && status != "500" {
		rule += "@" + status
	}
	return rule
}

func (c clickgraphAction) complete(action *Action) {
	for _, field := range c.Fill {
		filled := Filled{Selector: field.Selector.css(), Input: "type", Value: field.Value}
		switch {
		case filled.Selector == "":
			// Its oldest files do not say where the value went.
			continue
		case field.Option != nil:
			filled.Input, filled.Value = "select", *field.Option
		case scrub.IsSecretInput(field.Label+" "+filled.Selector, field.Value):
			// clickgraph stores all that it typed, and a diff prints it among the steps.
			filled.Value = ""
		}
		action.Filled = append(action.Filled, filled)
	}
}
