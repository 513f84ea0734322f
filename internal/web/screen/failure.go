package screen

import "regexp"

// refusal matches a page that a router or a server shows in place of one that it does not have, or will not give.
var refusal = regexp.MustCompile(`(?i)^\W*((error )?4(0[0-9]|10)\W*$|((error )?4\d\d\W+)?((page )?not found|(this|the) page (could not be found|does not exist|doesn.t exist)|` +
	`forbidden\W*$|access denied|seite nicht gefunden|page (introuvable|non trouvée)|página (no|não) encontrada|pagina non trovata|страница не найдена))`)

// SaysFailure reports whether a text opens as an error message does. Only a page that once said otherwise is at fault for that alone.
func SaysFailure(text string) bool {
	return apology.MatchString(text) || diagnostic.MatchString(text) || bareError.MatchString(text) || refusal.MatchString(text)
}
