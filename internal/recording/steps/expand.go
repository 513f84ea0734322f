package steps

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
)

var variable = regexp.MustCompile(`\$?\$\{[A-Za-z_]\w*\}`)

// Expand puts the value of NAME in place of each ${NAME} in a step's text, and marks that step secret. $${NAME} stands for ${NAME} itself.
func Expand(script []Step, lookUp func(name string) (string, error)) ([]Step, error) {
	script = slices.Clone(script)
	for i := range script {
		step, failure := &script[i], error(nil)
		step.Text = variable.ReplaceAllStringFunc(step.Text, func(written string) string {
			if written[1] == '$' {
				return written[1:]
			}
			value, err := lookUp(written[len("${") : len(written)-1])
			step.Secret, failure = true, cmp.Or(failure, err)
			return value
		})
		if failure != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, failure)
		}
	}
	return script, nil
}

// FromEnvironment looks a name up for Expand.
func FromEnvironment(name string) (string, error) {
	if value := os.Getenv(name); value != "" {
		return value, nil
	}
	return "", fmt.Errorf("the environment variable %s is empty or not set; to type ${%[1]s} itself, write $${%[1]s}", name)
}
