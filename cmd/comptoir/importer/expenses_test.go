package importer_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/comptoir/cmd/comptoir/importer"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

var defaults = importer.ExpenseOptions{Reviewer: "carol", Submitter: "alice", Category: "Misc"}

func expenseStore(t testing.TB) store.Store { return storetest.SQLite(t, schema.ExpenseDatabase)() }

func newService(s store.Store) *expense.Service {
	builtIn, err := policy.Load(policy.Settings{Threshold: 100 * money.One})
	if err != nil {
		panic(err)
	}
	return expense.NewService(expense.Config{Store: s, Policy: builtIn, Open: true})
}

func importExpenses(t testing.TB, service *expense.Service, file string) *importer.ExpenseReport {
	t.Helper()
	report, err := importer.Expenses(t.Context(), service, strings.NewReader(file), defaults)
	if err != nil {
		t.Fatalf("%.300q: %v", file, err)
	}
	return report
}

func leftOut(report importer.Report) (lines []int) {
	for _, problem := range report.LeftOut {
		lines = append(lines, problem.Line)
	}
	return lines
}

func TestSubtotalsAreToldFromExpenses(t *testing.T) {
	const top = "date,merchant,category,amount\n2026-06-01,Cabs,Travel,10\n2026-06-02,Rail,Travel,20\n"
	for rows, want := range map[string]string{
		",,,30":                             "added 2, subtotals [4], bad []",
		",,,31":                             "added 2, subtotals [], bad [4]",
		"Total,,,31":                        "added 2, subtotals [4], bad []",
		",Sous-total,,":                     "added 2, subtotals [4], bad []",
		",,Total Travel,30":                 "added 2, subtotals [4], bad []",
		",Total,,30":                        "added 2, subtotals [4], bad []",
		",Total,Fuel,45":                    "added 2, subtotals [], bad [4]",
		",Total Energies,Fuel,30":           "added 2, subtotals [], bad [4]",
		",Hotel,Travel,30":                  "added 2, subtotals [], bad [4]",
		"2026-06-03,Total Energies,Fuel,30": "added 3, subtotals [], bad []",
		"2026-06-03,Total,Fuel,45":          "added 3, subtotals [], bad []",
		"2026-06-30,Subtotal,,7":            "added 2, subtotals [], bad [4]",
		",Subtotal of the bill,Hotel,7":     "added 2, subtotals [], bad [4]",
		"2026-06-30,Total,,30":              "added 2, subtotals [], bad [4]",
		",,,30\n2026-06-03,Inn,Hotel,5\n,Total Energies,,5": "added 3, subtotals [4], bad [6]",
		",,,30\n2026-06-03,Inn,Hotel,5\n,,,5\n,,,35":        "added 3, subtotals [4 6 7], bad []",
	} {
		r := importExpenses(t, newService(expenseStore(t)), top+rows)
		if got := fmt.Sprintf("added %d, subtotals %v, bad %v", r.Added, r.Subtotals, leftOut(r.Report)); got != want {
			t.Errorf("%q: got %s, want %s", rows, got, want)
		}
	}
}

func TestAmountsKeepTheirCurrencyAndSign(t *testing.T) {
	for file, want := range map[string]string{
		"date;memo;amount\nD;a;12,50 €\nD;b;£3\nD;c;4\nD;d;$1":                   "map[EUR:12.50 GBP:3.00 USD:5.00] []",
		"date;memo;amount;devise\nD;a;$2;cad\nD;b;3 €;USD\nD;c;4;?\nD;d;1.234,5": "map[CAD:2.00 USD:1234.50] [3 4]",
		"date;memo;Montant en € TTC;Montant HT\nD;a;12;10":                       "map[EUR:12.00] []",
		"date;memo;Amount (GBP);Currency\nD;a;12;JPY":                            "map[GBP:12.00] []",
		"date;libellé;débit;crédit\nD;a;-12;\nD;b;;5\nD;c;1;1":                   "map[USD:7.00] [4]",
		"date;memo;amount\nD;a;0.125\nD;b;5%\nD;c;(2.00)":                        "map[USD:-2.00] [2 3]",
		"Timestamp,Merchant,Amount,MCC,Category,Tag,Comment,Reimbursable,Original Currency,Original Amount\n" +
			"D 12:00:00,Cafe,\"1,020.40\",5812,Meals,,,yes,EUR,940.00": "map[USD:1020.40] []",
	} {
		r := importExpenses(t, newService(expenseStore(t)), strings.ReplaceAll(file, "\nD", "\n2026-06-01"))
		if got := fmt.Sprint(r.Totals, leftOut(r.Report)); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestImportingAgainAddsOnlyWhatIsNew(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	// The two numbers are one text once screened, and must still be two expenses.
	descriptions := []string{"Taxi", "Lunch", "SSN 123-45-6789", "SSN 234-56-7890"}
	storetest.Each(t, schema.ExpenseDatabase, func(t *testing.T, open storetest.Opener) {
		service := newService(open())
		var rows []string
		for range 4 {
			known, added := len(rows), 1+random.IntN(70)
			for range added {
				rows = append(rows, fmt.Sprintf("2026-06-0%d,%s,%d", 1+random.IntN(3), descriptions[random.IntN(4)], 1+random.IntN(6)))
			}
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			if r := importExpenses(t, service, "date,description,amount\n"+strings.Join(rows, "\n")); r.Added != added || r.Known != known {
				t.Fatalf("added %d and knew %d, want %d and %d", r.Added, r.Known, added, known)
			}
		}
		if count, err := report.For(service, "carol").Count(t.Context(), report.Filter{}); err != nil || count != len(rows) {
			t.Errorf("the store has %d expenses of %d: %v", count, len(rows), err)
		}
	})
}

// failing is a store that goes away after some commits.
type failing struct {
	store.Store
	commits int
}

func (f *failing) Commit(ctx context.Context, writes ...store.Write) error {
	if f.commits--; f.commits < 0 {
		return errors.New("the disk is full")
	}
	return f.Store.Commit(ctx, writes...)
}

func TestAnInterruptedImportGoesOn(t *testing.T) {
	s, file := expenseStore(t), expenseFile(250)
	r, err := importer.Expenses(t.Context(), newService(&failing{s, 1}), strings.NewReader(file), defaults)
	if err == nil || !strings.Contains(err.Error(), "stopped after 100 of 250") || r.Added != 100 {
		t.Fatalf("got %+v, %v", r, err)
	}
	if r = importExpenses(t, newService(s), file); r.Added != 150 || r.Known != 100 {
		t.Errorf("added %d and knew %d", r.Added, r.Known)
	}
}

func TestWhatTheIntakeRefusesIsNotStored(t *testing.T) {
	service := newService(expenseStore(t))
	r := importExpenses(t, service, "date,memo,amount\n2026-06-01,"+strings.Repeat("a", expense.MaxDescription+1)+",5")
	if count, err := report.For(service, "carol").Count(t.Context(), report.Filter{}); err != nil || count != 0 || !slices.Equal(leftOut(r.Report), []int{2}) {
		t.Errorf("stored %d (%v) and left out %v", count, err, r.LeftOut)
	}
}

func TestACurrencyColumnIsNeverPassedOver(t *testing.T) {
	file := strings.NewReader("date,memo,amount,Devise de paiement\n2026-06-01,a,5,EUR")
	if _, err := importer.Expenses(t.Context(), newService(expenseStore(t)), file, defaults); err == nil || !strings.Contains(err.Error(), "--column currency=4") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyAReviewerImports(t *testing.T) {
	service := newService(expenseStore(t))
	service.Roles.Reviewers = []string{"dan"}
	if _, err := importer.Expenses(t.Context(), service, strings.NewReader(expenseFile(1)), defaults); !fault.Is(err, fault.Forbidden) {
		t.Errorf("got %v", err)
	}
}

func expenseFile(rows int) string {
	random := rand.New(rand.NewPCG(7, 8))
	var file strings.Builder
	file.WriteString("Date,Employee,Category,Description,Amount\n")
	for i := range rows {
		fmt.Fprintf(&file, "%02d/%d/2026,person%d@example.com,%s,Visit to customer %d,%d.%02d\n", 1+random.IntN(12), 13+random.IntN(15),
			random.IntN(2000), []string{"Meals", "Travel", "Office"}[random.IntN(3)], i, 1+random.IntN(200), random.IntN(100))
	}
	return file.String()
}

func TestADryRunForetellsTheImportAcrossBatches(t *testing.T) {
	service, file := newService(expenseStore(t)), "date,description,amount\n"
	importExpenses(t, service, file+"2026-05-31,Before,90")
	for i := range 250 {
		file += fmt.Sprintf("2026-06-%02d,Item %d,10\n", i%25+1, i%225)
	}
	for _, dry := range []bool{true, true, false} {
		options := defaults
		options.DryRun = dry
		r, err := importer.Expenses(t.Context(), service, strings.NewReader(file), options)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprint(r.Approved, r.Pending, r.Holds), "191 59 map[cap:59 duplicate:25]"; got != want {
			t.Errorf("dry run %t: got %s, want %s", dry, got, want)
		}
	}
}
