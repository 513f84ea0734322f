// Package defaults holds the recorder's defaults, which its flags also show.
package defaults

import "time"

// The defaults of the capture.Options with these names.
const (
	Screens     = 5
	Timeout     = 2 * time.Minute
	RequestWait = 16 * time.Second
)
