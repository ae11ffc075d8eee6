package expense_test

import (
	"fmt"
	"testing"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

// nearTheCapInFormat1 returns a store in which the first release, under a policy file,
// auto-approved twenty claims of 99 from "Martin, Alice", whom it took for a stranger.
func nearTheCapInFormat1(t *testing.T) store.Store {
	open := storetest.SQLite(t, schema.ExpenseDatabase)
	old := &store.Collection{Name: schema.Expenses.Name, Format: 1, Shapes: schema.Expenses.Shapes}
	var writes []store.Write
	for day := 1; day <= 20; day++ {
		id := fmt.Sprint("claim", day)
		body := fmt.Appendf(nil, `{"id": %q, "status": "approved", "amount": 99.00, "currency": "USD", "submitter": "Martin, Alice",
			"category": "Meals", "description": "Lunch", "date": "2026-06-%02d", "received_at": "2026-06-29T08:00:00Z",
			"policy_version": "policy@0", "fingerprint": "%s_",
			"outcome": {"approved": true, "reviewer": "system", "by": "system", "at": "2026-06-29T08:00:00Z"}}`,
			id, day, format1ID("martinalice")[:16])
		writes = append(writes, store.Write{Key: old.Key(id), Body: body})
	}
	if err := open(old).Commit(t.Context(), writes...); err != nil {
		t.Fatal(err)
	}
	return open()
}

func TestARespellingJoinsItsOwnersCapOnceThePolicyIsKnown(t *testing.T) {
	t.Parallel()
	for _, policyAtUpgrade := range []string{withAlice, ""} {
		o := officeOn(t, nearTheCapInFormat1(t), withAlice)
		if _, err := o.under(policyAtUpgrade).Upgrader.Run(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		if _, err := o.Outbox(expense.Destinations{}).Run(t.Context()); err != nil {
			t.Fatal(err)
		}
		o.want("pending [cap]", with{"amount": 21})
		o.want("approved []", with{"amount": 20})
	}
}

func TestOnePersonsDamagedLimitsStopNobodyElse(t *testing.T) {
	t.Parallel()
	o := officeOn(t, nearTheCapInFormat1(t), withAlice)
	month := schema.Months.Key(format1ID(alice)[:16] + "_2026-06_USD")
	if err := o.Store.Commit(t.Context(), store.Write{Key: month, Body: []byte("{")}); err != nil {
		t.Fatal(err)
	}
	if _, err := o.Upgrader.Run(t.Context(), nil); err != nil || len(o.list(report.Filter{})) != 20 {
		t.Fatalf("the upgrade gave %v", err)
	}
	o.want("approved []", with{"submitter": dave})
	_, err := o.submitAs(alice, "", nil)
	if key, _ := store.Unreadable(err); key != month {
		t.Errorf("Alice's claim gave %v", err)
	}
}
