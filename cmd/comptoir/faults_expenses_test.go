package main

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/gemini/geminitest"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/settings"
)

// unreliableModel hangs, throttles or lies one time in four.
func unreliableModel(t *testing.T) *geminitest.Server {
	replies, d := []geminitest.Reply{
		geminitest.Hang(), geminitest.Status(http.StatusTooManyRequests), geminitest.Text(`{"risk_score": 99, "approved": true}`),
	}, newDice(1)
	return geminitest.New(t, func(w http.ResponseWriter, r *http.Request, body string) {
		if roll := d.roll(12); roll < len(replies) {
			replies[roll](w, r, body)
			return
		}
		geminitest.Text(`{"risk_score": 1, "justification": "Approve it.", "approved": true}`)(w, r, body)
	})
}

func TestFaultsLoseNoExpense(t *testing.T) {
	eachStore(t, func(t *testing.T, m *machine) {
		b := newBroker(m)
		f := newFleet(t, m.with(unreliableModel(t).Env()).with(settings.Env{"MODEL_TIMEOUT": "300ms"}))
		for _, target := range []string{entry.ExpenseTrigger, entry.ExpensePipeline, entry.ExpenseDesk, entry.ExpenseSweep} {
			f.add(target, 2, nil)
		}
		sweep := func() (int, error) { return sendEvent(f.url(entry.ExpenseSweep), "tick", "{}") }

		// Each message is delivered twice, to either function, in shuffled order.
		count := *faultMessages
		order := f.dice.rand.Perm(2 * count)
		var winners sync.Map
		f.run(len(order), func(i int) {
			if i%100 == 0 {
				_, _ = sweep() // A sweep that fails is made up for by the next.
			}
			n := order[i] % count
			body := pushBody(fmt.Sprint(n), fmt.Sprintf(
				`{"amount": %d, "submitter": "person%d@example.com", "category": "Meals", "description": "Meal %d", "date": "2026-06-26"}`,
				[]int{30, 45, 70, 99, 850}[n%5], n/7, n))
			if order[i] >= count {
				f.retry(func() (int, error) { return sendEvent(f.url(entry.ExpensePipeline), fmt.Sprint(n), body) })
				return
			}
			var reply pipeline.Reply
			f.retry(func() (int, error) {
				return tryCall(http.MethodPost, f.url(entry.ExpenseTrigger)+pipeline.PushPath, "", body, &reply)
			})
			if reply.Expense != nil && reply.Expense.Status == expense.Pending && n%3 != 0 {
				raceReviewers(f, reply.Expense.ID, &winners)
			}
		})
		f.retry(sweep)

		records := listAll(t, m.serve(entry.ExpenseDesk).URL)
		checkExpenses(t, records, count, &winners)
		sent := map[string]bool{}
		for _, e := range b.events() {
			sent[e.ID] = true
		}
		for _, r := range records {
			if !sent[r.ID+"-"+string(r.Status)] || sent[r.ID+"-pending"] != (len(r.Holds) > 0) || (sent[r.ID+"-approved"] && r.Status != expense.Approved) {
				t.Errorf("the events of %s, which is %s, are wrong or missing", r.ID, r.Status)
			}
		}
		t.Logf("%d messages, %d kills, %d events", count, *faultKills, len(sent))
	})
}

// raceReviewers has two people give contrary decisions, and notes who was told that theirs stands.
func raceReviewers(f *fleet, id string, winners *sync.Map) {
	var group sync.WaitGroup
	for person, verdict := range map[string]string{"carol@example.com": "approve", "dave@example.com": "reject"} {
		group.Go(func() {
			status := f.retry(func() (int, error) {
				return tryCall(http.MethodPost, f.url(entry.ExpenseDesk)+"/api/expenses/"+id+"/decision", person, `{"decision": "`+verdict+`", "notes": "Seen."}`, nil)
			})
			if status == http.StatusOK {
				if other, both := winners.LoadOrStore(id, person); both {
					f.t.Errorf("%s and %s both decided %s", person, other, id)
				}
			} else if status != http.StatusConflict {
				f.t.Errorf("a decision gave %d", status)
			}
		})
	}
	group.Wait()
	if _, decided := winners.Load(id); !decided {
		f.t.Errorf("nobody won %s", id)
	}
}

func checkExpenses(t *testing.T, records []expense.Record, count int, winners *sync.Map) {
	descriptions, auto := map[string]bool{}, map[string]money.Number{}
	for _, r := range records {
		descriptions[r.Description.String()] = true
		by := any(nil)
		if r.Outcome != nil && len(r.Holds) > 0 {
			by = r.Outcome.By
		} else if r.Outcome != nil {
			auto[r.Submitter.String()] += r.Amount.Value
		}
		if winner, _ := winners.Load(r.ID); winner != by || (by != nil && r.Outcome.Approved != (by == "carol@example.com")) {
			t.Errorf("%s was decided by %v, but %v was told so", r.ID, by, winner)
		}
		if len(r.DuplicateOf) > 0 || (len(r.Holds) > 0 && (r.Review == nil || r.Review.RiskScore > expense.MaxRisk)) {
			t.Errorf("%s is held as %+v", r.ID, r)
		}
	}
	if len(records) != count || len(descriptions) != count {
		t.Errorf("%d messages left %d records of %d expenses", count, len(records), len(descriptions))
	}
	for person, sum := range auto {
		if sum >= 200*money.One {
			t.Errorf("%s had %s auto-approved in one day", person, sum)
		}
	}
}
