package cliargs

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// List splits the values of a repeatable flag at commas.
func List(values []string) (items []string) {
	for _, value := range values {
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item != "" {
				items = append(items, item)
			}
		}
	}
	return items
}

// Pairs reads the values of a flag that takes NAME=VALUE.
func Pairs(flag string, values []string) (map[string]string, error) {
	pairs := map[string]string{}
	for _, pair := range values {
		name, value, found := strings.Cut(pair, "=")
		if name = strings.TrimSpace(name); !found || name == "" {
			return nil, fmt.Errorf("--%s %q: want NAME=VALUE", flag, pair)
		}
		pairs[name] = strings.TrimSpace(value)
	}
	return pairs, nil
}

// Settings reads the values of --set.
func Settings(values []string) (map[string]float64, error) {
	pairs, err := Pairs("set", values)
	settings := map[string]float64{}
	for name, text := range pairs {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("--set %s: %q is not a number, such as 4.5; give one setting for each --set", name, text)
		}
		settings[name] = value
	}
	return settings, err
}

// Headers reads the values of --header. An error never repeats a value, which may be a secret.
func Headers(values []string) (map[string]string, error) {
	headers := map[string]string{}
	for i, header := range values {
		name, value, found := strings.Cut(header, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, fmt.Errorf(`--header number %d is not of the form "Name: value"`, i+1)
		}
		headers[name] = value
	}
	return headers, nil
}
