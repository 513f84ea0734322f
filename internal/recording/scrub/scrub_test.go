package scrub

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"strings"
	"testing"
)

const (
	token = "Zx81PathTok3nQq7"
	jwt   = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + token
)

func TestSecretsAreKnownByNameAndShape(t *testing.T) {
	for _, pattern := range []string{
		"https://ada:@@@example.test/a", "postgres://ada:@@@db/shop", "/a?x=1&access_token=@@", `url("/i.png?X-Amz-Signature=@@")`,
		"/cb#id_token=@@&state=1", "/a?API_KEY=@@", "/a?password=@@", "/a?ticket=@@", "see /a?b=1&amp;token=@@ now",
		"/a?user[token]=@@", "/a?user%5Bpassword%5D=@@", "/a;jsessionid=@@", "/#/a?resetToken=@@", "/login?next=/cb?token=@@",
		"/login?next=%2Fcb%3Ftoken%3D@@", "/a?b=%2Fc%3Fd%3D%252Fe%253Fkey%253D@@", "/reset-password/@@", "/invite/7/@@/accept", "/a?next=%2Fverify%2F@@",
		"401 for Authorization: Bearer @@", `{"apiKey":"@@"}`, `{\"token\": \"@@\"}`, "Your API key: @@.", "failed with password=@@", "sk_live_@@",
	} {
		for _, secret := range []string{token, "9f86d081884c7d65"} {
			s, text := New("ticket"), strings.Replace(pattern, "@@", secret, 1)
			if got := s.Text(text); strings.Contains(got, secret) || s.Text(got) != got {
				t.Errorf("%s became %s, then %s", text, got, s.Text(got))
			}
		}
	}
	for text, secret := range map[string]string{
		"a " + jwt: "eyJ", "/s/" + token: token, "/verify/918273": "918273", "paid with 4242 4242 4242 4242.": "4242", "Basic YWRhOnNlc2FtZQ==": "YWRh",
	} {
		if got := New().Text(text); strings.Contains(got, secret) {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	s := New()
	s.KeepPage("http://shop2go.test:8080/w/3f2a9c1b7d")
	s.AddHeader("X-Environment", "staging")
	s.AddHeader("Authorization", "Bearer undefined")
	s.AddPassword("admin")
	s.AddPassword("shop2go")
	s.AddNamed("csrf_token", "{{csrf.token}}")
	s.AddNamed("", `{"theme":"dark","host":"shop2go.test:8080","handle":"blue-widget-2024","title":"home.hero.title","space":"3f2a9c1b7d"}`)
	for _, text := range []string{
		"/a?page=2&monkey=1", "ada@example.test", "https://example.test/@ada", "color: red; key=1", "/country?code=DE", "/a?token=undefined",
		"http://shop2go.test:8080/w/3f2a9c1b7d", "a dark staging admin: undefined", "/p/blue-widget-2024", "{{csrf.token}} home.hero.title",
		"Password: required", "Token: undefined", "Basic information", "/docs/Html5VideoPlayerComponent", "/orders/123456", "/assets/index-B3xK9aQ2mZ7pLw4R.js",
		"/shop/commit/9f86d081884c7d659a2feaa0c55ad015a3bf4f1b", "/help/reset/how-to-reset-in-2024", "order 4242424242424241", "sk-fading-circle-spinner",
		"data:image/png;base64,iVBOR/" + token + "/AAAA", "/wiki/Caf%C3%A9_%C3%A0_Paris_%C3%A9t%C3%A9",
	} {
		if got := s.Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestEchoesOfLearnedSecretsGo(t *testing.T) {
	const password = `Open "sesame" (1)!`
	s := New()
	for _, typed := range []string{password, "5555-4444-3333-1112", "q7!z", "737", "9", "1", "8", "2", "7", "3"} {
		s.AddPassword(typed)
	}
	s.AddHeader("Authorization", "Bearer abc123def456")
	s.AddHeader("Cookie", "a=1; id=visitor-4711")
	s.AddNamed("sid", "s%3AAbCd1234.Sig%2Bxyz")
	s.AddNamed("", `{"user":{"refresh":"r-77881122"}}`)
	s.AddURL("http://h/?token=t0k3n-4455&next=%2F%3Fotp%3D550912")
	for _, echo := range []string{
		password, url.QueryEscape(password), "Open%20%22sesame%22%20(1)!", `Open \"sesame\" (1)!`, strings.ToUpper(password), hex.EncodeToString([]byte(password)),
		base64.RawStdEncoding.EncodeToString([]byte(password)), "5555444433331112", "5555\u00a04444 3333 1112", "q7!z", "737", "918 273",
		"abc123def456", "visitor-4711", "s:AbCd1234.Sig+xyz", "r-77881122", "t0k3n-4455", "550912",
	} {
		if got := s.Text("is " + echo + "."); placeholders.ReplaceAllString(got, "") != "is ." || !s.Shows(echo) {
			t.Errorf("%s became %s", echo, got)
		}
	}
	for _, user := range []string{"a:", "ab:", "abc:"} {
		if got := s.Text(base64.StdEncoding.EncodeToString([]byte(user + password))); !HasPlaceholder(got) {
			t.Errorf("the password is left in %s", got)
		}
	}
	for _, text := range []string{"1737 or 737.5", "/a/737/b", "0.918273", "19182734"} {
		if got := s.Text(text); got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
	if got := s.Syntax("737 url(/a?c=737)"); got != "737 url(/a?c="+Password+")" {
		t.Errorf("CSS became %s", got)
	}
}

func TestPlaceholdersGiveNoShortValueAway(t *testing.T) {
	for _, name := range []string{"otp", "code", "token", "pin"} {
		a, b := "/a?"+name+"=918273", "/a?"+name+"=104455"
		if New().Text(a) != New().Text(b) {
			t.Errorf("%s depends on the code", New().Text(a))
		}
		if s := New(); s.Text(a) == s.Text(b) || s.Text(a) != New().Text(a) {
			t.Errorf("two addresses of one capture became %s and %s", s.Text(a), s.Text(b))
		}
	}
	if New().Text("/a?code=SKU-12") == New().Text("/a?code=SKU-13") || New().Text("/a?token="+token) != "/a?token="+hashOf(token, 4) {
		t.Error("pages that differ have one address")
	}
}

func TestSavedAddressesStillMatch(t *testing.T) {
	for saved, live := range map[string]string{
		"/a?otp=" + hashOf("918273", 4): "/a?otp=918273", "/c?code=" + hashOf("DE", 4): "/c?code=DE",
		"/reset/" + token: "/reset/" + token, "/p/" + hashOf("blue-widget-2024", 4): "/p/blue-widget-2024",
	} {
		if now := New().Text(live); !SameAddress(saved, now) || SameAddress(saved, "/x"+now) {
			t.Errorf("%s and %s", saved, now)
		}
	}
	if SameAddress("/c?code="+hashOf("DE", 4), "/c?code=FR") || SameAddress("/reset/"+token, New().Text("/reset/x"+token)) {
		t.Error("another page matches")
	}
}

func TestSecretInputs(t *testing.T) {
	for _, c := range []struct {
		about, value string
		secret       bool
	}{
		{"cc-number", "1", true}, {"one-time-code", "1", true}, {"apiKey", "x", true}, {"Card number", "1", true}, {"#code", "918273", true},
		{"notes", "4242 4242 4242 4242", true}, {"notes", jwt, true}, {"hook", "https://h.test/?token=abc", true},
		{"#order-code", "ORD-1042", false}, {"postal-code", "560001", false}, {"search", "spinning passengers", false}, {"email", "Ada.L0v3@example.test", false},
	} {
		if IsSecretInput(c.about, c.value) != c.secret {
			t.Errorf("%+v", c)
		}
	}
}

func TestCommandsKeepOnlyTheirOutline(t *testing.T) {
	for command, want := range map[string]string{
		"npm run db:reset && ./seed.sh":                "npm run db:reset && ./seed.sh",
		"PGPASSWORD='a b' psql -U ada -f db/reset.sql": "PGPASSWORD=… psql -U … -f db/reset.sql",
		"mysql -psesame --user=ada < seed.sql":         "mysql … --user=… < seed.sql",
		`echo sesame | ./reset ada "open; sesame"`:     "echo … | ./reset … …",
		"docker login -p sesame":                       "docker login -p …",
	} {
		if got := Command(command); got != strings.ReplaceAll(want, "…", Hidden) || Command(got) != got {
			t.Errorf("%s became %s, then %s", command, got, Command(got))
		}
	}
	s := New()
	s.AddArguments("PGPASSWORD=sesame mysql -pHunter22")
	if got := s.Text("sesame or Hunter22 denied"); got != Password+" or "+Password+" denied" {
		t.Errorf("the output became %q", got)
	}
}

func FuzzText(f *testing.F) {
	f.Add("pass1 \xff word", "/a?b=%2Fc%3Ftoken%3D1 pass1")
	f.Fuzz(func(_ *testing.T, secret, text string) {
		s := New()
		s.AddPassword(secret)
		s.AddURL(text)
		s.AddArguments(text)
		SameAddress(text, s.Text(text))
	})
}
