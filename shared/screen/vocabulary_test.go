package screen

import (
	"slices"
	"testing"
)

// A class that no rule, theme or label reads is a misspelt section in a language file.
func TestEveryClassIsUsed(t *testing.T) {
	t.Parallel()
	v := loadedVocabulary()
	l := v.labels
	used := v.anyText.union(v.lead).union(v.plain).union(v.goods).union(v.pointed).union(l.personal).union(l.impersonal).union(l.banking).union(l.service).union(l.filler).union(l.currency)
	used = used.union(v.clues.own).union(l.likelyBank)
	for _, r := range v.shapes.rules {
		for _, st := range r.steps {
			used = used.union(st.class)
		}
	}
	for name, class := range v.classes {
		if n := slices.Collect(class.all())[0]; !used.meets(class) && v.themes.ofClass[n] == 0 {
			t.Errorf("nothing uses the class %q", name)
		}
	}
}

func BenchmarkLoadVocabulary(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		loadVocabulary()
	}
}
