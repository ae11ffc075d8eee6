package entry_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/cloudevents/sdk-go/v2/event"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/gemini/geminitest"
	"example.com/comptoir/shared/people"
	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
	"example.com/comptoir/shared/telemetry"
	"example.com/comptoir/shared/testenv"
)

const lunch = `{"amount": 45, "submitter": "alice@example.com", "category": "Meals", "description": "Lunch???>>>", "date": "2026-06-26"}`

func envelope(id, data string) string {
	return fmt.Sprintf(`{"message": {"data": %q, "messageId": %q, "attributes": {"source": "erp"}}, "subscription": "projects/p/subscriptions/expense-sub"}`,
		base64.StdEncoding.EncodeToString([]byte(data)), id)
}

func depsOn(s store.Store, env settings.Env) entry.Deps {
	return entry.Deps{
		Env: env, Local: true, Store: func(schema.Database) (store.Store, error) { return s, nil },
		Publishers: func(*http.Request) (string, error) { return "Push@example.com", nil },
	}
}

func buildPoint(t testing.TB, name string, deps entry.Deps) entry.Function {
	t.Helper()
	point, _ := entry.Find(name)
	function, err := point.Build(deps)
	if err != nil {
		t.Fatal(err)
	}
	return function
}

func post(handler http.Handler, path, body string, header ...string) *httptest.ResponseRecorder {
	request, reply := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
	for i := 0; i < len(header); i += 2 {
		request.Header.Set(header[i], header[i+1])
	}
	handler.ServeHTTP(reply, request)
	return reply
}

func TestTriggerAnswers(t *testing.T) {
	s := storetest.SQLite(t, schema.ExpenseDatabase)()
	trigger := buildPoint(t, entry.ExpenseTrigger, depsOn(s, nil)).HTTP
	for _, c := range []struct {
		path, body string
		status     int
		holds      string
	}{
		{pipeline.PushPath, envelope("1", lunch), 200, `"amount":45.00,`},
		{pipeline.PushPath, envelope("1", lunch), 200, `"source":"expense-sub","attributes":{"source":"erp"},"submitted_by":"push@example.com"`},
		{pipeline.PushPath, envelope("1", lunch), 200, `"redacted":[],"security_event":false,"holds":[]`},
		{pipeline.PushPath, `{"message": {"data": "` + base64.RawURLEncoding.EncodeToString([]byte(lunch)) + `"}}`, 200, `"holds":["duplicate"]`},
		{pipeline.PushPath, envelope("2", "not JSON"), 200, `"status":"invalid"`},
		{pipeline.PushPath, envelope("3", ""), 200, `"status":"invalid"`},
		{pipeline.PushPath, envelope("4", strings.Repeat("a", 70000)), 200, `larger than 65536 bytes`},
		{pipeline.PushPath, `{"message": {"messageId": "5", "publishTime": "2026-06-26T10:00:00Z"}}`, 200, `"status":"invalid"`},
		{pipeline.PushPath, lunch, 400, `"status":400`},
		{pipeline.PushPath, `{"message": {}}`, 400, "BASE64"},
		{pipeline.PushPath, `{"message": {"data": "%%%"}}`, 400, "not base64"},
		{pipeline.PushPath, strings.Repeat("[", 100000), 400, "BASE64"},
		{pipeline.PushPath, envelope("6", strings.Repeat("a", pipeline.MaxBody)), 413, "larger than"},
		{pipeline.FeedbackPath, `{"score": 5, "text": "Good", "user_id": "u"}`, 200, `{"status":"success"}`},
		{pipeline.FeedbackPath, `{"text": "Good"}`, 422, "score"},
		{"/elsewhere", "", 404, pipeline.PushPath},
	} {
		reply := post(trigger, c.path, c.body)
		isProblem := reply.Header().Get("Content-Type") == "application/problem+json"
		if reply.Code != c.status || !strings.Contains(reply.Body.String(), c.holds) || isProblem != (c.status != 200) {
			t.Errorf("%.100s: got %d %.600s, want %d with %s", c.body, reply.Code, reply.Body, c.status, c.holds)
		}
	}

	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if reply := post(trigger, pipeline.PushPath, envelope("7", lunch)); reply.Code != 503 || reply.Header().Get("Retry-After") == "" {
		t.Errorf("with the store down: %d %s", reply.Code, reply.Body)
	}
}

func TestPipelineAsksForRedeliveryOnlyWhenItCannotStore(t *testing.T) {
	s := storetest.SQLite(t, schema.ExpenseDatabase)()
	deps := depsOn(s, nil)
	deliver := func(id, data string) error {
		e := event.New()
		e.SetID(id)
		e.DataEncoded = []byte(data)
		return buildPoint(t, entry.ExpensePipeline, deps).Event(t.Context(), e)
	}
	post(buildPoint(t, entry.ExpenseTrigger, deps).HTTP, pipeline.PushPath, envelope("1", lunch))
	for range 2 {
		for id, data := range map[string]string{"1": envelope("1", lunch), "2": "no envelope", "3": `{"message": {"data": "%%%"}}`} {
			if err := deliver(id, data); err != nil {
				t.Errorf("%s: %v", data, err)
			}
		}
	}
	service, _ := deps.Expenses()
	if count, err := report.For(service, people.Actor{Name: "carol"}).Count(t.Context(), report.Filter{}); count != 3 || err != nil {
		t.Errorf("got %d records, %v; want 3", count, err)
	}
	_ = s.Close()
	if deliver("4", envelope("4", lunch)) == nil {
		t.Error("an expense that was not stored was acknowledged")
	}
}

func TestOrigins(t *testing.T) {
	deps := depsOn(nil, settings.Env{"ALLOW_ORIGINS": "https://App.example.com/, http://localhost:3000"})
	trigger := buildPoint(t, entry.ExpenseTrigger, deps).HTTP
	for origin, want := range map[string]string{"https://app.example.com": "200 https://app.example.com", "https://evil.example.com": "403 "} {
		reply := post(trigger, pipeline.FeedbackPath, `{"score": 1}`, "Origin", origin, "Sec-Fetch-Site", "cross-site")
		if got := fmt.Sprint(reply.Code, " ", reply.Header().Get("Access-Control-Allow-Origin")); got != want {
			t.Errorf("from %s: got %s, want %s", origin, got, want)
		}
	}
}

func TestABadSettingIsNamed(t *testing.T) {
	point, _ := entry.Find(entry.ExpenseTrigger)
	for name, values := range map[string][]string{
		"EXPENSE_THRESHOLD": {"lots", "-1", "0.001"}, "EXPENSE_POLICY": {"missing.yaml"}, "GOOGLE_GENAI_USE_VERTEXAI": {"maybe"},
		"GOOGLE_GEMINI_BASE_URL": {"localhost"}, "MODEL_TIMEOUT": {"10", "0s"}, "ALLOW_ORIGINS": {"*", "example.com"}, "LOG_LEVEL": {"loud"},
	} {
		for _, value := range values {
			if _, err := point.Build(depsOn(nil, settings.Env{name: value})); err == nil || !strings.HasPrefix(err.Error(), name+": ") {
				t.Errorf("%s=%s gave %v", name, value, err)
			}
		}
	}
}

func TestLogsAndSpansFollowTheCallersTrace(t *testing.T) {
	var logs, spans testenv.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(telemetry.CloudLogger(&logs, telemetry.Settings{Project: "p"}))
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(&spans, r.Body) }))
	defer collector.Close()
	model := geminitest.New(t, geminitest.Text(`{"risk_score": 5, "justification": "Odd."}`))
	env := model.Env().With(settings.Env{"OTEL_EXPORTER_OTLP_ENDPOINT": collector.URL})
	trigger := buildPoint(t, entry.ExpenseTrigger, depsOn(storetest.SQLite(t, schema.ExpenseDatabase)(), env)).HTTP

	const traceID = "4bf92f3577b34da6a3ce929d0e0e4736"
	post(trigger, pipeline.PushPath, envelope("1", strings.Replace(lunch, "45", "850", 1)), "Traceparent", "00-"+traceID+"-00f067aa0ba902b7-01")
	var line map[string]any
	if err := json.Unmarshal([]byte(logs.String()), &line); err != nil {
		t.Fatal(err, logs.String())
	}
	if got := fmt.Sprintln(line["severity"], line["message"], line["alert"], line["logging.googleapis.com/trace"]); got != "WARNING expense pending high_risk projects/p/traces/"+traceID+"\n" {
		t.Errorf("the log line is %v", line)
	}
	for name, want := range map[string]bool{"ExpenseTrigger": true, "screen": true, "route": true, "review": true, "gemini": true, "store": true, "Lunch": false} {
		if strings.Contains(spans.String(), name) != want {
			t.Errorf("by the response, the exported spans hold %q: %t", name, !want)
		}
	}
}

func TestOverloadIsShedAndNothingAcknowledgedIsLost(t *testing.T) {
	deps := depsOn(storetest.SQLite(t, schema.ExpenseDatabase)(), nil)
	open := make(chan struct{})
	deps.Publishers = func(*http.Request) (string, error) { <-open; return "", nil }
	trigger := buildPoint(t, entry.ExpenseTrigger, deps).HTTP

	const sent = 2300
	var (
		group    sync.WaitGroup
		statuses = make(chan int, sent)
		shed     = sync.OnceFunc(func() { close(open) })
	)
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.DiscardHandler))
	for i := range sent {
		group.Go(func() {
			statuses <- post(trigger, pipeline.PushPath, envelope(fmt.Sprint(i), strings.Replace(lunch, "alice", fmt.Sprint("p", i), 1))).Code
			shed()
		})
	}
	group.Wait()
	close(statuses)
	counts := map[int]int{}
	for status := range statuses {
		counts[status]++
	}
	service, _ := deps.Expenses()
	stored, err := report.For(service, people.Actor{Name: "carol"}).Count(t.Context(), report.Filter{})
	if counts[503] == 0 || counts[200]+counts[503] != sent || stored != counts[200] || err != nil {
		t.Errorf("answers %v left %d records, %v", counts, stored, err)
	}
}
