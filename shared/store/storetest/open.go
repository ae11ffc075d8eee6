// Package storetest holds the suite that every store passes, and gives tests
// of business rules an empty store of each kind.
package storetest

import (
	"context"
	"crypto/rand"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/firestore"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/sqlite"
	"example.com/comptoir/shared/testenv"
)

// Opener returns a new handle on one database at each call. Handles share no
// memory, so two of them race as two processes do. Given collections, a handle
// has those in place of the database's, as another release would.
type Opener func(collections ...*store.Collection) store.Store

// SQLite returns an opener of an empty SQLite database.
func SQLite(t testing.TB, database schema.Database) Opener {
	path := filepath.Join(t.TempDir(), database.Name+".db")
	return func(collections ...*store.Collection) store.Store {
		if len(collections) == 0 {
			collections = database.Collections
		}
		s, err := sqlite.Open(path, collections...)
		if err != nil {
			t.Fatal(err)
		}
		return closing(t, s)
	}
}

// Firestore returns an opener of an empty database on the emulator.
func Firestore(t testing.TB, database schema.Database) Opener {
	testenv.NeedEnv(t, "FIRESTORE_EMULATOR_HOST")
	project := Project()
	return func(...*store.Collection) store.Store { return closing(t, firestore.New(project, database.Name)) }
}

// Project returns a project id that no other test uses on the emulators.
func Project() string { return "demo-" + strings.ToLower(rand.Text()[:16]) }

// Each runs test once on each kind of store.
func Each(t *testing.T, database schema.Database, test func(*testing.T, Opener)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, SQLite(t, database)) })
	t.Run("firestore", func(t *testing.T) { test(t, Firestore(t, database)) })
}

func closing(t testing.TB, s store.Store) store.Store {
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Errorf("close the store: %v", err)
		}
	})
	return s
}

// Meter counts what passes through a store, as Firestore bills it.
type Meter struct {
	store.Store
	Trips, Reads, Writes atomic.Int64
}

// Get implements store.Store.
func (m *Meter) Get(ctx context.Context, keys ...store.Key) ([]store.Doc, error) {
	documents := len(keys)
	for _, key := range keys {
		if key.Collection.Counting {
			documents += store.CounterShards - 1
		}
	}
	m.read(documents)
	return m.Store.Get(ctx, keys...)
}

// Query implements store.Store. A page costs one more read than it holds.
func (m *Meter) Query(ctx context.Context, q store.Query) (store.Page, error) {
	page, err := m.Store.Query(ctx, q)
	m.read(len(page.Docs) + min(len(page.Next), 1))
	return page, err
}

// Count implements store.Store. It costs a read for each thousand counted.
func (m *Meter) Count(ctx context.Context, q store.Query) (int, error) {
	count, err := m.Store.Count(ctx, q)
	m.read((count + 999) / 1000)
	return count, err
}

// Commit implements store.Store.
func (m *Meter) Commit(ctx context.Context, writes ...store.Write) error {
	m.Trips.Add(1)
	m.Writes.Add(int64(len(writes)))
	return m.Store.Commit(ctx, writes...)
}

func (m *Meter) read(documents int) {
	m.Trips.Add(1)
	m.Reads.Add(int64(max(documents, 1)))
}
