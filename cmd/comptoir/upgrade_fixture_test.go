package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/firestore"
	"github.com/cloudevents/sdk-go/v2/event"

	"example.com/comptoir/cmd/comptoir/local"
	"example.com/comptoir/functions/entry"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/testenv"
)

// The helpers of this file put a machine where the first release left it.
// testdata/format1/README.md says what that store holds.

// withoutPolicy runs a command as someone who lacks the policy file.
var withoutPolicy = settings.Env{"EXPENSE_POLICY": ""}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func format1Path(name string) string {
	return filepath.Join(testenv.Root(), "cmd", "comptoir", "testdata", "format1", name)
}

func format1Text(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(format1Path(name))
	must(t, err)
	return string(data)
}

func parseJSON[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

func format1Lines[T any](t testing.TB, name string) (values []T) {
	t.Helper()
	for line := range strings.Lines(format1Text(t, name)) {
		values = append(values, parseJSON[T](t, line))
	}
	return values
}

// releasedRecord is the part of the first release's record that tests refer to.
type releasedRecord struct {
	ID, Description string
	Status          expense.Status
	Attributes      struct{ Name string }
	ReceivedAt      time.Time `json:"received_at"`
}

// releasedRecords returns the fixture's expenses, newest first.
func releasedRecords(t testing.TB) []releasedRecord {
	return format1Lines[releasedRecord](t, "answers/records.jsonl")
}

// releasedID returns the id of the expense that a message of messages.jsonl made.
func releasedID(t testing.TB, name string) string {
	t.Helper()
	for _, record := range releasedRecords(t) {
		if record.Attributes.Name == name {
			return record.ID
		}
	}
	t.Fatalf("the fixture has no message named %s", name)
	return ""
}

// releasedAt is when the fixture's last expense was received.
func releasedAt(t testing.TB) time.Time { return releasedRecords(t)[0].ReceivedAt }

// eachReleasedStore runs test on the fixture in each kind of store, not yet upgraded.
func eachReleasedStore(t *testing.T, test func(*testing.T, *machine)) {
	t.Parallel()
	eachStore(t, func(t *testing.T, m *machine) { test(t, m.withReleasedStore()) })
}

// eachUpgradedStore runs test after the documented step: none for SQLite.
func eachUpgradedStore(t *testing.T, test func(*testing.T, *machine)) {
	eachReleasedStore(t, func(t *testing.T, m *machine) {
		if m.onFirestore() {
			m.run("store", "upgrade")
		}
		test(t, m)
	})
}

func (m *machine) onFirestore() bool { return m.env["COMPTOIR_STORE"] == "firestore" }

// withReleasedStore fills the machine's store with the fixture, and gives it the fixture's policy.
func (m *machine) withReleasedStore() *machine {
	folder := filepath.Join(m.dir, "released")
	must(m.t, os.CopyFS(folder, os.DirFS(format1Path("store"))))
	postponeExpiry(m.t, filepath.Join(folder, "agents.db"))
	if m.onFirestore() {
		for _, database := range []string{"expenses", "agents"} {
			m.putDocuments(database, firestoreDocuments(m.t, filepath.Join(folder, database+".db")))
		}
	}
	return m.with(settings.Env{"COMPTOIR_DATA": folder, "EXPENSE_POLICY": format1Path("policy.yaml")})
}

// quotesValidUntil is the last day of the fixture's quotes, once they are loaded.
var quotesValidUntil = time.Now().AddDate(0, 0, 30).Format(time.DateOnly)

// postponeExpiry dates the tasks now and keeps the quotes valid, since the agents
// read the real clock. It is the only change that is made to the fixture.
func postponeExpiry(t testing.TB, path string) {
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	now := time.Now()
	const (
		tasks = `UPDATE tasks SET updated = ?1, expires = ?2,
			body = CAST(json_set(CAST(body AS TEXT), '$.updated', ?1) AS BLOB)`
		quotes = `UPDATE quotes SET body = CAST(json_set(CAST(body AS TEXT), '$.quote.valid_until', ?) AS BLOB)`
	)
	_, err = db.Exec(tasks, store.Instant(now), now.AddDate(0, 0, 7).Unix())
	must(t, err)
	_, err = db.Exec(quotes, quotesValidUntil)
	must(t, err)
}

// documents holds Firestore's fields for each path, such as expenses/ID.
type documents map[string]map[string]any

// firestoreDocuments returns what the first release writes to Firestore where it
// wrote this SQLite file.
func firestoreDocuments(t testing.TB, path string) documents {
	db, err := sql.Open("sqlite", path)
	must(t, err)
	defer db.Close()
	docs := documents{}
	const collections = `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name IN ('body', 'value')`
	for _, table := range selectRows(t, db, collections) {
		collection := table["name"].(string)
		for _, row := range selectRows(t, db, "SELECT * FROM "+collection) {
			if collection == "totals" {
				docs.addCounter(row)
				continue
			}
			docs[fmt.Sprint(collection, "/", row["id"])] = firestoreFields(t, row)
		}
	}
	return docs
}

// addCounter puts every counter in the first shard of its month.
func (docs documents) addCounter(row map[string]any) {
	path := fmt.Sprint("totals/0_", row["id"])
	if docs[path] == nil {
		docs[path] = map[string]any{"format": 1, "counters": map[string]any{}}
	}
	counters := docs[path]["counters"].(map[string]any)
	counters[row["name"].(string)] = row["value"]
}

func firestoreFields(t testing.TB, row map[string]any) map[string]any {
	fields := map[string]any{}
	for column, value := range row {
		if value == nil || slices.Contains([]string{"seq", "id", "version"}, column) {
			continue
		}
		switch column {
		case "body":
			value = string(value.([]byte))
		case "expires":
			value = time.Unix(value.(int64), 0)
		case "hold", "term":
			value = parseJSON[[]string](t, value.(string))
		}
		fields[column] = value
	}
	return fields
}

func selectRows(t testing.TB, db *sql.DB, query string) (all []map[string]any) {
	rows, err := db.Query(query)
	must(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	must(t, err)
	for rows.Next() {
		values := make([]any, len(columns))
		targets := make([]any, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		must(t, rows.Scan(targets...))
		row := map[string]any{}
		for i, column := range columns {
			row[column] = values[i]
		}
		all = append(all, row)
	}
	must(t, rows.Err())
	return all
}

// putDocuments writes to the emulator without going through this release's store.
func (m *machine) putDocuments(database string, docs documents) {
	ctx := m.t.Context()
	client, err := firestore.NewClientWithDatabase(ctx, m.env["GOOGLE_CLOUD_PROJECT"], "comptoir-"+database)
	must(m.t, err)
	defer client.Close()
	for paths := range slices.Chunk(slices.Collect(maps.Keys(docs)), 500) {
		batch := client.Batch() //nolint:staticcheck // BulkWriter limits its own rate, and takes several times as long.
		for _, path := range paths {
			batch.Set(client.Doc(path), docs[path])
		}
		_, err := batch.Commit(ctx)
		must(m.t, err)
	}
}

// functionAt builds a function in this process, with a clock that starts at the given
// time. The cap and the reminders depend on how long ago the fixture was written.
func (m *machine) functionAt(start time.Time, target string) entry.Function {
	workspace, err := local.Open(settings.FromProcess().With(m.env))
	must(m.t, err)
	m.t.Cleanup(func() { must(m.t, workspace.Close()) })
	deps, err := workspace.ServerDeps()
	must(m.t, err)
	offset := time.Until(start)
	deps.Clock = func() time.Time { return time.Now().Add(offset) }
	point, err := entry.Find(target)
	must(m.t, err)
	function, err := point.Build(deps)
	must(m.t, err)
	return function
}

// triggerAt returns the URL of a trigger whose clock starts at the given time.
func (m *machine) triggerAt(start time.Time) string {
	server := httptest.NewServer(m.functionAt(start, entry.ExpenseTrigger).HTTP)
	m.t.Cleanup(server.Close)
	return server.URL
}

func (m *machine) sweepAt(start time.Time) {
	m.t.Helper()
	must(m.t, m.functionAt(start, entry.ExpenseSweep).Event(m.t.Context(), event.New()))
}
