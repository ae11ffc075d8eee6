package langtest_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"example.com/comptoir/shared/lang"
	"example.com/comptoir/shared/lang/langtest"
)

func TestProblemsNamesEachKind(t *testing.T) {
	const entries = `{"Good %s": "Bon %v", "Dead": "Mort", "%d of %s": "%s sur %d", "over %d": "plus de %d"}`
	catalogue := lang.NewCatalogue(fstest.MapFS{"fr/all.yaml": {Data: []byte(entries)}})
	got := langtest.Problems(catalogue, []langtest.Text{
		{English: "Good %s"}, {English: "New", Where: "a.go"}, {English: "%d of %s"}, {English: "over %d", Finished: true},
	})
	want := []string{
		`belongs under fr/sentences: "over %d"`, `dead entry: "Dead"`,
		`no French: "New" (a.go)`, `other verbs in French: "%d of %s"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
