package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/store"
)

// withReader lends do a connection, which is opened when it is first needed.
func (s *Store) withReader(ctx context.Context, do func(*conn) error) (err error) {
	var c *conn
	select {
	case c = <-s.readers:
	case <-s.closing:
		return store.Unavailable(errClosed)
	case <-ctx.Done():
		return store.Unavailable(ctx.Err())
	}
	defer func() { s.readers <- c }()
	if c == nil {
		c, err = connect(s.source(readerCacheKiB))
		if err != nil {
			return store.Unavailable(err)
		}
	}
	return store.Unavailable(do(c))
}

// Query implements store.Store.
func (s *Store) Query(ctx context.Context, q store.Query) (store.Page, error) {
	statement, args, err := s.selection(ctx, q, "d.version, d.format, d.body, i.id, i.place")
	if err != nil {
		return store.Page{}, err
	}
	var (
		docs   []store.Doc
		values []string
	)
	err = s.withReader(ctx, func(c *conn) error {
		return c.query(func(r row) {
			doc := store.Doc{Key: q.Collection.Key(r.text(3))}
			fill(&doc, r)
			docs = append(docs, doc)
			values = append(values, r.text(4))
		}, statement, append(args, int64(q.Limit+1))...)
	})
	return q.Page(docs, values), err
}

// Count implements store.Store.
func (s *Store) Count(ctx context.Context, q store.Query) (count int, err error) {
	statement, args, err := s.selection(ctx, q, "1")
	if err != nil {
		return 0, err
	}
	err = s.withReader(ctx, func(c *conn) error {
		return c.query(func(r row) { count = int(r.number(0)) }, "SELECT count(*) FROM ("+statement+")", append(args, int64(q.Limit))...)
	})
	return count, err
}

// outdated is selection for the documents of earlier formats.
func outdated(c *store.Collection, after *store.Position, columns string) (string, []any) {
	if after == nil {
		after = &store.Position{}
	}
	format, _ := strconv.ParseInt(after.Value, 10, 64) // It is empty on the first page.
	columns = strings.NewReplacer("i.id", "d.id", "i.place", "CAST(d.format AS TEXT)").Replace(columns)
	statement := fmt.Sprintf("SELECT %s FROM %s d WHERE format < %d AND (format, id) > (?, ?) ORDER BY format, id LIMIT ?",
		columns, quote(c.Name), c.Format)
	return statement, []any{format, after.ID}
}

// selection brings a query's index up to date. It returns the statement, in
// which i is the entry and d the document, and its arguments but for the limit.
func (s *Store) selection(ctx context.Context, q store.Query, columns string) (string, []any, error) {
	plan, err := q.Plan()
	if err != nil {
		return "", nil, err
	}
	if q.Outdated {
		statement, args := outdated(q.Collection, plan.After, columns)
		return statement, args, nil
	}
	index := index{q.Collection, plan.Index}
	conditions, args := []string{"TRUE"}, []any{}
	where := func(condition string, values ...any) {
		conditions, args = append(conditions, condition), append(args, values...)
	}
	for _, filter := range plan.Filters {
		switch field := quote(filter.Field); {
		case slices.Contains(index.Filters, filter.Field):
			where("i."+field+" = ?", filter.Value)
		case q.Collection.IsList(filter.Field):
			where("? IN (SELECT value FROM json_each(d."+field+"))", filter.Value)
		default:
			where("d."+field+" = ?", filter.Value)
		}
	}
	direction, beyond := "ASC", ">"
	if q.Descending {
		direction, beyond = "DESC", "<"
	}
	// Given two bounds on one side, SQLite may seek to the looser one, which
	// would make paging quadratic. A cursor within the range replaces that bound.
	from, before := q.From, q.Before
	if after := plan.After; after != nil {
		where("(i.place, i.id) "+beyond+" (?, ?)", after.Value, after.ID)
		if !q.Descending && after.Value >= from {
			from = ""
		} else if q.Descending && after.Value < before {
			before = ""
		}
	}
	if from != "" {
		where("i.place >= ?", from)
	}
	if before != "" {
		where("i.place < ?", before)
	}
	// CROSS JOIN keeps the index on the outside. A plain count needs no join.
	source := quote(index.name()) + " i"
	if strings.Contains(columns, "d.") || len(plan.Filters) > len(index.Filters) {
		source += " CROSS JOIN " + quote(q.Collection.Name) + " d USING (seq)"
	}
	statement := fmt.Sprintf("SELECT %s FROM %s WHERE %s ORDER BY i.place %s, i.id %[4]s LIMIT ?",
		columns, source, strings.Join(conditions, " AND "), direction)
	neverGiveWay := func() bool { return false }
	return statement, args, s.catchUp(ctx, index, neverGiveWay)
}
