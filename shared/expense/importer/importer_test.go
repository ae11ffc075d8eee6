package importer_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/importer"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/importing/importtest"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/people"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
	"example.com/comptoir/shared/table"
)

func init() { slog.SetDefault(slog.New(slog.DiscardHandler)) }

var defaults = importer.Options{Reviewer: "carol", Submitter: "alice", Category: "Misc"}

func expenseStore(t testing.TB) store.Store { return storetest.SQLite(t, schema.ExpenseDatabase)() }

func newService(s store.Store) *expense.Service { return serviceUnder(s, "") }

// serviceUnder takes the text of a policy, or none for the built-in one.
func serviceUnder(s store.Store, policyText string) *expense.Service {
	file := ""
	if policyText != "" {
		file = "policy.yaml"
	}
	p, err := policy.Parse(file, []byte(policyText), 100*money.One)
	if err != nil {
		panic(err)
	}
	return expense.NewService(expense.Config{Store: s, Policy: p, Open: true})
}

func importExpenses(t testing.TB, service *expense.Service, file string) *importer.Report {
	t.Helper()
	return importWith(t, service, file, defaults)
}

// importWith reads a "D" that starts a line as a date.
func importWith(t testing.TB, service *expense.Service, file string, options importer.Options) *importer.Report {
	t.Helper()
	file = strings.ReplaceAll(file, "\nD", "\n2026-06-01")
	report, err := importer.Import(t.Context(), service, strings.NewReader(file), options)
	if err != nil {
		t.Fatalf("%.300q: %v", file, err)
	}
	return report
}

func totals(r *importer.Report) (amounts []string) {
	for _, currency := range slices.Sorted(maps.Keys(r.Totals)) {
		amounts = append(amounts, currency+":"+r.Totals[currency].Plain())
	}
	return amounts
}

func stored(t testing.TB, service *expense.Service) []*expense.Expense {
	t.Helper()
	page, err := report.For(service, people.Actor{Name: "carol"}).List(t.Context(), report.Filter{Limit: report.MaxLimit})
	if err != nil {
		t.Fatal(err)
	}
	return page.Items
}

func leftOut(report importing.Report) (lines []int) {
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
		"date;memo;amount\nD;a;12,50 €\nD;b;£3\nD;c;4\nD;d;$1":                   "[EUR:12.50 GBP:3.00 USD:5.00] []",
		"date;memo;amount;devise\nD;a;$2;cad\nD;b;3 €;USD\nD;c;4;?\nD;d;1.234,5": "[CAD:2.00 USD:1234.50] [3 4]",
		"date;memo;Montant en € TTC;Montant HT\nD;a;12;10":                       "[EUR:12.00] []",
		"date;memo;Amount (GBP);Currency\nD;a;12;JPY":                            "[GBP:12.00] []",
		"date;libellé;débit;crédit\nD;a;-12;\nD;b;;5\nD;c;1;1":                   "[USD:7.00] [4]",
		"date;memo;amount\nD;a;0.125\nD;b;5%\nD;refund;(2.00)\nD;d;1":            "[USD:-1.00] [2 3]",
		"date;memo;amount\nD;a;12.345 TND\nD;b;1,250 JPY":                        "[JPY:1250 TND:12.345] []",
		"date;memo;amount;currency\nD;a;12.345;TND\nD;b;0.005;TND\n;;12.350":     "[TND:12.350] []",
		"date;memo;amount;currency\nD;a;100.55;JPY\nD;b;100.00;JPY":              "[JPY:100] [2]",
		"Timestamp,Merchant,Amount,MCC,Category,Tag,Comment,Reimbursable,Original Currency,Original Amount\n" +
			"D 12:00:00,Cafe,\"1,020.40\",5812,Meals,,,yes,EUR,940.00": "[USD:1020.40] []",
	} {
		r := importExpenses(t, newService(expenseStore(t)), file)
		if got := fmt.Sprint(totals(r), leftOut(r.Report)); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func TestAYearBefore2000IsABadRow(t *testing.T) {
	const file = "date,memo,amount\n12/30/26,a,1\n12/30/99,b,1\n1926-12-30,c,1\n0026-12-30,d,1\n1999-12-31,e,1\n01/01/00,f,1"
	r := importExpenses(t, newService(expenseStore(t)), file)
	if r.Added != 2 || !slices.Equal(leftOut(r.Report), []int{3, 4, 5, 6}) {
		t.Errorf("added %d and left out %v", r.Added, r.LeftOut)
	}
	for _, problem := range r.LeftOut {
		if problem.Reasons[0].Field != importer.FieldDate {
			t.Errorf("got %+v", problem)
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
			r := importExpenses(t, service, fileOf(rows))
			if r.Added != added || r.Known != known {
				t.Fatalf("added %d and knew %d, want %d and %d", r.Added, r.Known, added, known)
			}
		}
		if count, err := report.For(service, people.Actor{Name: "carol"}).Count(t.Context(), report.Filter{}); err != nil || count != len(rows) {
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
	f.commits--
	if f.commits < 0 {
		return errors.New("the disk is full")
	}
	return f.Store.Commit(ctx, writes...)
}

func TestAnInterruptedImportGoesOn(t *testing.T) {
	s, file := expenseStore(t), expenseFile(250)
	r, err := importer.Import(t.Context(), newService(&failing{s, 1}), strings.NewReader(file), defaults)
	if err == nil || !strings.Contains(err.Error(), "stopped after 100 of 250") || r.Added != 100 {
		t.Fatalf("got %+v, %v", r, err)
	}
	r = importExpenses(t, newService(s), file)
	if r.Added != 150 || r.Known != 100 {
		t.Errorf("added %d and knew %d", r.Added, r.Known)
	}
}

func TestAnImportInPartsTakesEachRowOnce(t *testing.T) {
	service, options := newService(expenseStore(t)), defaults
	options.Length = time.Nanosecond
	var parts []string
	for options.Skip < 250 {
		r := importWith(t, service, expenseFile(250), options)
		parts = append(parts, fmt.Sprintf("%d to %d of %d", r.Added, r.Done, r.Total))
		options.Skip = r.Done
	}
	if got := strings.Join(parts, ", "); got != "100 to 100 of 250, 100 to 200 of 250, 50 to 250 of 250" {
		t.Errorf("added %s", got)
	}
}

func TestWhatTheIntakeRefusesIsNotStored(t *testing.T) {
	service := newService(expenseStore(t))
	r := importExpenses(t, service, "date,memo,amount\nD,"+strings.Repeat("a", expense.MaxDescription+1)+",5\nD,Taxi,6")
	if count := len(stored(t, service)); count != 1 || !slices.Equal(leftOut(r.Report), []int{2}) {
		t.Errorf("stored %d and left out %v", count, r.LeftOut)
	}
}

// ask returns the questions that a file raises, a line each.
func ask(t *testing.T, file string, options importer.Options) string {
	t.Helper()
	_, err := importer.Import(t.Context(), newService(expenseStore(t)), strings.NewReader(file), options)
	questions, _ := errors.AsType[table.Questions](err)
	var lines []string
	for _, q := range questions {
		lines = append(lines, fmt.Sprintf("%s: %s %v", q.Field, q.Doubt, q.Choices))
	}
	return strings.Join(lines, "\n")
}

func TestOneRunAsksEverything(t *testing.T) {
	got := ask(t, "date;amount;original currency\n01/02/2026;-1.250;CAD", importer.Options{Reviewer: "carol", Category: "Misc"})
	const want = `submitter: no column or default [{1 date} {2 amount} {3 original currency}]
description: no description [{1 date} {2 amount} {3 original currency}]
currency: unread column [{3 original currency} { }]
amount: ambiguous number [{. -1.25} {, -1250}]
amount: unclear sign [{negative -1.250} {positive }]
date: ambiguous date [{dmy 2026-02-01} {mdy 2026-01-02}]`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyAReviewerImports(t *testing.T) {
	service := newService(expenseStore(t))
	service.Roles.Reviewers = []string{"dan"}
	if _, err := importer.Import(t.Context(), service, strings.NewReader(expenseFile(1)), defaults); !fault.Is(err, fault.Forbidden) {
		t.Errorf("got %v", err)
	}
}

func expenseFile(rows int) string {
	random := rand.New(rand.NewPCG(7, 8))
	var file strings.Builder
	file.WriteString("Date,Employee,Category,Description,Amount\n")
	for i := range rows {
		fmt.Fprintf(&file, "%02d/%d/2026,person%d@example.com,%s,Visit to customer %d,%d.%02d\n",
			1+random.IntN(12), 13+random.IntN(15),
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
		r, err := importer.Import(t.Context(), service, strings.NewReader(file), options)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := fmt.Sprint(r.Approved, r.Pending, r.Holds), "191 59 map[cap:59 duplicate:25]"; got != want {
			t.Errorf("dry run %t: got %s, want %s", dry, got, want)
		}
	}
}

func BenchmarkExpenses(b *testing.B) {
	importtest.Benchmark(b, expenseFile, func(b *testing.B, file string) int {
		// Not importExpenses, whose shorthand for dates would damage a workbook.
		report, err := importer.Import(b.Context(), newService(expenseStore(b)), strings.NewReader(file), defaults)
		if err != nil {
			b.Fatal(err)
		}
		return report.Added
	})
}
