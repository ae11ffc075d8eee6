package storetest_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/storetest"
)

// The books of earlier releases: one had another query, and one had none.
var (
	shelvedBooks = &store.Collection{Name: "books", Format: 1, Shapes: []store.Shape{{OrderBy: "shelf", Optional: []string{"author"}}}}
	keyedBooks   = &store.Collection{Name: "books", Format: 1}
)

type novel struct{ ID string }

var upgradeBooks = store.NewUpgrade(books, store.JSON[novel], func(_ context.Context, tx *store.Tx, novels []*novel) error {
	for _, n := range novels {
		tx.Add(tallies.Key("upgraded"), "books", 1)
		if err := tx.Put(books.Key(n.ID), n, store.Fields{"year": "1900"}); err != nil {
			return err
		}
	}
	return nil
})

func writeOldBooks(t *testing.T, s store.Store, old *store.Collection, from, count int) {
	t.Helper()
	var writes []store.Write
	for i := range count {
		id := fmt.Sprint("b", from+i)
		w := store.Write{Key: old.Key(id), Body: fmt.Appendf(nil, `{"ID": %q}`, id)}
		if old == shelvedBooks {
			w.Fields = store.Fields{"shelf": "A"}
		}
		writes = append(writes, w)
	}
	commit(t, s, writes...)
}

func countBooks(t *testing.T, s store.Store) int {
	t.Helper()
	count, err := s.Count(t.Context(), store.Query{Collection: books, OrderBy: "year", Limit: 1000})
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func TestAnUpgradeCanStopAndRaceAndStillRewritesEachDocumentOnce(t *testing.T) {
	for _, old := range []*store.Collection{shelvedBooks, keyedBooks} {
		storetest.Each(t, database, func(t *testing.T, open storetest.Opener) {
			writeOldBooks(t, open(old), old, 0, 350)
			s := open()
			upgrader := store.NewUpgrader(s, 0, upgradeBooks)
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			if progress, err := upgrader.Run(ctx, func(store.Progress) { interrupt() }); err == nil || progress.Upgraded != 100 {
				t.Fatalf("an interrupted run gave %+v, %v", progress, err)
			}
			left, err := upgrader.Count(t.Context())
			if ready := upgrader.Ready(t.Context()); left != 250 || err != nil || !errors.Is(ready, store.ErrUpgrading) {
				t.Fatalf("%d are left (%v), and Ready gives %v", left, err, ready)
			}

			var racing sync.WaitGroup
			for _, handle := range []store.Store{s, open(), open()} {
				racing.Go(func() {
					if _, err := store.NewUpgrader(handle, 0, upgradeBooks).Run(t.Context(), nil); err != nil {
						t.Error(err)
					}
				})
			}
			racing.Wait()
			rewritten := get(t, s, tallies.Key("upgraded")).Counters["books"]
			if err := upgrader.Ready(t.Context()); err != nil || rewritten != 350 || countBooks(t, s) != 350 {
				t.Errorf("%d were rewritten, the new query finds %d, and Ready gives %v", rewritten, countBooks(t, s), err)
			}
		})
	}
}

func TestReadyNoticesWhatAnEarlierReleaseWritesLater(t *testing.T) {
	t.Parallel()
	storetest.Each(t, database, func(t *testing.T, open storetest.Opener) {
		old, s := open(keyedBooks), open()
		strict, patient := store.NewUpgrader(s, 0, upgradeBooks), store.NewUpgrader(s, time.Minute, upgradeBooks)
		if err := strict.Ready(t.Context()); err != nil {
			t.Fatal(err)
		}
		writeOldBooks(t, old, keyedBooks, 0, 3)
		if err := strict.Ready(t.Context()); !errors.Is(err, store.ErrUpgrading) || countBooks(t, s) != 0 {
			t.Errorf("with no patience: %v, and %d books", err, countBooks(t, s))
		}
		if err := patient.Ready(t.Context()); err != nil || countBooks(t, s) != 3 {
			t.Errorf("with patience: %v, and %d books", err, countBooks(t, s))
		}
	})
}

func TestAnUnreadableDocumentIsNamedAndStopsOnlyWhatMustBeComplete(t *testing.T) {
	t.Parallel()
	storetest.Each(t, database, func(t *testing.T, open storetest.Opener) {
		old := open(keyedBooks)
		commit(t, old, store.Write{Key: keyedBooks.Key("a-torn"), Body: []byte("{")})
		writeOldBooks(t, old, keyedBooks, 0, 2)
		s := open()
		upgrader := store.NewUpgrader(s, 0, upgradeBooks)
		progress, err := upgrader.Run(t.Context(), nil)
		if err != nil || progress.Upgraded != 2 || len(progress.Unreadable) != 1 || !strings.Contains(progress.Unreadable[0].Error(), "books/a-torn") {
			t.Fatalf("got %+v, %v", progress, err)
		}
		if err := upgrader.Ready(t.Context()); err != nil {
			t.Error(err)
		}

		future := &store.Collection{Name: "books", Format: 3, Shapes: books.Shapes, Lists: books.Lists}
		commit(t, open(future), store.Write{Key: future.Key("a-newer"), Body: []byte("{}"), Fields: store.Fields{"year": "1900"}})
		q := store.Query{Collection: books, OrderBy: "year", Limit: 10}
		listing, err := store.List(t.Context(), s, q, store.JSON[novel])
		if err != nil || len(listing.Items) != 2 || !slices.Equal(listing.Unreadable, []string{"a-newer"}) {
			t.Errorf("List gave %+v, %v", listing, err)
		}
		for _, err = range store.All(t.Context(), s, q, store.JSON[novel]) {
		}
		if key, _ := store.Unreadable(err); key != books.Key("a-newer") || !strings.Contains(err.Error(), "books/a-newer has format 3") {
			t.Errorf("All ended with %v", err)
		}
	})
}

func TestACommitThatIsTooLateIsNotApplied(t *testing.T) {
	contract(t, func(t *testing.T, s store.Store) {
		key := books.Key("late")
		err := store.Update(t.Context(), s, []store.Key{key}, func(tx *store.Tx) error {
			tx.CommitWithin(-time.Second)
			return tx.Put(key, 1, nil)
		})
		if err == nil || get(t, s, key).Exists() {
			t.Errorf("got %v", err)
		}
	})
}
