// Package playwright tests the npm package as a team would use it. `make playwright` runs it.
package playwright
