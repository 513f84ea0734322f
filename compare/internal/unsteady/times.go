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
	clock    = regexp.MustCompile(`\d\d?:(\d\d)`)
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
	own := strings.Join(slices.DeleteFunc(slices.Clone(phrase.Words), func(word string) bool { return slices.Contains(other.Words, word) }), " ")
	whole := strings.Join(phrase.Words, " ")
	if minutes := clock.FindStringSubmatch(own); minutes != nil {
		return isMinuteOf(minutes[1], at) || (hasDayOf(clock.ReplaceAllString(whole, ""), at) && !phrase.IsRelative())
	}
	if phrase.IsRelative() {
		return true
	}
	// A date turns over only at some midnight.
	mayTurn := at.Sub(otherAt).Abs() >= time.Hour || at.UTC().Day() != otherAt.UTC().Day()
	return mayTurn && (hasDayOf(whole, at) || !number.MatchString(whole))
}

// isMinuteOf allows for any time zone, and for the time that a recording takes.
func isMinuteOf(text string, at time.Time) bool {
	const zoneStep, early, late = 30, 1, 3
	minute, _ := strconv.Atoi(text)
	return (minute-at.UTC().Minute()+early+60)%zoneStep <= early+late
}

// hasDayOf reports whether a date could be that of a moment, in some time zone.
func hasDayOf(date string, at time.Time) bool {
	return slices.ContainsFunc(number.FindAllString(date, -1), func(digits string) bool {
		day, _ := strconv.Atoi(digits)
		return day == at.Add(-12*time.Hour).UTC().Day() || day == at.UTC().Day() || day == at.Add(14*time.Hour).UTC().Day()
	})
}
