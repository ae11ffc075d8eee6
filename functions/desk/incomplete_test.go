package desk_test

import (
	"context"
	"net/url"
	"testing"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

func TestUnreadableExpensesAreNamed(t *testing.T) {
	o := newOffice(t, "")
	damaged := o.receive(claim("640", alice, "Hotel"))
	duplicate := o.receive(claim("640", alice, "Hotel"))
	other := o.receive(claim("150", alice, "Flight"))
	o.receive(claim("160", bob, "Train"))
	o.get(carol, "/api/expenses").is(200).lacks(`"unreadable"`)
	o.damage(damaged)

	const notice = "1 expense cannot be read"
	named := "<code>" + damaged + "</code>"
	o.get(carol, "/").is(200, notice, named, "Flight")
	for _, person := range []string{carol, alice} {
		for _, path := range []string{"/expenses", "/expenses/" + duplicate, "/expenses/" + other} {
			o.get(person, path).is(200, notice, named, "Flight")
		}
		o.get(person, "/api/expenses").is(200, `"unreadable":["`+damaged+`"]`, "Flight")
	}
	o.get(bob, "/expenses").is(200, "Train").lacks(damaged)
	o.get(bob, "/api/expenses").is(200, "Train").lacks(damaged)

	o.get(carol, "/expenses/"+damaged).is(500, "This cannot be read", damaged).lacks("Try again")
	o.post(carol, "/", url.Values{"id": {damaged, other}}).is(500, "You approved 1 expense; 1 left out")
}

func TestAPageOfUnreadableExpensesDoesNotLookEmpty(t *testing.T) {
	o := newOffice(t, "")
	o.damage(o.receive(claim("640", alice, "Hotel")), o.receive(claim("150", alice, "Flight")))
	for _, person := range []string{carol, alice} {
		o.get(person, "/").is(200, "2 expenses cannot be read").lacks("All caught up", "No expenses", "Nothing matches")
	}
}

// awaitingUpgrade is a store in which one expense, once it is named, is of the first format.
type awaitingUpgrade struct {
	store.Store
	id string
}

func (s *awaitingUpgrade) Query(ctx context.Context, q store.Query) (store.Page, error) {
	if !q.Outdated || s.id == "" {
		return s.Store.Query(ctx, q)
	}
	docs, err := s.Get(ctx, schema.Expenses.Key(s.id))
	for i := range docs {
		docs[i].Format = 1
	}
	return store.Page{Docs: docs}, err
}

func TestNothingIsListedOrCountedBeforeTheUpgrade(t *testing.T) {
	var old awaitingUpgrade
	o := newOffice(t, "", func(c *expense.Config) {
		old.Store = c.Store
		c.Store = &old
	})
	id := o.receive(claim("640", alice, "Hotel"))
	const remedy = "comptoir store upgrade"
	for _, path := range []string{"/", "/?hold=threshold", "/expenses", "/expenses/" + id, "/overview"} {
		// The desk has just found the store ready, as it has when an earlier release writes late.
		old.id = ""
		o.get(carol, path).is(200)
		old.id = id
		o.get(carol, path).is(503, "The desk is waiting for an upgrade", remedy).lacks("Hotel", "640.00", `class="tile`)
	}
	o.get(alice, "/").is(503, remedy).lacks("Hotel", "No expenses")
	o.post(carol, "/", url.Values{"id": {id}}).is(503, remedy).lacks("Hotel", `class="tile`)
	for _, path := range append([]string{"/api/expenses"}, exportPaths...) {
		o.get(carol, path).is(503, remedy).lacks("Hotel", "attachment")
	}
}
