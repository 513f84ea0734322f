package unsteady

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pagereel/pagereel/internal/walk"
)

var (
	// measured matches how long something took, which no two loads agree on.
	measured = regexp.MustCompile(`\d[\d.,]*\s?(?:ms|µs|μs|milliseconds?)\b|\d+[.,]\d{2,}\s?(?:s|secs?|seconds)\b`)
	clock    = regexp.MustCompile(`(\d\d?):(\d\d)`)
	number   = regexp.MustCompile(`\d+`)
	// isoStamp parts a date from its clock, which would else be one word.
	isoStamp = regexp.MustCompile(`(\d)t(\d\d:)`)
)

// DifferInTime reports whether two texts differ only as the passing of time between their recordings explains.
// A date or an hour that is not the recording's own, such as a shop's opening time, is a text like any other.
func DifferInTime(texts [2]string, recorded [2]time.Time) bool {
	var phrases [2][]walk.Phrase
	var plain [2]string
	for side, text := range texts {
		plain[side] = measured.ReplaceAllString(text, "ms")
		if recorded[0].Year() != recorded[1].Year() {
			plain[side] = strings.ReplaceAll(plain[side], strconv.Itoa(recorded[side].Year()), "0")
		}
		phrases[side] = walk.Phrases(isoStamp.ReplaceAllString(strings.ToLower(plain[side]), "$1 $2"))
	}
	if plain[0] == plain[1] {
		return true
	}
	passed := false
	same := slices.EqualFunc(phrases[0], phrases[1], func(a, b walk.Phrase) bool {
		if slices.Equal(a.Words, b.Words) {
			return true
		}
		passed = true
		return a.IsTime() && b.IsTime() && tellsOwnTime(a, b, recorded[0], recorded[1]) && tellsOwnTime(b, a, recorded[1], recorded[0])
	})
	return same && passed
}

// tellsOwnTime reports whether what sets a phrase apart from another follows from when it was recorded.
func tellsOwnTime(phrase, other walk.Phrase, at, otherAt time.Time) bool {
	whole := strings.Join(phrase.Words, " ")
	if ahead, isClock := minutesAhead(phrase, other, at); isClock {
		otherAhead, _ := minutesAhead(other, phrase, otherAt)
		return inOneZone(ahead, otherAhead) || (hasDayOf(clock.ReplaceAllString(whole, ""), at) && !phrase.IsRelative())
	}
	if phrase.IsRelative() {
		return true
	}
	// A date turns over only at some midnight.
	mayTurn := at.Sub(otherAt).Abs() >= time.Hour || at.UTC().Day() != otherAt.UTC().Day()
	return mayTurn && (hasDayOf(whole, at) || !number.MatchString(whole))
}

// dial is the minutes that a clock with no AM or PM tells apart.
const dial = 12 * 60

// minutesAhead is how far the clock that sets a phrase apart from another is ahead of a moment in UTC.
func minutesAhead(phrase, other walk.Phrase, at time.Time) (minutes int, isClock bool) {
	own := slices.DeleteFunc(slices.Clone(phrase.Words), func(word string) bool { return slices.Contains(other.Words, word) })
	shown := clock.FindStringSubmatch(strings.Join(own, " "))
	if shown == nil {
		return 0, false
	}
	hour, _ := strconv.Atoi(shown[1])
	minute, _ := strconv.Atoi(shown[2])
	return ((hour-at.UTC().Hour())*60 + minute - at.UTC().Minute() + 2*dial) % dial, true
}

// inOneZone reports whether two clocks are right in the same time zone, allowing for the time that a recording takes.
func inOneZone(ahead, otherAhead int) bool {
	const zoneStep, early, late = 30, 1, 3
	zoneOf := func(minutes int) int { return (minutes + early) % dial / zoneStep }
	return (ahead+early)%zoneStep <= early+late && zoneOf(ahead) == zoneOf(otherAhead)
}

// hasDayOf reports whether a date could be that of a moment, in some time zone.
func hasDayOf(date string, at time.Time) bool {
	return slices.ContainsFunc(number.FindAllString(date, -1), func(digits string) bool {
		day, _ := strconv.Atoi(digits)
		return day == at.Add(-12*time.Hour).UTC().Day() || day == at.UTC().Day() || day == at.Add(14*time.Hour).UTC().Day()
	})
}
