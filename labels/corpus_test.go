package labels

import "testing"

func TestCorpusLabelsAgreeAndSayWhoJudgedAndWhy(t *testing.T) {
	all, err := Corpus()
	if _, conflict := NewSet(all); err != nil || conflict != nil || len(all) == 0 {
		t.Fatal(len(all), err, conflict)
	}
	for _, label := range all {
		if label.By == "" || label.Note == "" {
			t.Errorf("%+v lacks its judge or its note", label)
		}
	}
}
