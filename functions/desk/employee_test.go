package desk_test

import (
	"context"
	"testing"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/screen"
)

// advisor gives every expense the same review.
type advisor expense.Review

func (a advisor) Advise(context.Context, *expense.Expense, *policy.Policy) (*expense.Review, error) {
	return new(expense.Review(a)), nil
}

// Two desks differ only in what their model thinks. Alice must not be able to tell them apart.
func TestAnEmployeeLearnsNothingOfTheReview(t *testing.T) {
	calm := advisor{RiskScore: 1, Justification: screen.Redact("An ordinary flight."), Model: "small-model"}
	alarmed := advisor{
		RiskScore:     5,
		AlertRaised:   true,
		RiskFactors:   []screen.Text{screen.Redact("A weekend trip")},
		Justification: screen.Redact("It looks like a holiday."),
		Model:         "large-model",
	}
	first, second := seenByAlice(t, calm), seenByAlice(t, alarmed)
	for i, a := range first {
		if b := second[i]; a.Body.String() != b.Body.String() {
			t.Errorf("%s depends on the review:\n%s\n%s", a.request, a.Body, b.Body)
		}
	}
}

// seenByAlice returns every answer that Alice can get about one held expense.
func seenByAlice(t *testing.T, model advisor) []answer {
	o := newOffice(t, "", func(c *expense.Config) {
		c.Advisor = model
		c.Clock = func() time.Time { return time.Date(2026, 6, 27, 9, 0, 0, 0, time.UTC) }
	})
	submit := func() answer {
		created := o.send(alice, "POST", "/api/expenses", claim("850", alice, "Flight"), "Idempotency-Key", "trip")
		return created.is(201, `"review":null`)
	}
	answers := []answer{submit()}
	id := bodyOf[expense.Record](answers[0]).ID
	path := "/expenses/" + id
	for _, path := range []string{path, "/api" + path} {
		o.get(carol, path).is(200, model.Justification.String())
	}
	read := func() {
		answers = append(answers,
			submit(),
			o.get(alice, "/api"+path).is(200, `"review":null`),
			o.get(alice, "/api/expenses").is(200, `"review":null`),
			o.get(alice, "/api/export.csv?status=pending").is(403),
			o.send(alice, "POST", "/api"+path+"/decision", `{"decision": "approve"}`).is(403),
			o.get(alice, path).is(200, "Flight").lacks("Risk", "Review by"),
			o.get(alice, "/").is(200, "Flight"),
			o.post(alice, path, approve).is(403),
			o.post(alice, "/", map[string][]string{"id": {id}}).is(403),
		)
	}
	read()
	o.post(carol, path, approve).redirect()
	read()
	return answers
}
