// Package version names the running build.
package version

// Number is the release that this source is, or leads to.
const Number = "0.1.0"
