package sqlite

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"example.com/comptoir/shared/store"
)

// trimBatch is how many expired documents one new document may clear.
const trimBatch = 8

// Names come from the declared collections only. Values are always bound.
func quote(name string) string { return `"` + name + `"` }

// each formats every name and joins the results.
func each(names []string, format, separator string) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf(format, quote(name))
	}
	return strings.Join(parts, separator)
}

// table holds a collection's statements.
type table struct {
	name   string
	fields []string

	create, get, getFields, insert, delete, trim string
}

func tableOf(c *store.Collection) table {
	name, fields := quote(c.Name), c.FieldNames()
	if c.Counting {
		return table{
			create: "CREATE TABLE IF NOT EXISTS " + name + " (id TEXT, name TEXT, value INTEGER NOT NULL, PRIMARY KEY (id, name)) WITHOUT ROWID;",
			get:    "SELECT name, value FROM " + name + " WHERE id = ?",
			insert: "INSERT INTO " + name + " VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = value + excluded.value",
		}
	}
	columns := "version INTEGER NOT NULL, format INTEGER NOT NULL, expires INTEGER" + each(fields, ", %s TEXT", "") + ", body BLOB NOT NULL"
	t := table{
		name: name, fields: fields,
		create:    "CREATE TABLE IF NOT EXISTS " + name + " (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, " + columns + ");",
		get:       "SELECT version, format, body FROM " + name + " WHERE id = ?",
		getFields: "SELECT " + each(fields, "%s", ", ") + " FROM " + name + " WHERE id = ?",
		insert: "INSERT OR IGNORE INTO " + name + " (version, format, expires, body" + each(fields, ", %s", "") +
			", id) VALUES (?, ?, ?, ?" + strings.Repeat(", ?", len(fields)) + ", ?)",
		delete: "DELETE FROM " + name + " WHERE id = ? AND version = ?",
		trim:   fmt.Sprintf("DELETE FROM %s WHERE id IN (SELECT id FROM %[1]s WHERE expires < ? LIMIT %d)", name, trimBatch),
	}
	if len(fields) == 0 {
		// Documents that are read by key alone are small, and sit in the key's tree.
		t.create = "CREATE TABLE IF NOT EXISTS " + name + " (id TEXT PRIMARY KEY, " + columns + ") WITHOUT ROWID;"
	}
	return t
}

// fill reads a row that starts with version, format and body, or one counter.
func fill(doc *store.Doc, r row) {
	if !doc.Collection.Counting {
		doc.Version, doc.Format = store.Version(r.number(0)), int(r.number(1))
		doc.Body = r.bytes(2)
		return
	}
	if doc.Counters == nil {
		doc.Version, doc.Format, doc.Counters = 1, doc.Collection.Format, map[string]int64{}
	}
	doc.Counters[r.text(0)] = r.number(1)
}

func (t table) apply(c *conn, w store.Write) error {
	switch {
	case w.Collection.Counting:
		for name, amount := range w.Add {
			if _, err := c.exec(t.insert, w.ID, name, amount); err != nil {
				return err
			}
		}
		return nil
	case w.Delete:
		return changeOne(c, t.delete, w.ID, int64(w.Version))
	case w.Version != 0:
		return t.replace(c, w)
	case w.Collection.Expiring:
		if _, err := c.exec(t.trim, time.Now().Unix()); err != nil {
			return err
		}
	}
	args := ownColumns(w)
	for _, name := range t.fields {
		args = append(args, column(w.Fields, name))
	}
	return changeOne(c, t.insert, append(args, w.ID)...)
}

// replace sets only the fields that differ, so that other indexes are left alone.
func (t table) replace(c *conn, w store.Write) error {
	args, changed := ownColumns(w), []string(nil)
	if len(t.fields) > 0 {
		err := c.query(func(old row) {
			for i, name := range t.fields {
				if value := column(w.Fields, name); value != old[i] {
					args, changed = append(args, value), append(changed, name)
				}
			}
		}, t.getFields, w.ID)
		if err != nil {
			return err
		}
	}
	update := "UPDATE " + t.name + " SET version = ?, format = ?, expires = ?, body = ?" + each(changed, ", %s = ?", "") +
		" WHERE id = ? AND version = ?"
	return changeOne(c, update, append(args, w.ID, int64(w.Version))...)
}

// ownColumns returns version, format, expires and body. The version is random,
// so that a document deleted and made again never has its old one.
func ownColumns(w store.Write) []any {
	args := append(make([]any, 0, 16), rand.Int64()|1, int64(w.Collection.Format), nil, w.Body)
	if !w.Expires.IsZero() {
		args[2] = w.Expires.Unix()
	}
	return args
}

func column(fields store.Fields, name string) any {
	if fields.Text(name) != "" {
		return fields[name]
	}
	if list := fields.List(name); len(list) > 0 {
		encoded, _ := json.Marshal(list) // A []string always encodes.
		return string(encoded)
	}
	return nil
}

func changeOne(c *conn, query string, args ...any) error {
	changed, err := c.exec(query, args...)
	if err == nil && changed == 0 {
		return store.ErrConflict
	}
	return err
}
