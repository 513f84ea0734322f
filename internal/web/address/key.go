package address

import "strings"

// directive starts the part of a fragment that Chromium keeps from the page.
const directive = ":~:"

// The kinds of key.
const (
	TestKey  = "test:"
	StoryKey = "story:"
)

// WithKey returns an address that opens the same page, and that is known by key whatever else
// it says. That tells apart the states of one address, and joins those of an address that changes.
func WithKey(address, key string) string {
	if key == "" {
		return address
	}
	if !strings.Contains(address, "#") {
		address += "#"
	}
	return address + directive + strings.ReplaceAll(key, "%", "%25")
}

// WithoutKey undoes WithKey.
func WithoutKey(address string) string {
	if KeyOf(address) == "" {
		return address
	}
	page, _, _ := strings.Cut(address, directive)
	return strings.TrimSuffix(page, "#")
}

// KeyOf returns the key that WithKey gave an address, or "".
func KeyOf(address string) string {
	if _, key, _ := strings.Cut(address, directive); IsKey(key) {
		return strings.ReplaceAll(key, "%25", "%")
	}
	return ""
}

// IsKey tells a key from a path.
func IsKey(page string) bool {
	return strings.HasPrefix(page, TestKey) || strings.HasPrefix(page, StoryKey)
}
