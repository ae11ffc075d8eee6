package importer_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/importer"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// outcome imports a file into an empty store. It returns each expense's amount, with
// its holds if it has any, and then the lines that were left out.
func outcome(t *testing.T, file string, options importer.Options) string {
	t.Helper()
	r := importWith(t, newService(expenseStore(t)), file, options)
	var parts []string
	for _, row := range r.First {
		e := row.Expense
		text := strings.TrimSuffix(e.Amount.Plain(), ".00") + strings.TrimPrefix(e.Amount.Currency, "USD")
		if holds := slices.DeleteFunc(e.Holds, func(h expense.Hold) bool { return h == expense.HoldCredit }); len(holds) > 0 {
			text += fmt.Sprint(holds)
		}
		parts = append(parts, text)
	}
	for _, line := range leftOut(r.Report) {
		parts = append(parts, fmt.Sprint("bad:", line))
	}
	return strings.Join(parts, " ")
}

func TestAStatementIsReadFromItsOwnEvidence(t *testing.T) {
	const plain = "Date,Description,Amount"
	for name, test := range map[string]struct{ file, want string }{
		"sales are negative":        {plain + ",Type\nD,Cafe,-12,Sale\nD,Shop,35,Return\nD,Shop,36,Return", "12 -35 -36"},
		"a refund is positive":      {plain + "\nD,Cafe,-12\nD,Rail,-48\nD,Shop refund,35", "12 48 -35"},
		"a refund is negative":      {plain + "\nD,Cafe,12\nD,Shop refund,-35", "12 -35"},
		"few negatives":             {plain + "\nD,Cafe,12\nD,Rail,48\nD,Ink,5\nD,Tea,3\nD,Bus,4\nD,Shop,-35", "12 48 5 3 4 -35"},
		"a list of claims":          {plain + ",Employee\nD,Cafe,12,bob\nD,Shop,-35,bob", "12 -35"},
		"an expense tool":           {plain + ",Reimbursable\nD,Cafe,12,yes\nD,Shop,-35,no", "12 -35"},
		"two projects":              {plain + ",Project\nD,Cafe,12,Atlas\nD,Shop,35,Cobalt", "12 35"},
		"a bank account":            {plain + ",Balance\nD,Cafe,-12.00,88.00\nD,Rail,-8.00,80.00\nD,Acme,20.00,100.00", "12 8 -20"},
		"debit and credit":          {plain + ",Anything\nD,Cafe,12,debit\nD,Shop,35,CREDIT", "12 -35"},
		"in Dutch":                  {"Datum;Omschrijving;Af Bij;Bedrag\nD;Cafe;Af;12,00\nD;Shop;Bij;35,00", "12 -35"},
		"letters with no header":    {"Buchungstag;Text;Umsatz;\nD;Cafe;12,00;S\nD;Shop;35,00;H", "12 -35"},
		"a kind of card":            {plain + ",Payment method\nD,Cafe,12,Debit\nD,Shop,35,Credit", "12 35"},
		"cleared, not credit":       {plain + ",Flag\nD,Cafe,12,C\nD,Shop,35,C", "12 35"},
		"an unknown mark":           {plain + ",Type\nD,Cafe,12,Debit\nD,Shop,35,Credit\nD,Acme,9,Sweep", "12 -35 9[not_spending]"},
		"signs in a column":         {plain + ",+/-\nD,Cafe,12,-\nD,Shop,35,+", "12 -35"},
		"CR marks":                  {plain + "\nD,Cafe,12.00\nD,Shop,35.00 CR", "12 -35"},
		"CR in a column of its own": {plain + ",\nD,Cafe,12.00,\nD,Shop,+35.00,CR", "12 -35"},
		"DR marks":                  {plain + "\nD,Cafe,12.00 Dr\nD,Shop,35.00", "12 -35"},
		"a reversed debit":          {"Date,Memo,Debit,Credit\nD,Ink,19,\nD,Ink,-19,\nD,Cafe,5,\nD,Shop,,7", "19 -19 5 -7"},
		"signed columns":            {"Date,Memo,Debit,Credit\nD,Ink,-19,\nD,Ink,19,\nD,Cafe,-5,-\nD,Shop,0.00,+7", "19 -19 5 -7"},
		"a reversed credit":         {"Date,Memo,Out,In\nD,Shop,,7\nD,Inn,,8\nD,Shop,,-7", "-7 -8 7[not_spending]"},
		"an unknown credit":         {"Date,Memo,Debit,Retur\nD,Cafe,5.00,\nD,Shop,,7.00", "5 -7"},
		"three columns":             {plain + ",Money out,Money in\nD,Cafe,-5,-5,\nD,Shop,7,,7", "5 -7"},

		"a repayment":             {plain + "\nD,Cafe,-12\nD,AUTOMATIC PAYMENT - THANK YOU,60\nD,Online payment from CHK 12,70", "12"},
		"one with no sign":        {plain + "\nD,Cafe,12\nD,Payment - thank you,60", "12"},
		"perhaps one":             {plain + "\nD,Cafe,12\nD,Online payment,60", "12 60[not_spending]"},
		"one by its type":         {plain + ",Type\nD,Cafe,12,Purchase\nD,From savings,-60,Payment", "12"},
		"one from the bank":       {plain + ",IBAN\nD,Cafe,-12,\nD,AMEX EPAYMENT,-60,", "12 60[not_spending]"},
		"a payment is a purchase": {plain + "\nD,Payment for parking,12\nD,Shop refund,-3\nD,Duplicate payment to Acme,-9\nD,Tea,3\nD,Bus,4", "12 -3 -9 3 4"},
		"a refund with no sign":   {plain + "\nD,Cafe,12\nD,Shop refund,35", "12 35[not_spending]"},
		"declined":                {plain + ",Payment status\nD,Cafe,12,Done\nD,Shop,35,DECLINED\nD,Inn,9,Not approved", "12"},
		"balances":                {plain + "\nD,Opening balance,80\nD,Closing balance of the hotel bill,12\n,Solde,68", "12"},

		"under a credit's header": {plain + ",Paid in\nD,Cafe,12,CHF", "12CHF[currency]"},
		"as an account":           {plain + ",Account\nD,Cafe,12,CHF", "12CHF[currency]"},
		"a withdrawn currency":    {plain + ",Valiuta\nD,Cafe,12,LTL", "12LTL[currency]"},
		"a value date":            {"Datum;Text;Valuta;Belastung CHF;Gutschrift CHF\nD;Cafe;2026-06-02;12;", "12CHF[currency]"},
		"yuan":                    {"日期,摘要,金额(元)\nD,茶,¥12.50", "12.50CNY[currency]"},
		"any currency header":     {plain + ",Monn.\nD,Cafe,12,CHF", "12CHF[currency]"},
		"before conversion":       {plain + ",Foreign amount,Currency\nD,Cafe,12.00,10.00,EUR\nD,Bus,3.00,,", "12 3"},
		"billed and transaction":  {"Date,Memo,Billing Amount,Transaction Amount,Transaction Currency\nD,Cafe,12.00,10.00,EUR", "12"},

		"no header":              {"\nD;Café, thé;12,40\nD;Train;48,00", "12.40 48"},
		"no header, a title":     {"Card 12\nsince,2026-05-01\ndr,2026-06-01,Cafe,12.00\nCR,2026-06-02,Shop,5.00\nTotal,,,7.00", "12 -5"},
		"no header, a balance":   {"\nD,-12.00,Cafe,88.00\nD,-8.00,Rail,80.00\nD,-5.00,Tea,75.00", "12 8 5"},
		"text in either column":  {"\nD,Cafe du coin,,12.00\nD,,Card fee,3.00", "12 3"},
		"text as a reference":    {"Date,Reference,Amount\nD,Cafe 24,12.00", "12"},
		"under a summary":        {"Credits;Debits\n0,00;12,40\nRelease date;Kind of thing;Sum\nD;Cafe;12,40", "12.40"},
		"an unknown language":    {"Kivonat\nKelt;Közlemény;Érték\nD;Kávé;12,40", "12.40"},
		"a value that is a date": {"Date;Value;Memo;Montant de l'écriture\nD;2026-06-02;Cafe;12,40", "12.40"},
		"an empty amount":        {plain + ",Cost\nD,Cafe,,12", "12"},
		"subtotals by currency": {plain + ",Currency\nD,Cafe,12,USD\nD,Bus,3,EUR\nD,Tea,4,USD\n,,16,USD\n,Total EUR,3,\n,,9,USD",
			"12 3EUR[currency] 4 bad:7"},
		"a subtotal with a remark": {plain + ",Checked\nD,Cafe,12,yes\nD,Bus,3,yes\n,,15,yes", "12 3"},
		"a ruled line":             {plain + "\nD,Cafe,12\n------", "12"},
		"a row of units":           {plain + "\n(day),(text),(USD)\nD,Cafe,12", "12"},
		"totals of both columns":   {"Date,Memo,Debit,Credit\nD,Cafe,12,\nD,Shop,,5\n,,12,5", "12 -5"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := outcome(t, test.file, defaults); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestMoneyInDoubtIsAskedAbout(t *testing.T) {
	const plain = "Date,Description,Amount"
	const euros = "12EUR[currency]"
	for _, test := range []struct {
		file  string
		doubt table.Doubt
		// The answer to that one question gives the outcome.
		answer, want string
	}{
		{plain + "\nD,Cafe,-12\nD,Rail,-48\nD,Shop,35", importer.UnclearSign, "negative", "12 48 -35"},
		{plain + "\nD,Cafe,-12\nD,Rail,-48", importer.UnclearSign, "positive", "-12 -48"},
		{plain + "\nD,Cafe,-12\nD,Acme,50\nD,Bolt,60", importer.UnclearSign, "negative", "12 -50 -60"},
		{plain + "\nD,Salary survey,50\nD,Tea,3\nD,Bus,4\nD,Shop,-20", importer.UnclearSign, "positive", "50 3 4 -20"},
		{plain + "\nD,Acme,+50", importer.UnclearSign, "negative", "-50"},
		{plain + ",Balance\nD,Acme,50.00,150.00\nD,Bolt,10.00,160.00", importer.UnclearSign, "negative", "-50 -10"},
		{plain + ",B/A\nD,Cafe,12,Borç\nD,Shop,35,Alacak", importer.UnknownMarks, "Alacak", "12 -35"},
		{"Pvm,Määrä,Selite,Laji\nD,12,Cafe au lait,Veloitus\nD,35,Shop of shops,Hyvitys", importer.UnknownMarks, "Hyvitys", "12 -35"},
		{plain + ",Type\nD,Cafe,12,Solo\nD,Shop,35,Team", importer.UnknownMarks, importer.NoMoneyIn, "12 35"},
		{plain + ",Type\nD,Cafe,12,Cash\nD,Shop,35,Credit\nD,Bus,3,Debit", importer.UnknownMarks, importer.NoMoneyIn, "12 35 3"},
		{"Kelt;Mit;Ki;Be\nD;Kávé;12,00;\nD;Bolt;;35,00", table.TwoColumns, "3", "12 -35"},
		{"Kelt;Mit;Be;Ki\nD;Kávé;0;12\nD;Bolt;35,50;0", table.TwoColumns, "4", "12 -35.50"},
		{plain + ",Original Currency\nD,Cafe,12,EUR", table.UnreadColumn, "4", euros},
		{plain + ",Original Amount,Original Currency\nD,Cafe,12,12,EUR", importer.UnclearCurrency, "EUR", euros},
		{plain + ",Original Amount,Original Currency\nD,Cafe,12,14,USD", importer.UnclearCurrency, "EUR", euros},
		{"Spent 12.00EUR\n" + plain + "\nD,Cafe,12", importer.UnclearCurrency, "EUR", euros},
		{"Account in EUR\n" + plain + "\nD,Cafe,12", importer.UnclearCurrency, "EUR", euros},
		{plain + "\n,,(EUR)\nD,Cafe,12", importer.UnclearCurrency, "EUR", euros},
		{plain + "\nD,Cafe,12 kr", importer.UnclearCurrency, "SEK", "12SEK[currency]"},
	} {
		service := newService(expenseStore(t))
		file := strings.ReplaceAll(test.file, "\nD,", "\n2026-06-01,")
		file = strings.ReplaceAll(file, "\nD;", "\n2026-06-01;")
		_, err := importer.Import(t.Context(), service, strings.NewReader(file), defaults)
		questions, _ := errors.AsType[table.Questions](err)
		if len(questions) != 1 || questions[0].Doubt != test.doubt || len(stored(t, service)) > 0 {
			t.Errorf("%q: got %v, want the one doubt %q", test.file, err, test.doubt)
			continue
		}
		options := defaults
		if err := options.Set(questions[0].Setting, questions[0].Field, test.answer); err != nil {
			t.Fatal(err)
		}
		if got := outcome(t, file, options); got != test.want {
			t.Errorf("%q: got %q, want %q", test.file, got, test.want)
		}
	}
}

func TestMoneyComingInIsNeverTakenForSpending(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	// Each layout writes a purchase, and then money coming in.
	layouts := [][3]string{
		{"Amount,Balance", "-%d.50,", "%d.50,"},
		{"Amount,Type", "-%d.50,Sale", "%d.50,Return"},
		{"Amount,Type", "%d.50,Purchase", "-%d.50,Credit"},
		{"Amount,Sens", "%d.50,D", "%d.50,C"},
		{"Amount,Irány", "%d.50,T", "%d.50,J"},
		{"Amount", "%d.50", "%d.50 CR"},
		{"Amount", "%d.50 DR", "%d.50"},
		{"Amount", "-%d.50", "+%d.50"},
		{"Debit,Credit", "%d.50,", ",%d.50"},
		{"Debit,Credit", "-%d.50,", ",%d.50"},
		{"Debit,Credit", "%d.50,", ",-%d.50"},
		{"Credit,Debit", ",(%d.50)", "%d.50,"},
	}
	const runs = 300
	asked := 0
	for range runs {
		layout := layouts[random.IntN(len(layouts))]
		// Every file has a purchase: one with only money coming in may show nothing of it.
		comesIn := []bool{false}
		for range random.IntN(8) {
			comesIn = append(comesIn, random.IntN(2) == 0)
		}
		file := "Date,Description," + layout[0]
		for i, in := range comesIn {
			format := layout[1]
			if in {
				format = layout[2]
			}
			file += fmt.Sprintf("\n2026-06-%02d,Shop %d,"+format, 1+i, i, 1+random.IntN(90))
		}
		options := defaults
		options.DryRun = true
		r, err := importer.Import(t.Context(), newService(expenseStore(t)), strings.NewReader(file), options)
		if _, isQuestion := errors.AsType[table.Questions](err); isQuestion {
			asked++
			continue
		}
		if err != nil || len(r.First) != len(comesIn) {
			t.Fatalf("%q: got %+v, %v", file, r, err)
		}
		for i, row := range r.First {
			if comesIn[i] != (row.Expense.Amount.Value < 0) {
				t.Fatalf("%q: line %d is %s", file, row.Line, row.Expense.Amount)
			}
		}
	}
	if asked > runs/4 {
		t.Errorf("%d of %d files were asked about", asked, runs)
	}
}

func TestAMergedAmountIsNotCountedTwice(t *testing.T) {
	book := excelize.NewFile()
	var errs []error
	for i, row := range [][]any{{"Date", "Memo", "Amount"}, {"2026-06-01", "Room", 80}, {nil, "Breakfast"}, {nil, "Taxi", 9}} {
		errs = append(errs, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	errs = append(errs, book.MergeCell("Sheet1", "A2", "A4"), book.MergeCell("Sheet1", "C2", "C3"))
	file, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	r, err := importer.Import(t.Context(), newService(expenseStore(t)), file, defaults)
	if got := fmt.Sprint(totals(r), leftOut(r.Report), err); got != "[USD:89.00] [3] <nil>" {
		t.Errorf("got %s", got)
	}
}

func TestAFileThatGivesNoExpenseIsAnError(t *testing.T) {
	for _, rows := range []string{"2026-06-01,Taxi,none", "2026-06-01,Payment - thank you,-40", ",Total,40"} {
		file := strings.NewReader("date,memo,amount\n" + rows)
		if _, err := importer.Import(t.Context(), newService(expenseStore(t)), file, defaults); !errors.Is(err, importing.ErrNothingTaken) {
			t.Errorf("%q: got %v", rows, err)
		}
	}
}
