// Package outbox keeps what must happen after a commit, and runs it later.
//
// An effect is stored inside the document whose change causes it. So it is
// written in the same commit, costs no write of its own, and cannot be lost. It is
// removed only after its handler has succeeded, so it runs at least once, and a
// handler must be safe to repeat.
//
// Each kind of effect has its own index and its own share of a run's time. A
// kind that keeps failing therefore delays no other.
package outbox

import (
	"slices"
	"time"

	"example.com/comptoir/shared/store"
)

// Effect is one thing that must happen.
type Effect struct {
	// Kind chooses the handler. Key tells a document's effects of one kind apart.
	Kind string    `json:"kind"`
	Key  string    `json:"key,omitempty"`
	Due  time.Time `json:"due"`
	// Attempts counts the runs that have failed.
	Attempts int `json:"attempts,omitempty"`
}

func (e Effect) sameAs(other Effect) bool {
	return e.Kind == other.Kind && e.Key == other.Key && e.Due.Equal(other.Due) && e.Attempts == other.Attempts
}

// Effects are those of one document.
type Effects []Effect

// Add adds an effect, in place of any with the same kind and key.
func (all *Effects) Add(kind, key string, due time.Time) {
	all.Remove(kind, key)
	*all = append(*all, Effect{Kind: kind, Key: key, Due: due})
}

// Remove removes one effect, if it is there.
func (all *Effects) Remove(kind, key string) {
	*all = slices.DeleteFunc(*all, func(e Effect) bool { return e.Kind == kind && e.Key == key })
}

// Cancel removes every effect of a kind.
func (all *Effects) Cancel(kind string) {
	*all = slices.DeleteFunc(*all, func(e Effect) bool { return e.Kind == kind })
}

// Index adds the query fields by which a Runner finds the effects. Call it
// whenever their document is written.
func (all Effects) Index(fields store.Fields) {
	for _, e := range all {
		name := dueField(e.Kind)
		due := store.Instant(e.Due)
		if earliest := fields.Text(name); earliest == "" || due < earliest {
			fields[name] = due
		}
	}
}

// Shapes returns the queries that a collection must declare to hold effects of
// the given kinds.
func Shapes(kinds ...string) []store.Shape {
	shapes := make([]store.Shape, len(kinds))
	for i, kind := range kinds {
		shapes[i] = store.Shape{OrderBy: dueField(kind)}
	}
	return shapes
}

// Due returns the query for the documents that have an effect of a kind due before a time.
func Due(c *store.Collection, kind string, before time.Time, limit int) store.Query {
	return store.Query{Collection: c, OrderBy: dueField(kind), Before: store.Instant(before), Limit: limit}
}

func dueField(kind string) string { return "due_" + kind }
