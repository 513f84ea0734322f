package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// checkpointPage is an admin page of about 1,300 elements.
const checkpointPage = "production/icons.html"

//go:embed checkpoint.spec.cjs
var checkpointSpec []byte

// compareCheckpoint times a checkpoint beside toHaveScreenshot, turn about in one test.
func (l *lab) compareCheckpoint() error {
	project := filepath.Join(l.dir, "checkpoint")
	packed, err := timed(exec.Command("scripts/npm.sh", l.binary, project))
	if err != nil {
		return err
	}
	if _, err := timed(exec.Command("npm", "install", "--prefix", project, "--no-audit", "--no-fund", "@playwright/test@1", strings.TrimSpace(string(packed.stdout)))); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(project, "checkpoint.spec.cjs"), checkpointSpec, 0o600); err != nil {
		return err
	}
	command := exec.Command("npx", "playwright", "test", "--update-snapshots=missing", "--timeout=120000")
	command.Dir, command.Env = project, append(os.Environ(), "PAGE="+l.checkpointURL, "BROWSER="+l.browser, "BROWSER_FLAG="+loopbackOnly)
	ran, err := timed(command)
	if err != nil {
		return err
	}
	var times struct{ Elements, CheckpointMS, ScreenshotMS float64 }
	if text, err := os.ReadFile(filepath.Join(project, "times.json")); err != nil || json.Unmarshal(text, &times) != nil {
		return fmt.Errorf("the test left no times:\n%s", ran.stdout)
	}
	row(fmt.Sprintf("A Playwright checkpoint of %.0f elements", times.Elements), fmt.Sprintf("%.0f ms", times.CheckpointMS),
		fmt.Sprintf("`toHaveScreenshot`, %.0f ms", times.ScreenshotMS), fmt.Sprintf("%.1fx the time", times.CheckpointMS/times.ScreenshotMS))
	return nil
}
