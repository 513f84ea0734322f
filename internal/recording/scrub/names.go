package scrub

import (
	"regexp"
	"strings"

	"github.com/pagereel/pagereel/internal/recording/safety"
)

// secrecy is what a name says of the value that stands under it.
type secrecy int

const (
	public secrecy = iota
	// doubtful names, such as code and key, also stand over countries and sort orders.
	doubtful
	// issued values are made by a program, and chosen ones by a person or for a person to type.
	issued
	chosen
)

// These match the end of a name in safety.PlainWords.
var (
	chosenName = regexp.MustCompile(`(password|passwd|passphrase|passcode|(^| )(pass|pwd|pw|t?otp|pin|cvv|cvc|csc|ssn|iban)|` +
		`(card|cc) ?(number|num|no)|(verification|security|recovery|backup|otp|mfa|2fa|sms|pin|one time) ?code)( ?(\d|confirm|confirmation))?$`)
	issuedName = regexp.MustCompile(`(token|secret|signature|credentials?|(api|access|secret|private|license|auth|session) ?key|session ?id|sessid|` +
		`(^| )(auth|authorization|bearer|jwt|sig|hmac|csrf|xsrf|refresh|code verifier|saml ?response))$`)
	doubtfulName = regexp.MustCompile(`^(key|code)$|(^| )(sid|session)$`)
	// Most names hold none of these, and are spared the patterns.
	nameParts = strings.Fields("pass pw otp pin cv csc ssn iban card cc code token secret sig credential key sess auth bearer jwt hmac srf refresh saml sid")
)

func secrecyOf(name string) secrecy {
	if !containsAny(strings.ToLower(name), nameParts) {
		return public
	}
	switch words := safety.PlainWords(name); {
	case chosenName.MatchString(words):
		return chosen
	case issuedName.MatchString(words):
		return issued
	case doubtfulName.MatchString(words):
		return doubtful
	}
	return public
}

var (
	secretField = regexp.MustCompile(`password|passwd|passphrase|passcode|passwort|kennwort|mot de passe|contraseña|wachtwoord|пароль|密码|パスワード|비밀번호|` +
		`kartennummer|numéro de carte|número de (la )?tarjeta|卡号|验证码|(^| )(` +
		`pass|pwd|pw|senha|pin|[th]?otp\d*|2fa|mfa|two factor|cvv2?|cvc2?|csc|ssn|social security|iban|secret|token|jwt|mnemonic|(seed|recovery) phrase|` +
		`cc ?(number|num|exp)|(card|account|routing) ?(number|num|no)|(credit|debit) ?card|` +
		`(api|access|secret|private|licen[cs]e|auth|recovery) ?key|` +
		`(one time|verification|verify|security|recovery|backup|confirmation|auth|authentication|authenticator|access|login|sms|digit) ?code` +
		`)( |$)`)
	codeField   = regexp.MustCompile(`(^| )(code|key|card)( |$)`)
	publicCodes = regexp.MustCompile(`zip|post|promo|coupon|discount|product|order|item|area|country|tracking`)
)

// IsSecretField reports whether a field takes a password, a card, a one-time code or a key.
// about is its type, autocomplete, name, id and label.
func IsSecretField(about string) bool { return secretField.MatchString(safety.PlainWords(about)) }

// IsSecretInput reports whether a value that is typed into a field is a secret, by the field or by its own looks.
func IsSecretInput(about, value string) bool {
	if IsSecretField(about) || isDense(value) || New().Text(value) != value {
		return true
	}
	words := safety.PlainWords(about)
	return codeField.MatchString(words) && !publicCodes.MatchString(words) && (isCode(alphanumerics(value)) || looksIssued(value))
}

func containsAny(text string, parts []string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
