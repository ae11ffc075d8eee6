package eval

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

func booksOfFormat(format int) *store.Collection {
	return &store.Collection{Name: "books", Format: format, Lists: []string{"tag"}, Shapes: []store.Shape{
		{OrderBy: "year", Optional: []string{"shelf", "tag"}},
		{OrderBy: "year", Descending: true},
	}}
}

// besideSQLite runs a test on the memory store, and on SQLite to show that the
// test asks for what a real store does.
func besideSQLite(t *testing.T, test func(*testing.T, storetest.Opener)) {
	t.Run("memory", func(t *testing.T) {
		m := &memory{}
		test(t, func(...*store.Collection) store.Store { return m })
	})
	t.Run("sqlite", func(t *testing.T) { test(t, storetest.SQLite(t, schema.Database{Name: "library"})) })
}

func commit(t *testing.T, s store.Store, writes ...store.Write) {
	t.Helper()
	if err := s.Commit(t.Context(), writes...); err != nil {
		t.Fatal(err)
	}
}

// requireIDs checks the ids that a query finds, in pages of two, and its counts.
func requireIDs(t *testing.T, s store.Store, q store.Query, want string) {
	t.Helper()
	q.Limit = 2
	var ids []string
	for page, err := range store.Pages(t.Context(), s, q) {
		for _, doc := range must(page, err) {
			ids = append(ids, doc.ID)
			if doc.Outdated() != q.Outdated {
				t.Errorf("%s is of format %d", doc.ID, doc.Format)
			}
		}
	}
	if got := strings.Join(ids, " "); got != want {
		t.Errorf("%+v found %q, want %q", q, got, want)
	}
	for _, limit := range []int{2, 100} {
		q.Limit = limit
		if count := must(s.Count(t.Context(), q)); count != min(len(ids), limit) {
			t.Errorf("%+v counted %d of %q", q, count, ids)
		}
	}
}

func TestMemoryFiltersOrdersAndCounts(t *testing.T) {
	besideSQLite(t, func(t *testing.T, open storetest.Opener) {
		books := booksOfFormat(1)
		s := open(books)
		for id, fields := range map[string]store.Fields{
			"a": {"year": "2003", "shelf": "top", "tag": []string{"red", "old"}},
			"b": {"year": "2001", "shelf": "top"},
			"c": {"year": "2002", "tag": []string{"red"}},
			"d": {"year": "2002"},
			"e": {"shelf": "top"},
		} {
			commit(t, s, store.Write{Key: books.Key(id), Body: []byte("{}"), Fields: fields})
		}
		for want, q := range map[string]store.Query{
			"b c d a": {},
			"a d c b": {Descending: true},
			"c d":     {From: "2002", Before: "2003"},
			"b a":     {Where: map[string]string{"shelf": "top"}},
			"c a":     {Where: map[string]string{"tag": "red"}},
		} {
			q.Collection = books
			q.OrderBy = "year"
			requireIDs(t, s, q, want)
		}
		requireIDs(t, s, store.Query{Collection: books, Outdated: true}, "")
	})
}

func TestMemoryFindsOutdatedDocumentsByFormatThenID(t *testing.T) {
	besideSQLite(t, func(t *testing.T, open storetest.Opener) {
		for _, format := range []int{9, 10, 11} {
			books := booksOfFormat(format)
			s := open(books)
			for _, letter := range "cab" {
				commit(t, s, store.Write{Key: books.Key(fmt.Sprintf("%c%d", letter, format)), Body: []byte("{}")})
			}
		}
		books := booksOfFormat(11)
		s := open(books)
		outdated := store.Query{Collection: books, Outdated: true}
		requireIDs(t, s, outdated, "a9 b9 c9 a10 b10 c10")

		docs := must(s.Get(t.Context(), books.Key("b9"), books.Key("c10")))
		rewrite := store.Write{Key: docs[0].Key, Version: docs[0].Version, Body: []byte("{}")}
		commit(t, s, rewrite, store.Write{Key: docs[1].Key, Version: docs[1].Version, Delete: true})
		requireIDs(t, s, outdated, "a9 c9 a10 b10")
		if err := s.Commit(t.Context(), rewrite); !errors.Is(err, store.ErrConflict) {
			t.Errorf("a stale write gave %v", err)
		}
	})
}

func TestMemoryAddsToCounters(t *testing.T) {
	besideSQLite(t, func(t *testing.T, open storetest.Opener) {
		loans := &store.Collection{Name: "loans", Format: 1, Counting: true}
		s := open(loans)
		key := loans.Key("may")
		commit(t, s, store.Write{Key: key, Add: map[string]int64{"out": 2, "late": 1}})
		commit(t, s, store.Write{Key: key, Add: map[string]int64{"out": 3}})
		got := must(s.Get(t.Context(), key))[0].Counters
		if !maps.Equal(got, map[string]int64{"out": 5, "late": 1}) {
			t.Errorf("the counters are %v", got)
		}
	})
}
