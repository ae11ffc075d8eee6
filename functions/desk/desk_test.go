package desk_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/comptoir/functions/desk"
	"example.com/comptoir/shared/blob"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/people"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(m.Run())
}

// Carol and Dave review; Alice and Bob do not.
const (
	alice = "alice@example.com"
	bob   = "bob@example.com"
	carol = "carol@example.com"
	dave  = "dave@example.com"

	ssn = "123-45-6789"
)

// office is a desk on an empty store.
type office struct {
	t       testing.TB
	service *expense.Service
	handler http.Handler
}

func newOffice(t testing.TB, rules string, changes ...func(*expense.Config)) *office {
	t.Helper()
	p, err := policy.Parse("policy.yaml", []byte(rules), 100*money.One)
	if err != nil {
		t.Fatal(err)
	}
	config := expense.Config{Store: storetest.SQLite(t, schema.ExpenseDatabase)(), Policy: p, Reviewers: []string{carol, dave}}
	config.Files = blob.NewFolder(t.TempDir())
	for _, change := range changes {
		change(&config)
	}
	service := expense.NewService(config)
	return &office{t, service, desk.New(service)}
}

func claim(amount, submitter, description string) string {
	const layout = `{"amount": %s, "submitter": %q, "category": "Travel", "description": %q, "date": "2026-06-26"}`
	return fmt.Sprintf(layout, amount, submitter, description)
}

// receive takes an expense as Pub/Sub delivers it, and returns its id.
func (o *office) receive(expense string) string {
	o.t.Helper()
	result, err := o.service.Submit(o.t.Context(), decode.Message([]byte(expense), nil))
	if err != nil {
		o.t.Fatal(err)
	}
	return result.Expense.ID
}

// fill adds the expenses numbered from first up to end. One in three is held.
func (o *office) fill(first, end int) (lastID string) {
	o.t.Helper()
	for ; first < end; first += expense.MaxBatch {
		var messages []expense.Submission
		for n := first; n < min(first+expense.MaxBatch, end); n++ {
			messages = append(messages, decode.Message(fmt.Appendf(nil,
				`{"amount": %d.25, "submitter": "p%d@example.com", "category": "Kind %d", `+
					`"description": "Purchase %d", "date": "2026-%02d-15"}`,
				1+n%150, n/20, n%20, n, 1+n%12), nil))
		}
		results, err := o.service.SubmitAll(o.t.Context(), messages)
		if err != nil {
			o.t.Fatal(err)
		}
		lastID = results[len(results)-1].Expense.ID
	}
	return lastID
}

func (o *office) record(id string) *expense.Record {
	o.t.Helper()
	record, err := o.service.Get(o.t.Context(), people.Actor{Name: carol}, id)
	if err != nil {
		o.t.Fatal(err)
	}
	return record.WholeRecord()
}

type answer struct {
	*httptest.ResponseRecorder
	t       testing.TB
	request string
}

// send labels every body a form, as curl and browsers do.
func (o *office) send(person, method, path, body string, headers ...string) answer {
	r := httptest.NewRequestWithContext(identity.WithCaller(o.t.Context(), person), method, path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return o.serve(r)
}

func (o *office) serve(r *http.Request) answer {
	a := answer{httptest.NewRecorder(), o.t, r.Method + " " + r.RequestURI}
	o.handler.ServeHTTP(a.ResponseRecorder, r)
	return a
}

func (o *office) get(person, path string) answer { return o.send(person, http.MethodGet, path, "") }

func (o *office) post(person, path string, form url.Values) answer {
	return o.send(person, http.MethodPost, path, form.Encode())
}

// is checks the status, and that the body has each text.
func (a answer) is(status int, texts ...string) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("%s: status %d, want %d\n%s", a.request, a.Code, status, a.Body)
	}
	for _, text := range texts {
		if !strings.Contains(html.UnescapeString(a.Body.String()), text) {
			a.t.Errorf("%s: no %q in\n%s", a.request, text, a.Body)
		}
	}
	return a
}

func (a answer) lacks(texts ...string) answer {
	a.t.Helper()
	for _, text := range texts {
		if strings.Contains(a.Body.String()+fmt.Sprint(a.Header()), text) {
			a.t.Errorf("%s: %q is in\n%s", a.request, text, a.Body)
		}
	}
	return a
}

func (a answer) redirect() string {
	a.t.Helper()
	return a.is(http.StatusSeeOther).Header().Get("Location")
}

// between returns the text between the first start and the end that follows it.
func (a answer) between(start, end string) string {
	_, rest, _ := strings.Cut(a.Body.String(), start)
	text, _, _ := strings.Cut(rest, end)
	return html.UnescapeString(text)
}

func bodyOf[T any](a answer) (value T) {
	a.t.Helper()
	if err := json.Unmarshal(a.Body.Bytes(), &value); err != nil {
		a.t.Fatalf("%s: %v\n%s", a.request, err, a.Body)
	}
	return value
}

// ailing is a store whose reads fail when a function says so.
type ailing struct {
	store.Store
	query func(store.Query) error
	get   error
}

func (s ailing) Get(ctx context.Context, keys ...store.Key) ([]store.Doc, error) {
	docs, err := s.Store.Get(ctx, keys...)
	return docs, cmp.Or(s.get, err)
}

func (s ailing) Query(ctx context.Context, q store.Query) (store.Page, error) {
	page, err := s.Store.Query(ctx, q)
	return page, cmp.Or(s.query(q), err)
}

func (s ailing) Count(ctx context.Context, q store.Query) (int, error) {
	count, err := s.Store.Count(ctx, q)
	return count, cmp.Or(s.query(q), err)
}

// altered is a store that changes some documents as they are read.
type altered struct {
	store.Store
	ids    []string
	change func(*store.Doc)
}

func (s altered) Get(ctx context.Context, keys ...store.Key) ([]store.Doc, error) {
	docs, err := s.Store.Get(ctx, keys...)
	s.alter(docs)
	return docs, err
}

func (s altered) Query(ctx context.Context, q store.Query) (store.Page, error) {
	page, err := s.Store.Query(ctx, q)
	s.alter(page.Docs)
	return page, err
}

func (s altered) alter(docs []store.Doc) {
	for i := range docs {
		if slices.Contains(s.ids, docs[i].ID) {
			s.change(&docs[i])
		}
	}
}

// damage makes some expenses unreadable.
func (o *office) damage(ids ...string) {
	o.service.Store = &altered{o.service.Store, ids, func(doc *store.Doc) { doc.Body = []byte("{") }}
}

// revise has Alice correct her expense, which is then at its next revision.
func (o *office) revise(id string) {
	o.send(alice, http.MethodPatch, "/api/expenses/"+id, `{"merchant": "Air France"}`).is(200)
}
