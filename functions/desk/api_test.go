package desk_test

import (
	"bytes"
	"errors"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/functions/desk"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/store"
)

func TestSubmitAndDecide(t *testing.T) {
	o := newOffice(t, "")
	o.get(carol, "/api/expenses").is(200, `{"expenses":[],"next_cursor":""}`)

	submit := func(contentType, key string) string {
		body := claim("850", alice, "Fee, SSN "+ssn)
		created := o.send(alice, "POST", "/api/expenses", body, "Content-Type", contentType, "Idempotency-Key", key)
		created.is(201, `"amount":850.00`, `"source":"api"`, `"status":"pending"`, `"outcome":null`).lacks(ssn)
		return created.Header().Get("Location")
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
		o.send(carol, "POST", path+"/decision", `{"decision": "approve", "by": "eve", "extra": [1]}`).
			is(200, `"by":"carol@example.com"`).lacks("eve\"")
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
	for person, path := range map[string]string{
		alice: "/api/expenses",
		carol: "/api/expenses?status=approved&submitter=ALICE@example.com",
	} {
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
		{carol, "POST", decision, "", 422},
		{carol, "POST", decision, ssn, 422},
		{carol, "POST", decision, `{"decision": "approve"} ` + ssn, 422},
		{carol, "POST", decision, `{"decision": "approve", "revision": "` + ssn + `"}`, 422},
		{carol, "POST", decision, `{"decision": "approve"}` + strings.Repeat(" ", decode.MaxBytes), 413},
		{carol, "POST", decision, `{"decision": "reject"}`, 422},
		{carol, "POST", decision, `{"decision": "reject", "notes": "No", "decision": "approve"}`, 422},
		{carol, "GET", "/api/export.csv?from=" + ssn, "", 422},
		{carol, "GET", "/api/export.csv?status=" + ssn, "", 422},
		{carol, "POST", "/openapi.json", ssn, 405},
		{bob, "GET", "/api/export.csv", "", 403},
	} {
		a := o.send(c.person, c.method, c.path, c.body).is(c.status).lacks(ssn, "attachment", `"value"`)
		problem := bodyOf[desk.Problem](a)
		if a.Header().Get("Content-Type") != "application/problem+json" || problem.Status != c.status || problem.Detail == "" {
			t.Errorf("%s: %v %+v is no problem document", a.request, a.Header(), problem)
		}
	}
}

func TestErrorsNameTheirFields(t *testing.T) {
	o := newOffice(t, "")
	decision := "/api/expenses/" + o.receive(claim("850", alice, "Flight")) + "/decision"
	for _, c := range []struct {
		method, path, body string
		detail             string
		locations          []string
	}{
		{"POST", "/api/expenses", claim("0", alice, ""), "amount is zero; description is empty",
			[]string{"body.amount", "body.description"}},
		{"POST", "/api/expenses", claim("5", alice+" "+bob, "Taxi"), "submitter names more than one person",
			[]string{"body.submitter"}},
		{"POST", "/api/expenses", "", "the body is empty", []string{"body"}},
		{"POST", decision, `{"decision": "reject"}`, "a rejection needs notes that say why", []string{"body.notes"}},
		{"GET", "/api/expenses?limit=many", "", "limit: invalid integer", []string{"query.limit"}},
	} {
		problem := bodyOf[desk.Problem](o.send(carol, c.method, c.path, c.body).is(422))
		var locations, messages []string
		for _, field := range problem.Errors {
			locations = append(locations, field.Location)
			messages = append(messages, field.Message)
		}
		if problem.Detail != c.detail || strings.Join(messages, "; ") != c.detail || !slices.Equal(locations, c.locations) {
			t.Errorf("%s %s gave %+v, want %q at %q", c.path, c.body, problem, c.detail, c.locations)
		}
	}
}

func TestBodiesAreReadWhateverTheirTypeUpToTheLimit(t *testing.T) {
	o := newOffice(t, "rules: {duplicate: false}")
	padded := func(body string) string { return body + strings.Repeat(" ", decode.MaxBytes-len(body)) }
	for _, contentType := range []string{"", "text/plain", "application/cbor", "multipart/form-data; boundary=x", ";+"} {
		created := o.send(alice, "POST", "/api/expenses", padded(claim("850", alice, "Flight")), "Content-Type", contentType)
		path := created.is(201).Header().Get("Location") + "/decision"
		o.send(carol, "POST", path, padded(`{"decision": "approve"}`), "Content-Type", contentType).is(200, `"status":"approved"`)
	}

	broken := iotest.ErrReader(errors.New("the connection was reset"))
	r := httptest.NewRequestWithContext(identity.WithCaller(t.Context(), alice), "POST", "/api/expenses", broken)
	o.serve(r).is(400, "the body could not be read")
}

func TestErrorsKeepTheirHeaders(t *testing.T) {
	o := newOffice(t, "")
	if allowed := o.send(carol, "PUT", "/api/expenses", "").is(405).Header().Get("Allow"); allowed != "POST, GET, HEAD" {
		t.Errorf("Allow is %q", allowed)
	}
	down := fault.New(fault.Unavailable, "the store is down")
	o.service.Store = ailing{o.service.Store, func(store.Query) error { return down }, down}
	for _, path := range []string{"/api/expenses", "/api/expenses/some", "/api/export.csv"} {
		if header := o.get(carol, path).is(503, "the store is down").Header(); header.Get("Retry-After") != "1" {
			t.Errorf("%s has the headers %v", path, header)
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

	for schema, fields := range map[string][]string{
		"Expense": {"merchant", "reference"}, "Decision": {"revision"}, "ExpenseList": {"unreadable"}, "Problem": {"errors"},
	} {
		described := document.Components.Schemas[schema]
		for _, field := range fields {
			if described.Properties[field] == nil || slices.Contains(described.Required, field) {
				t.Errorf("%s does not describe %s as optional", schema, field)
			}
		}
	}

	registry := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	for name, schema := range document.Components.Schemas {
		schema.PrecomputeMessages()
		registry.Map()[name] = schema
	}
	flight := claim("850.5", alice, "Flight")
	for _, expense := range []string{claim("5", alice, "Taxi"), flight, flight, "nonsense"} {
		o.receive(expense)
	}
	var result huma.ValidateResult
	list := bodyOf[any](o.get(carol, "/api/expenses").is(200))
	huma.Validate(registry, registry.Map()["ExpenseList"], huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, list, &result)
	if len(result.Errors) > 0 {
		t.Errorf("real records do not fit the document: %v", result.Errors)
	}
}
