package expense_test

import (
	"errors"
	"fmt"
	"testing"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
)

const withAlice = "people: {alice@example.com: [Alice Martin, E-1042]}"

func TestNobodyDecidesTheirOwnExpenseUnderAnySpelling(t *testing.T) {
	t.Parallel()
	o := newOffice(t, withAlice)
	for person, spellings := range map[string][]string{
		carol: {
			"carol@example.com/Finance", `CORP\carol@example.com`, "«carol@example.com»", "carol @example.com", "саrоl@example.com",
			"ᴄarol@example.com", "carol at example.com", "Dave <dave2@example.com>, carol@example.com",
		},
		alice: {"Martin, Alice", "Alice Martin (E-1042)", "Mme Alice Martin", "E1042", "Alice Martin <other@example.com>"},
	} {
		for _, submitter := range spellings {
			id := o.submit(with{"amount": 5000, "submitter": submitter}).ID
			// The second office has no policy file, as a command may not.
			for _, desk := range []*office{o, o.under("")} {
				if _, err := desk.decide(id, person, expense.Approve); !fault.Is(err, fault.Forbidden) {
					t.Errorf("%s approving for %q gave %v", person, submitter, err)
				}
			}
			o.mustDecide(id, dave, expense.Approve)
		}
	}
}

func TestANameListedAfterIntakeStillBarsItsPerson(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	id := o.submit(with{"amount": 5000, "submitter": "E-1042"}).ID
	if _, err := o.under(withAlice).decide(id, alice, expense.Approve); !fault.Is(err, fault.Forbidden) {
		t.Errorf("got %v", err)
	}
}

func TestRespellingsShareOneCap(t *testing.T) {
	t.Parallel()
	for format, want := range map[string]int{"carol@example.com/%d": 20, "Unit%d\\carol@example.com": 20, "Alice Martin/%d": 0} {
		o := newOffice(t, withAlice)
		for i := range 200 {
			changes := with{"amount": 99, "submitter": fmt.Sprintf(format, i%10), "category": fmt.Sprint("Kind ", i), "description": fmt.Sprint("Item ", i)}
			if _, err := o.submitAs(dave, "", changes); err != nil {
				t.Fatal(err)
			}
		}
		if approved := len(o.list(report.Filter{Status: expense.Approved})); approved != want {
			t.Errorf("%s: %d claims of 99 were approved, want %d", format, approved, want)
		}
	}
}

func TestASubmitterWhoIsSeveralPeople(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "reviewers: [carol@example.com, dave@example.com]")
	several := with{"submitter": "carol@example.com dave@example.com <alice@example.com>"}
	for _, sender := range []string{alice, carol} {
		_, err := o.submitAs(sender, "", several)
		if problems, _ := errors.AsType[expense.Problems](err); problems.Of(expense.FieldSubmitter) == "" {
			t.Errorf("from %s it gave %v", sender, err)
		}
	}
	pushed := o.want("pending [unnamed]", several)
	if _, err := o.decide(pushed.ID, carol, expense.Approve); pushed.Owner != "" || !fault.Is(err, fault.Forbidden) {
		t.Errorf("its owner is %q, and approving gave %v", pushed.Owner, err)
	}
	o.mustDecide(pushed.ID, carol, expense.Reject)

	// Naming a reviewer beside one's own address does not keep them from deciding.
	own, err := o.submitAs(alice, "", with{"amount": 850, "submitter": "carol at example.com <alice@example.com>"})
	if err != nil || own.Owner != alice {
		t.Fatalf("got %+v, %v", own, err)
	}
	o.mustDecide(own.ID, carol, expense.Approve)
}

func TestAnOwnerFindsWhatWasFiledUnderAnyOfTheirNames(t *testing.T) {
	t.Parallel()
	o := newOffice(t, withAlice+"\nreviewers: [carol@example.com]")
	id := o.submit(with{"amount": 850, "submitter": "E-1042"}).ID
	o.submit(with{"submitter": "Martin, Alice"})
	o.submit(with{"submitter": "Alice Martin Leroy"})
	o.mustDecide(id, carol, expense.Reject)
	for filter, want := range map[report.Filter]int{{}: 2, {Status: expense.Rejected}: 1, {Submitter: "e-1042"}: 2} {
		if page, err := report.For(o.Service, as(alice)).List(t.Context(), filter); len(page.Items) != want || err != nil {
			t.Errorf("%+v gives %d, %v; want %d", filter, len(page.Items), err, want)
		}
	}
	if found := o.list(report.Filter{Submitter: "carol@example.com, dave@example.com"}); len(found) != 0 {
		t.Errorf("a filter that names two people found %d", len(found))
	}
	e, err := o.Get(t.Context(), as(alice), id)
	if err != nil || o.Show(as(alice), e).Review != nil || o.Show(as(carol), e).Review == nil {
		t.Errorf("the review is not for reviewers alone: %v", err)
	}
}

func TestWhatApprovalNeedsHoldsUnderAnyPolicy(t *testing.T) {
	t.Parallel()
	const erin = "erin@example.com"
	strict := newOffice(t, "second_approver_above: 1000\nreviewers: {carol@example.com: , dave@example.com: , erin@example.com: {limit: 500}}")
	none := strict.under("")
	for name, id := range map[string]string{
		"received under the policy": strict.submit(with{"amount": 5000}).ID, "received without it": none.submit(with{"amount": 6000}).ID,
	} {
		first := none
		if name == "received without it" {
			first = strict
		}
		if _, err := first.decide(id, erin, expense.Approve); !fault.Is(err, fault.Forbidden) {
			t.Errorf("%s: approving past a limit gave %v", name, err)
		}
		if e := first.mustDecide(id, carol, expense.Approve); e.Status != expense.Pending {
			t.Errorf("%s: one approval left it %s", name, e.Status)
		}
		if e := none.mustDecide(id, dave, expense.Approve); e.Status != expense.Approved {
			t.Errorf("%s: two approvals left it %s", name, e.Status)
		}
	}
	id := strict.submit(with{"amount": 700}).ID
	strict.under("reviewers: {erin@example.com: {limit: 900}}").mustDecide(id, erin, expense.Approve)
}

func TestAReviewerFindsAnExpenseByTheNameThatItShows(t *testing.T) {
	t.Parallel()
	o := newOffice(t, "")
	o.submit(with{"submitter": "E-1042"})
	if _, err := o.submitAs("ann+x@example.com", "", with{"submitter": "ann+x@example.com"}); err != nil {
		t.Fatal(err)
	}
	later := o.under(withAlice)
	later.submit(with{"amount": 1})
	later.submit(with{"amount": 2, "submitter": "Alice Martin"})
	for submitter, want := range map[string]int{"e-1042": 1, "Ann+X@example.com": 1, "Martin, Alice": 2, alice: 2} {
		if got := len(later.list(report.Filter{Submitter: submitter})); got != want {
			t.Errorf("%s finds %d, want %d", submitter, got, want)
		}
	}
}
