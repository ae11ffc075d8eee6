package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/notify/notifytest"
	"example.com/comptoir/shared/settings"
)

// lifeStep is a command, the step that it must leave in the history, the end of its
// event's id, and a part of the subject of its e-mail to the owner.
type lifeStep struct {
	byOwner             bool
	method, path, body  string
	step, event, mailed string
}

var (
	question   = lifeStep{false, "POST", "/decision", `{"decision": "return", "notes": "Why?"}`, "returned", "returned", "returned"}
	correction = lifeStep{true, "PATCH", "", `{"merchant": "Paul", "notes": "Because."}`, "corrected", "pending-2", ""}
	lives      = [][]lifeStep{
		{
			question, correction,
			{true, "POST", "/receipts", "%PDF-1.7 receipt of OWNER", "receipt_added", "pending-3", ""},
			{false, "POST", "/decision", `{"decision": "approve", "revision": 3, "amount": 120, "notes": "Less."}`, "approved", "approved", "approved for 120.00"},
			{false, "POST", "/void", `{"notes": "Paid by card."}`, "void", "voided", "voided"},
		},
		{question, {true, "POST", "/withdraw", "", "withdrawn", "withdrawn", ""}},
		{question, correction, {false, "POST", "/decision", `{"decision": "reject", "revision": 2, "notes": "No."}`, "rejected", "rejected", "rejected"}},
		{}, // It stays pending, so its approver must be told.
	}
)

func TestFaultsLoseNoTransitionAndNoMessage(t *testing.T) {
	const approver = "carol@example.com"
	owner := func(n int) string { return fmt.Sprintf("person%d@example.com", n) }
	eachStore(t, func(t *testing.T, m *machine) {
		inbox, room, endpoint := notifytest.Mailpit(t), notifytest.Chat(t), notifytest.Webhook(t)
		m = m.with(inbox.Env()).with(room.Env()).with(endpoint.Env()).with(settings.Env{"REVIEWERS": approver})
		f := newFleet(t, m)
		f.add(entry.ExpenseDesk, 3, nil)
		f.add(entry.ExpenseSweep, 1, nil)

		count := *faultMessages / 8
		var ids sync.Map
		f.run(count, func(n int) {
			switch n {
			case count / 4:
				room.Fail(http.StatusTooManyRequests)
				endpoint.Fail(http.StatusBadGateway)
			case count / 2:
				room.Recover()
				endpoint.Recover()
			}
			var record expense.Record
			claim := fmt.Sprintf(`{"amount": 150, "submitter": %q, "category": "Meals", "description": "Meal", "date": "2026-06-26"}`, owner(n))
			f.retry(func() (int, error) {
				return tryCall("POST", f.url(entry.ExpenseDesk)+"/api/expenses", owner(n), claim, &record, "Idempotency-Key", "k")
			})
			ids.Store(n, record.ID)
			for _, s := range lives[n%len(lives)] {
				by, body := approver, strings.ReplaceAll(s.body, "OWNER", owner(n))
				if s.byOwner {
					by = owner(n)
				}
				status := f.retry(func() (int, error) {
					return tryCall(s.method, f.url(entry.ExpenseDesk)+"/api/expenses/"+record.ID+s.path, by, body, nil)
				})
				if status >= http.StatusMultipleChoices {
					t.Errorf("%s of %s gave %d", s.step, record.ID, status)
				}
			}
		})
		room.Recover()
		endpoint.Recover()
		for _, member := range f.members {
			member.server.Load().kill()
		}
		calm := f.machine.with(settings.Env{"FAULTS_OVER": "yes"})
		if status, err := sendEvent(calm.serve(entry.ExpenseSweep).URL, "tick", "{}"); status >= http.StatusMultipleChoices || err != nil {
			t.Fatalf("the last sweep gave %d: %v", status, err)
		}

		desk := m.serve(entry.ExpenseDesk).URL
		mails, posts := inbox.Messages(), strings.Join(room.Texts(), "\n")
		wasMailed := func(to, id, part string) bool {
			return slices.ContainsFunc(mails, func(m notifytest.Received) bool {
				return m.To == to && strings.Contains(m.Text, id) && strings.Contains(m.Text, part)
			})
		}
		for n := range count {
			stored, _ := ids.Load(n)
			id, life := stored.(string), lives[n%len(lives)]
			var record expense.Record
			call(t, "GET", desk+"/api/expenses/"+id, approver, "", &record)
			wantSteps, wantEvents, ownerMails := []string{"received", "held"}, []string{"pending"}, 0
			for _, s := range life {
				wantSteps, wantEvents = append(wantSteps, s.step), append(wantEvents, s.event)
				if s.mailed != "" {
					ownerMails++
				}
				if s.mailed != "" && !wasMailed(owner(n), id, s.mailed) {
					t.Errorf("%s was not told that %s was %s", owner(n), id, s.mailed)
				}
			}
			if len(life) == 0 && !wasMailed(approver, id, "waits") {
				t.Errorf("nobody was told that %s waits", id)
			}
			if posted := strings.Count(posts, "For: "+owner(n)); posted < ownerMails {
				t.Errorf("the chat has %d of the %d messages for %s", posted, ownerMails, owner(n))
			}
			if steps := stepsOf(record); !slices.Equal(steps, wantSteps) {
				t.Errorf("the history of %s is %v, want %v", id, steps, wantSteps)
			}
			slices.Sort(wantEvents)
			if events := eventsOf(t, endpoint, id); !slices.Equal(events, wantEvents) {
				t.Errorf("the webhook's events of %s are %v, want %v", id, events, wantEvents)
			}
			for _, receipt := range record.Receipts {
				if _, err := os.Stat(filepath.Join(m.dir, ".comptoir", "receipts", receipt.ID)); err != nil {
					t.Errorf("%s lacks its receipt: %v", id, err)
				}
			}
		}
		t.Logf("%d expenses, %d e-mails, %d chat messages, %d events", count, len(mails), len(room.Texts()), len(endpoint.Events()))
	})
}

func stepsOf(record expense.Record) (steps []string) {
	for _, entry := range record.History {
		if entry.Step != expense.StepReviewed {
			steps = append(steps, entry.Step)
		}
	}
	return steps
}

// eventsOf returns the end of each id that came for an expense, once and sorted. It
// checks that each shows the status that it announces.
func eventsOf(t *testing.T, endpoint *notifytest.Endpoint, id string) (keys []string) {
	for _, sent := range endpoint.Events() {
		key, isOurs := strings.CutPrefix(sent.ID, id+"-")
		if !isOurs {
			continue
		}
		var event expense.Event
		err := json.Unmarshal(sent.Body, &event)
		status := strings.TrimPrefix(event.Type, "expense.")
		if err != nil || string(event.Expense.Status) != cmp.Or(map[string]string{"voided": "void"}[status], status) {
			t.Errorf("the event %s is %s: %v", sent.ID, sent.Body, err)
		}
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
