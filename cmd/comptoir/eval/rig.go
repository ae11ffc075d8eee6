package eval

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/telemetry"
)

// The agents' addresses and callers. Requests to them never leave the process.
const (
	stockURL     = "http://stock.invalid"
	ordersURL    = "http://orders.invalid"
	ordersCaller = "orders@localhost"
	buyer        = "buyer@localhost"
)

// rig runs one case at a time. Its entry points are built on first use.
type rig struct {
	Runner
	policy *policy.Policy
	// reviewer holds the settings that the trigger has over the user's.
	reviewer settings.Env
	store    *memory

	trigger http.Handler
	orders  agenthost.Peer
}

func deps(env settings.Env, s store.Store) entry.Deps {
	return entry.Deps{
		Env: env.With(settings.Env{
			"STOCK_URL": stockURL, "ORDERS_CALLER": ordersCaller, "SERVICE_URL": "", "OTEL_EXPORTER_OTLP_ENDPOINT": "",
		}),
		Store: func(schema.Database) (store.Store, error) { return s, nil },
		Local: true,
	}
}

// build returns an entry point to which every request comes from caller.
func (r *rig) build(name, caller string, d entry.Deps) (http.Handler, error) {
	d.Callers = func(*http.Request) (string, error) { return caller, nil }
	d.Publishers = d.Callers
	point, err := entry.Find(name)
	if err != nil {
		return nil, err
	}
	built, err := point.Build(d)
	if err == nil && r.tamper != nil {
		return r.tamper(name, d, built.HTTP), nil
	}
	return built.HTTP, err
}

func (r *rig) prepare(ctx context.Context, agent string) (err error) {
	r.store.clear()
	if agent == Expenses {
		if r.trigger == nil {
			r.trigger, err = r.build(entry.ExpenseTrigger, "", deps(r.Env.With(r.reviewer), r.store))
		}
		return err
	}
	if r.orders == nil {
		d := deps(r.Env, r.store)
		stockAgent, err := r.build(entry.StockAgent, ordersCaller, d)
		if err != nil {
			return err
		}
		d.Client = func(string) *http.Client { return inProcess{stockAgent, stockStep}.client() }
		ordersAgent, err := r.build(entry.OrdersAgent, buyer, d)
		if err != nil {
			return err
		}
		r.orders = agenthost.Dial(ordersURL, inProcess{ordersAgent, "call orders"}.client())
	}
	return catalog.New(r.store).SeedDemo(ctx)
}

// inProcess hands a request to a handler, and shows each message as a step. A
// trace so tells whether stock was called, whatever the orders agent claims.
type inProcess struct {
	handler http.Handler
	step    string
}

func (p inProcess) client() *http.Client { return &http.Client{Transport: p, Timeout: time.Minute} }

func (p inProcess) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	if r.Body == nil {
		r.Body = http.NoBody
	} else {
		_, step := telemetry.Start(r.Context(), p.step)
		defer step.End()
	}
	w := httptest.NewRecorder()
	p.handler.ServeHTTP(w, r)
	return w.Result(), r.Body.Close()
}

// exchange is one message and what came of it, all still raw.
type exchange struct {
	sent     Message
	response json.RawMessage
	steps    []telemetry.Seen
}

// run fails only if the entry points cannot be built. A case that gets no answer
// has that in its trace.
func (r *rig) run(ctx context.Context, c *Case) (*Trace, error) {
	if err := r.prepare(ctx, c.Agent); err != nil {
		return nil, err
	}
	t := &Trace{ID: c.ID, Agent: c.Agent, Expected: c.Expected, Basis: ByLabel}
	today := time.Now().In(r.policy.Zone)
	send, conclude := r.sendExpense, r.concludeExpense
	if c.Agent == Orders {
		send, conclude = r.conversation(), r.concludeOrder
	}
	var (
		exchanges []exchange
		err       error
	)
	for _, m := range append(slices.Clip(c.Earlier), c.Prompt) {
		e := exchange{sent: Message{withDates(m.Text, today), m.Data}}
		if err == nil {
			watched, watcher := telemetry.Watch(ctx)
			e.response, err = send(watched, e.sent)
			e.steps = watcher.Steps()
		}
		exchanges = append(exchanges, e)
	}
	if err == nil {
		err = conclude(ctx, t, exchanges, today)
	}
	if err != nil {
		t.Error = err.Error()
	}
	t.keep(c, exchanges, r.store.writes())
	return t, nil
}

var relativeDates = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{today([+-]\d{1,5})?\}\}`) })

// withDates fills in {{today}} and {{today-3}}, with which a case never goes stale.
func withDates(text string, today time.Time) string {
	return relativeDates().ReplaceAllStringFunc(text, func(date string) string {
		days, _ := strconv.Atoi(strings.Trim(date, "{today}"))
		return today.AddDate(0, 0, days).Format(time.DateOnly)
	})
}

func (r *rig) sendExpense(ctx context.Context, m Message) (json.RawMessage, error) {
	body := encode(map[string]any{"message": map[string]any{"data": []byte(m.Text)}, "subscription": "eval"})
	w := httptest.NewRecorder()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, pipeline.PushPath, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.trigger.ServeHTTP(w, request)
	var reply struct {
		Expense json.RawMessage
		Detail  string
	}
	if json.Unmarshal(w.Body.Bytes(), &reply) != nil || w.Code != http.StatusOK || absent(reply.Expense) {
		return nil, fmt.Errorf("the trigger answered HTTP %d with no record: %s", w.Code, reply.Detail)
	}
	return reply.Expense, nil
}

func (r *rig) concludeExpense(ctx context.Context, t *Trace, exchanges []exchange, today time.Time) error {
	table := newTable(r.policy, today)
	var got record
	for i, e := range exchanges {
		got = record{}
		if err := json.Unmarshal(e.response, &got); err != nil {
			return fmt.Errorf("the record cannot be read: %w", plainly(err))
		}
		switch {
		case t.Expected.Status != "":
		case i < len(exchanges)-1:
			table.route(e.sent.Text, got, Expected{})
		default:
			t.Expected = table.route(e.sent.Text, got, t.Expected)
			t.Basis, t.Trusted = ByTable, table.trusted
		}
	}
	for _, step := range exchanges[len(exchanges)-1].steps {
		if step.Name == modelStep && r.reviewer != nil {
			step.Notes["error"] = "no model is set"
		}
	}
	stored, err := store.Load(ctx, r.store, schema.Expenses.Key(got.ID), store.JSON[record])
	if stored != nil {
		t.Stored = stored.Status
	}
	return err
}

// conversation returns a sender that answers the agent's question in its task,
// and fills in {{quote}} with the last quote's id.
func (r *rig) conversation() func(context.Context, Message) (json.RawMessage, error) {
	var waiting, quoteID string
	return func(ctx context.Context, m Message) (json.RawMessage, error) {
		fill := strings.NewReplacer("{{quote}}", quoteID).Replace
		message := agenthost.Message{TaskID: waiting, Text: fill(m.Text)}
		if m.Data != nil {
			if err := json.Unmarshal([]byte(fill(string(m.Data))), &message.Data); err != nil {
				return nil, plainly(err)
			}
		}
		reply, err := r.orders.Send(ctx, message)
		if err != nil {
			return nil, err
		}
		if waiting = ""; reply.State == agenthost.InputRequired {
			waiting = reply.TaskID
		}
		state := map[agenthost.State]string{agenthost.Completed: completed, agenthost.InputRequired: inputRequired, agenthost.Failed: failed}
		response := encode(map[string]any{"state": state[reply.State], "text": reply.Text, "data": reply.Data})
		var got answer
		if err := json.Unmarshal(response, &got); err != nil {
			return response, fmt.Errorf("the data part cannot be read: %w", plainly(err))
		}
		if got.Data.Quote != nil {
			quoteID = got.Data.Quote.ID
		}
		return response, nil
	}
}

func (r *rig) concludeOrder(ctx context.Context, t *Trace, exchanges []exchange, _ time.Time) error {
	if t.Expected.State == "" && t.Expected.Lines == nil && t.Expected.Tools == nil && !t.Expected.Order {
		t.Basis = ByArithmetic
	}
	var got answer
	if err := json.Unmarshal(exchanges[len(exchanges)-1].response, &got); err != nil || got.Data.Quote == nil {
		return err
	}
	page, err := catalog.New(r.store).List(ctx, catalog.MaxBatch, "")
	for _, line := range got.Data.Quote.Lines {
		for _, item := range page.Items {
			if item.Reference != line.Reference {
				continue
			}
			listed := pricedLine{Line: line.Line, UnitPrice: item.UnitPrice, VATRate: item.VATRate}
			for _, cheaper := range item.Breaks {
				if line.Quantity >= cheaper.From {
					listed.UnitPrice = cheaper.UnitPrice
				}
			}
			t.Listed = append(t.Listed, listed)
		}
	}
	return err
}
