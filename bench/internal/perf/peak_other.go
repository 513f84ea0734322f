//go:build !linux

package main

import (
	"math"
	"os"
)

func peakMB(*os.ProcessState) float64 { return math.NaN() }
