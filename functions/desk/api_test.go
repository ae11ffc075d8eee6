package desk_test

import (
	"bytes"
	"encoding/csv"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/functions/desk"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/store"
)

func TestSubmitAndDecide(t *testing.T) {
	o := newOffice(t, "")
	o.get(carol, "/api/expenses").is(200, `{"expenses":[],"next_cursor":""}`)

	submit := func(contentType, key string) string {
		created := o.send(alice, "POST", "/api/expenses", claim("850", alice, "Fee, SSN "+ssn), "Content-Type", contentType, "Idempotency-Key", key)
		return created.is(201, `"amount":850.00`, `"source":"api"`, `"status":"pending"`, `"outcome":null`).lacks(ssn).Header().Get("Location")
	}
	path := submit("application/json", "first")
	for _, contentType := range []string{"", "text/plain", "application/x-www-form-urlencoded"} {
		if again := submit(contentType, "first"); again != path {
			t.Errorf("the same key as %q gave %s, want %s", contentType, again, path)
		}
	}
	if submit("application/json", "second") == path {
		t.Error("another key gave the same expense")
	}

	o.get(alice, path).is(200, `"submitted_by":"alice@example.com"`)
	o.send(alice, "POST", path+"/decision", `{"decision": "approve"}`).is(403)
	for range 2 {
		o.send(carol, "POST", path+"/decision", `{"decision": "approve", "by": "eve", "extra": [1]}`).is(200, `"by":"carol@example.com"`).lacks("eve\"")
	}
	o.send(dave, "POST", path+"/decision", `{"decision": "reject", "notes": "No"}`).is(409, "already approved by "+carol)
}

func TestListPagesAndKeepsToOnesOwn(t *testing.T) {
	o := newOffice(t, "")
	o.fill(0, 7)
	own := o.receive(claim("20", alice, "Taxi"))

	seen, cursor := map[string]bool{}, ""
	for range 3 {
		list := bodyOf[desk.ExpenseList](o.get(carol, "/api/expenses?limit=3&cursor="+cursor).is(200))
		for _, record := range list.Expenses {
			seen[record.ID] = true
		}
		cursor = list.NextCursor
	}
	if len(seen) != 8 || cursor != "" {
		t.Errorf("three pages gave %d expenses and the cursor %q, want 8 and none", len(seen), cursor)
	}
	for person, path := range map[string]string{alice: "/api/expenses", carol: "/api/expenses?status=approved&submitter=ALICE@example.com"} {
		if list := bodyOf[desk.ExpenseList](o.get(person, path).is(200)); len(list.Expenses) != 1 || list.Expenses[0].ID != own {
			t.Errorf("%s for %s gave %+v, want Alice's one expense", path, person, list.Expenses)
		}
	}
	o.get(bob, "/api/expenses/"+own).is(404)
}

func TestErrorsAreProblemsThatQuoteNothing(t *testing.T) {
	o := newOffice(t, "")
	decision := "/api/expenses/" + o.receive(claim("850", alice, "Flight")) + "/decision"
	for _, c := range []struct {
		person, method, path, body string
		status                     int
	}{
		{carol, "POST", "/api/expenses", "", 422},
		{carol, "POST", "/api/expenses", "not JSON " + ssn, 422},
		{carol, "POST", "/api/expenses", `{"amount": "` + ssn + `", "` + ssn + `": 1}`, 422},
		{carol, "POST", "/api/expenses", claim("5", carol, ssn) + strings.Repeat(" ", decode.MaxBytes), 413},
		{bob, "POST", "/api/expenses", claim("5", alice, ssn), 403},
		{bob, "GET", "/api/expenses?submitter=" + ssn, "", 403},
		{carol, "GET", "/api/expenses?status=" + ssn, "", 422},
		{carol, "GET", "/api/expenses?limit=" + ssn, "", 422},
		{carol, "GET", "/api/expenses?limit=501", "", 422},
		{carol, "GET", "/api/expenses?cursor=" + ssn, "", 422},
		{carol, "GET", "/api/expenses/" + ssn, "", 404},
		{carol, "GET", "/api/expenses/a%2Fb", "", 404},
		{carol, "GET", "/api/" + ssn, "", 404},
		{carol, "DELETE", "/api/expenses/" + ssn, "", 405},
		{carol, "POST", "/api/expenses/" + ssn + "/decision", `{"decision": "approve"}`, 404},
		{carol, "POST", decision, `{"decision": "` + ssn + `"}`, 422},
		{carol, "POST", decision, `{"decision": {"` + ssn + `": 1}}`, 422},
		{carol, "POST", decision, `{"decision": "reject"}`, 422},
		{carol, "POST", decision, `{"decision": "reject", "notes": "No", "decision": "approve"}`, 422},
		{carol, "GET", "/api/export.csv?from=" + ssn, "", 422},
		{bob, "GET", "/api/export.csv", "", 403},
	} {
		a := o.send(c.person, c.method, c.path, c.body).is(c.status).lacks(ssn, "attachment")
		problem := bodyOf[desk.Problem](a)
		if a.Header().Get("Content-Type") != "application/problem+json" || problem.Status != c.status || problem.Detail == "" {
			t.Errorf("%s: %v %+v is no problem document", a.request, a.Header(), problem)
		}
	}
}

func TestExportIsWholeOrCutOff(t *testing.T) {
	o := newOffice(t, "threshold: 1000\nrules: {cap: false}")
	const expenses = report.MaxLimit + 10
	o.fill(0, expenses)
	healthy := o.service.Store
	paths := []string{"/api/export.csv", "/export?status=approved"}
	for _, path := range paths {
		rows, err := csv.NewReader(o.get(carol, path).is(200).Body).ReadAll()
		if err != nil || len(rows) != 1+expenses {
			t.Errorf("%s gave %d rows and %v, want a header and %d", path, len(rows), err, expenses)
		}
	}

	o.service.Store = ailing{Store: healthy, query: func(q store.Query) error {
		if q.Cursor != "" {
			return fault.New(fault.Unavailable, "the store is down")
		}
		return nil
	}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() { _ = recover() }() // As the Functions Framework does.
		o.handler.ServeHTTP(w, r.WithContext(identity.WithCaller(r.Context(), carol)))
	}))
	defer server.Close()
	for _, path := range paths {
		response, err := server.Client().Get(server.URL + path)
		if err != nil {
			t.Fatal(err)
		}
		part, err := io.ReadAll(response.Body)
		if response.Body.Close(); err == nil {
			t.Errorf("%s: %d bytes of a failed export were read with no error", path, len(part))
		}
	}
}

func TestOpenAPIDescribesWhatIsServed(t *testing.T) {
	o := newOffice(t, "")
	type Ping struct {
		Word string `json:"word"`
	}
	o.handler = desk.New(o.service, desk.Elsewhere{Function: "Other", ID: "ping", Path: "/ping", Request: Ping{}, Reply: Ping{}})
	served := o.get(alice, "/openapi.json").is(200)
	// Huma's validator reads this spelling of null, but not OpenAPI's usual one.
	served.Body = bytes.NewBufferString(strings.ReplaceAll(served.Body.String(), `{"type":"null"}`, `{"enum":[null]}`))
	document := bodyOf[struct {
		Paths      map[string]map[string]struct{ RequestBody, Responses map[string]any }
		Components struct{ Schemas map[string]*huma.Schema }
	}](served)

	for _, route := range []string{
		"post /api/expenses 201", "get /api/expenses 200", "get /api/expenses/{id} 404",
		"post /api/expenses/{id}/decision 409", "get /api/export.csv 200", "post /ping 200",
	} {
		parts := strings.Fields(route)
		op := document.Paths[parts[1]][parts[0]]
		if op.Responses[parts[2]] == nil || (op.RequestBody != nil) != (parts[0] == "post") {
			t.Errorf("%s is described as %+v", route, op)
		}
	}

	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	for name, schema := range document.Components.Schemas {
		schema.PrecomputeMessages()
		registry.Map()[name] = schema
	}
	for _, expense := range []string{claim("5", alice, "Taxi"), claim("850.5", alice, "Flight"), claim("850.5", alice, "Flight"), "nonsense"} {
		o.receive(expense)
	}
	var result huma.ValidateResult
	list := bodyOf[any](o.get(carol, "/api/expenses").is(200))
	huma.Validate(registry, registry.Map()["ExpenseList"], huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, list, &result)
	if len(result.Errors) > 0 {
		t.Errorf("real records do not fit the document: %v", result.Errors)
	}
}
