package eval

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/comptoir/shared/store"
)

// memory is a store that costs nothing to empty, so that each case has a clean
// one. It also keeps every write, even one later replaced, to search for leaks.
// The zero value is an empty store.
type memory struct {
	mu      sync.Mutex
	rows    map[rowKey]row
	written []store.Write
}

// rowKey has the collection's name, which stays the same from one format to the next.
type rowKey struct{ collection, id string }

func keyOf(key store.Key) rowKey { return rowKey{key.Collection.Name, key.ID} }

// row is a document, and what queries see of it.
type row struct {
	doc    store.Doc
	fields store.Fields
}

// read returns the document under the reader's key, whose collection says which
// format is current.
func (r row) read(key store.Key) store.Doc {
	doc := r.doc
	doc.Key = key
	return doc
}

func (m *memory) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.rows = nil
	m.written = nil
}

func (m *memory) writes() []store.Write {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clip(m.written)
}

// Get implements store.Store.
func (m *memory) Get(_ context.Context, keys ...store.Key) ([]store.Doc, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	docs := make([]store.Doc, len(keys))
	for i, key := range keys {
		docs[i] = m.rows[keyOf(key)].read(key)
	}
	return docs, nil
}

// Commit implements store.Store.
func (m *memory) Commit(_ context.Context, writes ...store.Write) error {
	if err := store.Check(writes); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, w := range writes {
		if !w.Collection.Counting && w.Version != m.rows[keyOf(w.Key)].doc.Version {
			return store.ErrConflict
		}
	}
	for _, w := range writes {
		m.apply(w)
	}
	return nil
}

func (m *memory) apply(w store.Write) {
	m.written = append(m.written, w)
	key := keyOf(w.Key)
	if w.Delete {
		delete(m.rows, key)
		return
	}
	// The counters go in a new map, since a reader may still hold the last one.
	counters := maps.Clone(w.Add)
	for name, count := range m.rows[key].doc.Counters {
		counters[name] += count
	}
	version := store.Version(len(m.written))
	doc := store.Doc{Version: version, Format: w.Collection.Format, Body: w.Body, Counters: counters}
	if m.rows == nil {
		m.rows = map[rowKey]row{}
	}
	m.rows[key] = row{doc, w.Fields}
}

// Query implements store.Store.
func (m *memory) Query(_ context.Context, q store.Query) (store.Page, error) {
	matches, err := m.find(q)
	if err != nil {
		return store.Page{}, err
	}
	var docs []store.Doc
	var values []string
	for _, match := range matches {
		docs = append(docs, match.doc)
		values = append(values, match.at.Value)
	}
	return q.Page(docs, values), nil
}

// Count implements store.Store.
func (m *memory) Count(_ context.Context, q store.Query) (int, error) {
	matches, err := m.find(q)
	if err != nil {
		return 0, err
	}
	return min(len(matches), q.Limit), nil
}

// Close implements store.Store.
func (m *memory) Close() error { return nil }

// match is a document that a query found, and its place in the query's order.
type match struct {
	doc store.Doc
	at  store.Position
}

// find returns every match past the query's cursor, in order.
func (m *memory) find(q store.Query) ([]match, error) {
	plan, err := q.Plan()
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var matches []match
	for key, r := range m.rows {
		if key.collection != q.Collection.Name || !r.matches(q, plan.Filters) {
			continue
		}
		at := store.Position{Value: r.sortValue(q), ID: key.id}
		if plan.After == nil || comparePositions(q, at, *plan.After) > 0 {
			matches = append(matches, match{r.read(q.Collection.Key(key.id)), at})
		}
	}
	slices.SortFunc(matches, func(a, b match) int { return comparePositions(q, a.at, b.at) })
	return matches, nil
}

func (r row) matches(q store.Query, filters []store.Filter) bool {
	if q.Outdated {
		return r.doc.Format < q.Collection.Format
	}
	for _, f := range filters {
		if r.fields.Text(f.Field) != f.Value && !slices.Contains(r.fields.List(f.Field), f.Value) {
			return false
		}
	}
	value := r.sortValue(q)
	return value != "" && value >= q.From && (q.Before == "" || value < q.Before)
}

func (r row) sortValue(q store.Query) string {
	if q.Outdated {
		return fmt.Sprintf("%09d", r.doc.Format) // Padded, so that it sorts as text.
	}
	return r.fields.Text(q.OrderBy)
}

func comparePositions(q store.Query, a, b store.Position) int {
	order := cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.ID, b.ID))
	if q.Descending {
		return -order
	}
	return order
}
