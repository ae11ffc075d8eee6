package importer

import (
	"cmp"
	"errors"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// claim is what one row says. Its text is not screened yet.
type claim struct {
	line   int
	date   string
	amount money.Amount
	// writtenCurrency is what the file or the options say: a code, "$" or nothing.
	// The policy has no part in it, because it goes into the expense's id.
	writtenCurrency     string
	fileNamesNoCurrency bool

	submitter, category, description string
	merchant, reference              string
	// unreadable is true if the merchant or the reference could not be read.
	unreadable bool
	// exportedID is the id of the expense that the row was exported from, if any.
	exportedID string

	// rank and formerRank count from 1. See identity.go.
	rank, formerRank int
	// alsoInOtherCurrency is true if the file has the same claim in another currency.
	// This one must then not be taken for that one, even if it names none.
	alsoInOtherCurrency bool
}

func (c *claim) draft() expense.Draft {
	return expense.Draft{
		Amount:         c.amount.Value.String(),
		AmountIsNumber: true,
		Currency:       c.writtenCurrency,
		Submitter:      c.submitter,
		Category:       c.category,
		Description:    c.description,
		Date:           c.date,
		Merchant:       c.merchant,
		Reference:      c.reference,
	}
}

// These complete a sentence that starts with the name of a field.
var (
	errZero           = errors.New("is zero")
	errPercentage     = errors.New("is a percentage")
	errDebitAndCredit = errors.New("is both a debit and a credit")
	errNoCurrency     = errors.New("is not an ISO 4217 code such as USD")
	errTwoCurrencies  = errors.New("beside the amount is not that of its column")
)

// read returns as much of a row as can be read, and what is wrong with the rest.
func (r *rowReader) read(row table.Row) (*claim, importing.Reasons) {
	c := &claim{line: row.Line, exportedID: row.Cell(r.exportedID).Text}
	var reasons importing.Reasons
	date, err := r.dates.Read(row)
	reasons.Check(FieldDate, err)
	c.date = date
	r.readAmount(row, c, &reasons)
	r.readTexts(row, c, &reasons)
	return c, reasons
}

func (r *rowReader) readAmount(row table.Row, c *claim, reasons *importing.Reasons) {
	figure, err := r.figure(row)
	currencyErr := r.readCurrency(row, figure.Currency, c)
	if err == nil {
		c.amount.Value, err = money.NumberOf(figure.Value)
	}
	if err == nil && c.amount.Value == 0 {
		err = errZero
	}
	if err == nil && currencyErr == nil {
		// The value is kept even so: a subtotal may not repeat its rows' currency.
		_, err = money.New(c.amount.Value, c.amount.Currency)
	}
	reasons.Check(FieldAmount, err)
	reasons.Check(FieldCurrency, r.cell(row, FieldCurrency).Err())
	reasons.Check(FieldCurrency, currencyErr)
}

// figure reads the amount. Where a statement has a column for credits, the
// column gives the sign, since banks differ on whether they write one too.
func (r *rowReader) figure(row table.Row) (table.Figure, error) {
	figure, err := r.amounts.Read(row)
	if err == nil && figure.Percent {
		return figure, errPercentage
	}
	if r.credits.Column == nil {
		return figure, err
	}
	credit, creditErr := r.credits.Read(row)
	noDebit := errors.Is(err, table.ErrEmpty) || err == nil && figure.Value.IsZero()
	switch {
	case noDebit:
		credit.Value = credit.Value.Abs().Neg()
		return credit, creditErr
	case !credit.Value.IsZero():
		return figure, errDebitAndCredit
	case r.debits:
		figure.Value = figure.Value.Abs()
	}
	return figure, err
}

// readCurrency settles what the columns, the options and the symbol beside the
// amount say.
func (r *rowReader) readCurrency(row table.Row, beside string, c *claim) error {
	named, err := r.columnCurrency(row)
	if err != nil {
		return err
	}
	usual := money.InCurrency(named, r.defaultCurrency)
	code := money.InCurrency(beside, usual)
	namedByCode := named != "" && named != "$"
	if namedByCode && code != usual {
		return errTwoCurrencies
	}
	inFile := cmp.Or(beside, named)
	c.amount.Currency = code
	c.fileNamesNoCurrency = inFile == ""
	c.writtenCurrency = inFile
	if namedByCode || r.options.Currency != "" {
		c.writtenCurrency = code
	}
	return nil
}

// columnCurrency returns what the amount's header or the currency column names: a
// code, "$" or nothing.
func (r *rowReader) columnCurrency(row table.Row) (string, error) {
	text := r.cell(row, FieldCurrency).Code()
	named := ""
	if text != "" {
		code, known := money.Currency(text)
		if !known {
			return "", errNoCurrency
		}
		named = code
	}
	// Beside "Amount (EUR)", a currency column tells what was paid before conversion.
	return cmp.Or(r.table.Column(FieldAmount).Currency, named), nil
}

// usualCurrency returns the currency of a row whose amount has no symbol.
func (r *rowReader) usualCurrency(row table.Row) string {
	named, _ := r.columnCurrency(row) // A bad one is reported when the row is read.
	return money.InCurrency(named, r.defaultCurrency)
}

func (r *rowReader) readTexts(row table.Row, c *claim, reasons *importing.Reasons) {
	required := func(field string) string {
		cell := r.cell(row, field)
		reasons.Check(field, cell.Err())
		return cmp.Or(cell.Code(), r.options.defaultFor(field))
	}
	c.submitter = required(FieldSubmitter)
	c.category = required(FieldCategory)
	c.description = required(FieldDescription)
	if c.description == "" {
		c.description = required(FieldMerchant)
	}
	if c.submitter == "" {
		reasons.Check(FieldSubmitter, table.ErrEmpty)
	}
	if c.category == "" {
		reasons.Check(FieldCategory, table.ErrEmpty)
	}
	if c.description == "" {
		reasons.Check(FieldDescription, table.ErrEmpty)
	}

	merchant, merchantOK := readMerchant(r.cell(row, FieldMerchant))
	reference, referenceOK := readReference(row.Cell(r.reference))
	c.merchant = merchant
	c.reference = reference
	c.unreadable = !merchantOK || !referenceOK
}

func readMerchant(cell table.Cell) (merchant string, readable bool) {
	if cell.Kind == table.Broken {
		return "", false
	}
	return withoutPlaceholder(cell.Code()), true
}

func (r *rowReader) cell(row table.Row, field string) table.Cell {
	return row.Cell(r.table.Column(field))
}
