package address

import "testing"

func TestOnThisMachine(t *testing.T) {
	for address, want := range map[string]bool{
		"https://LOCALHOST:8443/": true, "http://shop.localhost/": true, "http://127.0.0.2/": true, "http://[::1]:3000/": true,
		"https://localhost.example.com/": false, "http://192.168.1.4/": false, "http://localhost@example.com/": false, "/relative": false,
	} {
		if got := OnThisMachine(address); got != want {
			t.Errorf("%s: got %v", address, got)
		}
	}
}
