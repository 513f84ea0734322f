// Package htmlreport renders a run as one HTML file that needs no server or network.
package htmlreport

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"

	"github.com/pagereel/pagereel/internal/result"
)

//go:embed page/*.js page/*.css
var assets embed.FS

// scripts are in the order that they need each other.
var scripts = []string{"widgets.js", "pictures.js", "labelling.js", "coverage.js", "findings.js", "changes.js", "walk.js", "main.js"}

// The policy lets only the report's own script and style run, and nothing load.
const document = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'">
<title>pagereel: %s</title>
<link rel="icon" href="data:,">
<style>%s</style>
</head>
<body>
<noscript><p>This report needs JavaScript. Save the file and open it in a browser.</p></noscript>
<script type="application/json" id="data">%s</script>
<script>%s</script>
</body>
</html>
`

// Write writes the report. Findings that the run has a label for start out labelled.
func Write(out io.Writer, run *result.Run) error {
	style, err := join("report.css")
	if err != nil {
		return err
	}
	script, err := join(scripts...)
	if err != nil {
		return err
	}
	// Marshal escapes <, so no page text can end the script element.
	payload, err := json.Marshal(build(run))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, document, policyHash(style), policyHash(script), html.EscapeString(run.Verdict()), style, payload, script)
	return err
}

func join(names ...string) (joined []byte, err error) {
	for _, name := range names {
		raw, err := assets.ReadFile("page/" + name)
		if err != nil {
			return nil, err
		}
		// A browser hashes the text after turning CRLF, which a Windows checkout has, into LF.
		joined = append(joined, bytes.ReplaceAll(raw, []byte("\r"), nil)...)
	}
	return joined, nil
}

func policyHash(content []byte) string {
	sum := sha256.Sum256(content)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
