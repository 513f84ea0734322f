package queries

import (
	"strings"
	"testing"
)

func TestOpenRejectsAGateThatAFileCouldNotHold(t *testing.T) {
	_, err := Open(t.Context(), Options{Gates: []Gate{{Name: "typo", Metric: "recal", AtLeast: new(0.9), MinN: 1}}})
	if err == nil || !strings.Contains(err.Error(), `did you mean "recall"?`) {
		t.Errorf("got %v", err)
	}
}
