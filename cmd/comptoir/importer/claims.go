package importer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

func expenseFields(options ExpenseOptions) []table.Field {
	submitter := "submitter,submitter email,employee email,cardholder email,user email,email,email address,courriel,submitted by,claimant," +
		"employee,employee name,cardholder,cardholder name,card member,user,demandeur,salarié,collaborateur,employé,titulaire," +
		"employee id,employee number,staff number,matricule"
	category := "category,expense category,category name,catégorie,catégorie de dépense,expense type,type de dépense,type de frais," +
		"nature,nature de la dépense,g/l account description,merchant category,merchant type description"
	// On a bank statement "Name" is the payee and "Type" the means of payment,
	// so these count only when no flag says otherwise.
	if options.Submitter == "" {
		submitter += ",name,nom"
	}
	if options.Category == "" {
		category += ",type"
	}
	return []table.Field{
		{Name: "date", Required: true, Headers: "expense date,transaction date,trans date,txn date,purchase date,date de la dépense,date de dépense," +
			"date d'achat,date de transaction,date d'opération,date opération,date,timestamp,payment date,posting date,posted date,post date"},
		{Name: "amount", Required: true, Headers: "montant ttc,total ttc,ttc,gross amount,amount incl vat,billing amount,billed amount," +
			"amount|montant|total|total amount|montant total,expense amount,transaction amount,transaction amt,amt,value,cost,somme,debit,money out,paid out"},
		{Name: "credit", Headers: "credit,money in,paid in"},
		{Name: "currency", Headers: "billing currency,currency,currency code,devise,monnaie,transaction currency,trx currency,ccy"},
		{Name: "submitter", Headers: submitter},
		{Name: "category", Headers: category},
		{Name: "description", Headers: "description,expense description,transaction description,purpose,business purpose,libellé,motif,objet," +
			"memo,comment,comments,commentaire,details,détail,narrative,note,notes"},
		{Name: "merchant", Headers: "merchant,merchant name,vendor,vendor name,supplier,supplier name,payee,commerçant,marchand,fournisseur"},
	}
}

// claim is an expense as the intake reads it. Its text is not screened yet.
type claim struct {
	Amount      money.Number `json:"amount"`
	Currency    string       `json:"currency"`
	Submitter   string       `json:"submitter"`
	Category    string       `json:"category"`
	Description string       `json:"description"`
	Date        string       `json:"date"`

	line int
	// assumed is true if nothing in the file names the currency.
	assumed bool
	// exported is the id of the record that the row was exported from, if any.
	exported string
}

// claimReader reads the rows of one table.
type claimReader struct {
	*table.Table
	options          ExpenseOptions
	amounts, credits table.Numbers
	dates            *table.Dates
	// debits is true if the amounts are headed as money going out.
	debits bool
}

// readClaims returns the rows that are expenses, and reports the others.
// options.Currency is set.
func readClaims(t *table.Table, options ExpenseOptions, report *Report) ([]claim, error) {
	r, err := newClaimReader(t, options)
	if err != nil {
		return nil, err
	}
	totals := tally{
		payees: []*table.Column{t.Column("merchant"), t.Column("description")}, date: t.Column("date"),
		starts: map[money.Number]int{0: 0},
	}
	// Comptoir's own export has both of these columns, the id first.
	own := headed(t, func(key string) bool { return key == "id" || key == "decidedat" })
	claims := make([]claim, 0, len(t.Rows))
	for _, row := range t.Rows {
		if row.Err != nil {
			report.leaveOut(row.Line, row.Err.Error())
			continue
		}
		c, wrong := r.read(row)
		var subtotal, bare bool
		if c.Date == "" {
			subtotal, bare = totals.classify(row, c.Amount)
		}
		switch {
		case subtotal:
			report.Subtotals = append(report.Subtotals, row.Line)
		case bare && c.Amount != 0:
			report.leaveOut(row.Line, "the row has only an amount, which is not the sum of the rows above it")
		case c.Date == "" && c.Amount == 0 && row.Filled() == 1 && slices.ContainsFunc(row.Cells, isWording):
			report.Headings = append(report.Headings, row.Line)
		case c.Date != "" && totals.isDatedTotal(row, c.Amount):
			report.leaveOut(row.Line, "the row has a date but looks like the total of those above it; if it is an expense, reword it")
		case wrong != nil:
			totals.add(row, c.Amount)
			report.leaveOut(row.Line, wrong.String())
		default:
			totals.add(row, c.Amount)
			if len(own) == 2 {
				c.exported = row.Cell(own[0]).Text
			}
			claims = append(claims, c)
		}
	}
	return claims, nil
}

// headed returns the columns whose header's key fits.
func headed(t *table.Table, fits func(key string) bool) (columns []*table.Column) {
	for index, cell := range t.Header {
		if fits(table.Key(cell.Text)) {
			columns = append(columns, &table.Column{Index: index, Header: cell.Text})
		}
	}
	return columns
}

func newClaimReader(t *table.Table, options ExpenseOptions) (*claimReader, error) {
	var lacks []error
	for _, field := range [][2]string{{"submitter", options.Submitter}, {"category", options.Category}} {
		if t.Column(field[0]) == nil && field[1] == "" {
			lacks = append(lacks, fmt.Errorf("found no column for %s: name it with --column %[1]s=HEADER, or give one for every row with --%[1]s", field[0]))
		}
	}
	if t.Column("description") == nil && t.Column("merchant") == nil {
		lacks = append(lacks, errors.New("found no column for description or merchant: name it with --column description=HEADER"))
	}
	numbers, numbersErr := t.Numbers(options.DecimalMark, t.Column("amount"), t.Column("credit"))
	otherDates := headed(t, func(key string) bool { return strings.Contains(key, "date") || strings.HasSuffix(key, "dt") })
	dates, datesErr := t.Dates(options.DateOrder, t.Column("date"), otherDates...)
	if err := errors.Join(append(lacks, numbersErr, datesErr)...); err != nil {
		return nil, err
	}
	words := table.Words(t.Column("amount").Header)
	return &claimReader{
		Table: t, options: options, amounts: numbers[0], credits: numbers[1], dates: dates,
		debits: slices.Contains(words, "debit") || slices.Contains(words, "out"),
	}, nil
}

func (r *claimReader) read(row table.Row) (c claim, wrong faults) {
	text := func(field string) string { return wrong.text(field, row.Cell(r.Column(field))) }
	c.line = row.Line
	date, err := r.dates.Read(row)
	wrong.check("date", err)
	c.Date = date
	figure, err := r.figure(row)
	if err == nil {
		c.Amount, err = money.NumberOf(figure.Value)
	}
	if err == nil && c.Amount == 0 {
		err = errors.New("is zero")
	}
	wrong.check("amount", err)
	c.Currency, c.assumed, err = r.currency(figure.Currency, text("currency"))
	wrong.check("currency", err)
	c.Submitter, c.Category = cmp.Or(text("submitter"), r.options.Submitter), cmp.Or(text("category"), r.options.Category)
	if c.Description = text("description"); c.Description == "" {
		c.Description = text("merchant")
	}
	for _, field := range [][2]string{{"submitter", c.Submitter}, {"category", c.Category}, {"description", c.Description}} {
		if field[1] == "" {
			wrong.check(field[0], table.ErrEmpty)
		}
	}
	return c, wrong
}

// figure reads the amount. Where a statement has a column for credits, the
// column gives the sign, since banks differ on whether they write one too.
func (r *claimReader) figure(row table.Row) (table.Figure, error) {
	figure, err := r.amounts.Read(row)
	if err == nil && figure.Percent {
		return figure, errors.New("is a percentage")
	}
	if r.credits.Column == nil {
		return figure, err
	}
	credit, creditErr := r.credits.Read(row)
	switch noDebit := errors.Is(err, table.ErrEmpty) || err == nil && figure.Value.IsZero(); {
	case noDebit:
		credit.Value = credit.Value.Abs().Neg()
		return credit, creditErr
	case !credit.Value.IsZero():
		return figure, errors.New("is both a debit and a credit")
	case r.debits:
		figure.Value = figure.Value.Abs()
	}
	return figure, err
}

// currency settles what the amount's cell, the currency column and the
// amount's header say.
func (r *claimReader) currency(beside, named string) (code string, assumed bool, err error) {
	if named != "" {
		var known bool
		if named, known = money.Currency(named); !known {
			return "", false, errors.New("is not an ISO 4217 code such as USD")
		}
	}
	// Beside "Amount (EUR)", a currency column tells what was paid before conversion.
	named = cmp.Or(r.amounts.Column.Currency, named)
	usual := money.InCurrency(named, r.options.Currency)
	code = money.InCurrency(beside, usual)
	if code != usual && named != "" && named != "$" {
		return "", false, errors.New("beside the amount is not that of its column")
	}
	return code, beside == "" && named == "", nil
}
