package address

import (
	"net/url"
	"slices"
	"strings"
)

// AllowAdvice names the flags that let requests for these addresses through isolation.
func AllowAdvice(blocked ...string) string {
	var flags []string
	for _, address := range blocked {
		u, err := url.Parse(address)
		if err != nil {
			continue
		}
		// A socket has the origin of the server that upgrades it.
		flag := "--allow-origin " + strings.Replace(u.Scheme, "ws", "http", 1) + "://" + u.Host
		if !slices.Contains(flags, flag) {
			flags = append(flags, flag)
		}
	}
	return "pass " + strings.Join(flags, " ")
}
