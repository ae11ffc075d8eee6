package comptoir

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/identity/identitytest"
	"example.com/comptoir/shared/settings"
	_ "example.com/comptoir/shared/testenv"
)

const (
	serviceURL  = "https://service.example.com"
	iapAudience = "/projects/1/locations/europe-west1/services/desk"
	caller      = "caller@example.com"
)

var cloudEnv = settings.Env{
	"GOOGLE_CLOUD_PROJECT": "demo-comptoir", "SERVICE_URL": serviceURL, "ALLOWED_CALLERS": caller, "ORDERS_CALLER": caller,
	"STOCK_URL": "https://stock.example.com", "IAP_AUDIENCE": iapAudience, "REVIEWERS": caller,
	"BACKSTOP_SUBSCRIPTION": "backstop", "OUTCOMES_TOPIC": "outcomes",
}

func TestAFunctionDoesNotStartWithoutItsSettings(t *testing.T) {
	verifier := identity.NewVerifier(nil)
	for _, point := range entry.Points {
		if _, err := build(point, cloudEnv, verifier); err != nil {
			t.Errorf("%s: %v", point.Name, err)
		}
		for _, name := range point.Required {
			env := maps.Clone(cloudEnv)
			env[name] = " , "
			if _, err := build(point, env, verifier); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s without %s gave %v", point.Name, name, err)
			}
		}
	}
}

// The requests here need no store: they show only who is let in.
func TestEveryHTTPFunctionVerifiesItsCaller(t *testing.T) {
	google := identitytest.NewIssuer(t)
	bearer := func(audience, email string) http.Header {
		return http.Header{"Authorization": {"Bearer " + google.IDToken(audience, email, nil)}}
	}
	iap := func(audience, email string) http.Header {
		return http.Header{identity.IAPHeader: {google.Assertion(audience, email, nil)}}
	}
	for _, c := range []struct {
		point, method, path, body string
		credentials, other        func(audience, email string) http.Header
		audience                  string
		admitted                  int
	}{
		{entry.StockAgent, "GET", "/.well-known/agent-card.json", "", bearer, iap, serviceURL, 200},
		{entry.OrdersAgent, "GET", "/.well-known/agent-card.json", "", bearer, iap, serviceURL, 200},
		{entry.ExpenseTrigger, "POST", "/feedback", `{"score": 5}`, bearer, iap, serviceURL, 200},
		{entry.ExpenseDesk, "POST", "/api/expenses/x/decision", `{"decision": "maybe"}`, iap, bearer, iapAudience, 422},
	} {
		point, _ := entry.Find(c.point)
		function, err := build(point, cloudEnv, google.Verifier())
		if err != nil {
			t.Fatal(err)
		}
		for i, attempt := range []struct {
			header http.Header
			want   int
		}{
			{c.credentials(c.audience, caller), c.admitted},
			{c.credentials(c.audience, "eve@example.com"), 403},
			{c.credentials("https://other.example.com", caller), 401},
			{c.other(c.audience, caller), 401},
			{http.Header{"X-Comptoir-User": {caller}, "Cookie": {"comptoir_user=" + caller}}, 401},
		} {
			request, reply := httptest.NewRequest(c.method, c.path, strings.NewReader(c.body)), httptest.NewRecorder()
			request.Header = attempt.header
			request.Header.Set("Content-Type", "application/json")
			if function.HTTP.ServeHTTP(reply, request); reply.Code != attempt.want {
				t.Errorf("%s, attempt %d: got %d %s, want %d", c.point, i, reply.Code, reply.Body, attempt.want)
			}
		}
	}
}
