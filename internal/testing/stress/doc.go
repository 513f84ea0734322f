// Package stress holds the tests that kill processes, fill disks and wait out
// deadlines. They run the real binary, under the build tag "stress": `make stress`.
package stress
