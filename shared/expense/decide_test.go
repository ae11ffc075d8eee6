package expense_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
)

func TestADecisionIsRecordedAndStands(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	held := o.submit(with{"amount": 850, "description": "Conference, SSN 412-55-0187"})
	o.now = o.now.Add(time.Minute)
	decided, err := o.Decide(t.Context(), held.ID, expense.Decision{By: as(carol), Verdict: expense.Approve})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(*decided.Outcome), fmt.Sprint("{true human carol@example.com ", o.now, " Reviewed by human. Decision: APPROVE. Redacted PII: SSN.}"); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	o.now = o.now.Add(time.Minute)
	o.mustDecide(held.ID, "CAROL@example.com", expense.Approve)
	for _, contrary := range []expense.Decision{{By: as(carol), Verdict: expense.Reject}, {By: as(dave), Verdict: expense.Approve}, {By: as(dave), Verdict: expense.Reject}} {
		if _, err := o.decide(held.ID, contrary.By.Name, contrary.Verdict); !fault.Is(err, fault.Conflict) {
			t.Errorf("%v gave %v, want a conflict", contrary, err)
		}
	}
	want := fmt.Sprint(append(held.History, expense.Entry{At: decided.Outcome.At, Step: "approved", By: carol, Revision: 1}))
	if diff := cmp.Diff(want, fmt.Sprint(o.get(held.ID).History)); diff != "" {
		t.Error(diff)
	}
}

func TestRefusedDecisions(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "people: {alice@example.com: [E-1042]}")
	large := func(submitter string) string { return o.submit(with{"amount": 850, "submitter": submitter}).ID }
	sent := o.send(message{Data: lunch(with{"amount": 851}), By: dave}).ID
	for name, c := range map[string]struct {
		id       string
		decision expense.Decision
		want     fault.Kind
	}{
		"nobody":                 {sent, expense.Decision{Verdict: "approve"}, fault.Forbidden},
		"one's own":              {large(" Carol@EXAMPLE.com"), expense.Decision{By: as(carol), Verdict: "approve"}, fault.Forbidden},
		"one's own, with a name": {large("Carol <carol@example.com>"), expense.Decision{By: as(carol), Verdict: "approve"}, fault.Forbidden},
		"one's own, disguised":   {large("ｃarol\u200b@example.com"), expense.Decision{By: as(carol), Verdict: "approve"}, fault.Forbidden},
		"one's staff number":     {large("e-1042"), expense.Decision{By: as(alice), Verdict: "reject", Notes: "No."}, fault.Forbidden},
		"one that they sent":     {sent, expense.Decision{By: as(dave), Verdict: "approve"}, fault.Forbidden},
		"flagged, in bulk":       {o.submit(with{"description": injection}).ID, expense.Decision{By: as(carol), Verdict: "approve", Bulk: true}, fault.Forbidden},
		"doubtful, in bulk":      {o.submit(with{"amount": 500, "description": "Gift cards"}).ID, expense.Decision{By: as(carol), Verdict: "approve", Bulk: true}, fault.Forbidden},
		"another revision":       {sent, expense.Decision{By: as(carol), Verdict: "approve", Revision: 2}, fault.Conflict},
		"another word":           {sent, expense.Decision{By: as(carol), Verdict: "yes"}, fault.Invalid},
		"no notes":               {sent, expense.Decision{By: as(carol), Verdict: "reject", Notes: " \n"}, fault.Invalid},
		"long notes":             {sent, expense.Decision{By: as(carol), Verdict: "approve", Notes: strings.Repeat("a", expense.MaxNotes+1)}, fault.Invalid},
		"auto-approved":          {o.submit(nil).ID, expense.Decision{By: as(carol), Verdict: "approve"}, fault.Conflict},
		"invalid":                {o.submit(with{"amount": 0}).ID, expense.Decision{By: as(carol), Verdict: "approve"}, fault.Conflict},
		"unknown":                {"../x", expense.Decision{By: as(carol), Verdict: "approve"}, fault.NotFound},
	} {
		if _, err := o.Decide(t.Context(), c.id, c.decision); !fault.Is(err, c.want) {
			t.Errorf("%s: got %v, want %d", name, err, c.want)
		}
	}
	for _, name := range []string{
		"carol+x@example.com", "carol@example.com.", `"carol@example.com"`, "carol@example.com (Carol)", "cárol@example.com",
		"carol@example.com <x@example.com>", "x@example.com, carol@example.com", "carol@example.com 412-55-0187", "412-55-0187 carol@example.com",
	} {
		id := large(name)
		if _, err := o.decide(id, carol, expense.Approve); !fault.Is(err, fault.Forbidden) {
			t.Errorf("carol approving for %s gave %v", name, err)
		}
		o.mustDecide(id, dave, expense.Approve)
	}
	o.Roles.Open, o.Roles.Reviewers = false, []string{carol}
	if o.Roles.IsReviewer("carol+x@example.com") {
		t.Error("a respelling made someone a reviewer")
	}
	o.Roles.Reviewers = nil
	if _, err := o.decide(sent, carol, expense.Approve); !fault.Is(err, fault.Forbidden) {
		t.Errorf("with no list of reviewers, a deployed service gave %v", err)
	}
}

func TestLimitsAndASecondApprover(t *testing.T) {
	t.Parallel()
	o := newOffice(t, `
second_approver_above: 1000
reviewers: {carol@example.com: , dave@example.com: , erin@example.com: {limit: 1000}}
people: {carol@example.com: c.jones@example.com}`)
	const erin = "erin@example.com"
	if r := o.mustDecide(o.submit(with{"amount": 1000}).ID, erin, expense.Approve); r.Status != expense.Approved {
		t.Errorf("at the limit: %s", r.Status)
	}
	for _, changes := range []with{{"amount": 1000.01}, {"amount": -2000}, {"currency": "GBP"}} {
		id := o.submit(changes).ID
		if _, err := o.decide(id, erin, expense.Approve); !fault.Is(err, fault.Forbidden) {
			t.Errorf("%v, past a limit: %v", changes, err)
		}
		o.mustDecide(id, carol, expense.Approve)
		if r := o.mustDecide(id, "c.jones@example.com", expense.Approve); r.Status != expense.Pending || r.Outcome != nil {
			t.Errorf("%v, approved twice by one person: %s", changes, r.Status)
		}
		if r := o.mustDecide(id, dave, expense.Approve); r.Status != expense.Approved || fmt.Sprint(r.Approvers) != "["+carol+" "+dave+"]" {
			t.Errorf("%v, approved by two: %s by %v", changes, r.Status, r.Approvers)
		}
	}
	id := o.submit(with{"amount": 9000}).ID
	o.mustDecide(id, carol, expense.Approve)
	o.mustDecide(id, erin, expense.Reject)
	if _, err := o.decide(id, carol, expense.Approve); !fault.Is(err, fault.Conflict) {
		t.Errorf("repeating a first approval after a rejection gave %v", err)
	}
}

func TestRacingDecisionsHaveOneWinner(t *testing.T) {
	race(t, func(first *office) (func(*office, int), func()) {
		id, winners := first.submit(with{"amount": 850}).ID, make(chan string, racers)
		return func(o *office, i int) {
				by, verdict := fmt.Sprintf("reviewer%d@example.com", i), []expense.Verdict{expense.Approve, expense.Reject}[i/4%2]
				if r, err := o.decide(id, by, verdict); err == nil {
					winners <- fmt.Sprint(by, r.Status)
				} else if !fault.Is(err, fault.Conflict) {
					t.Error(err)
				}
			}, func() {
				r := first.get(id)
				if len(winners) != 1 || <-winners != fmt.Sprint(r.Outcome.By, r.Status) || len(r.History) != 4 {
					t.Errorf("%d more winners, and the record is %+v", len(winners), r)
				}
			}
	})
}
