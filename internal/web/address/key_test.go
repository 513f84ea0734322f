package address

import (
	"net/url"
	"testing"
)

func TestAKeyComesBackWholeAndLeavesAnAddress(t *testing.T) {
	const key = "test:cart.spec.ts › takes 10% off #1? › :~: %25"
	for _, page := range []string{"http://localhost/", "http://localhost/#/cart?x=1", "about:blank"} {
		keyed := WithKey(page, key)
		if _, err := url.Parse(keyed); err != nil || KeyOf(keyed) != key {
			t.Errorf("%s has the key %q, %v", keyed, KeyOf(keyed), err)
		}
	}
	if key := KeyOf("http://localhost/#:~:text=cart"); key != "" {
		t.Errorf("a text fragment is the key %q", key)
	}
}
