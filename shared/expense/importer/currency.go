package importer

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/table"
)

// findCurrency settles the column of currencies. Before any row is left to the
// policy's currency, it asks about whatever in the file names another.
func (r *rowReader) findCurrency() table.Questions {
	t := r.table
	if r.options.Chose(FieldCurrency) {
		return nil
	}
	own := table.Where(t.Candidates(FieldCurrency), func(column *table.Column) bool { return r.convertedFrom(column) == nil })
	t.Assign(FieldCurrency, own...)
	if !r.needs(FieldCurrency) || r.options.Currency != "" || r.amountsNameCurrency() {
		return nil
	}
	// An account may be named after its currency.
	unread := table.Where(append(t.Unread(), t.Candidates(FieldCard)...), func(column *table.Column) bool { return column.Mostly(table.CurrencyContent) })
	slices.SortFunc(unread, func(a, b *table.Column) int { return a.Index - b.Index })
	unread = slices.CompactFunc(unread, func(a, b *table.Column) bool { return !t.Differ(a, b) })
	for _, column := range unread {
		original := r.convertedFrom(column)
		switch {
		case original != nil:
			if question := r.askAboutConversion(column, original); question != nil {
				return question
			}
		case len(unread) == 1 && r.isOnlyCurrency(column):
			t.Assign(FieldCurrency, column)
			return nil
		case !column.All(r.isDefaultCurrency):
			return table.Questions{importing.AskAboutUnread(FieldCurrency, column)}
		}
	}
	return r.askAboutOtherSigns()
}

// amountsNameCurrency reports whether the amounts' header or cells do.
func (r *rowReader) amountsNameCurrency() bool {
	amount := r.table.Column(FieldAmount)
	return amount.Currency != "" || slices.ContainsFunc(amount.Values, func(text string) bool {
		figure, _ := table.Glance(amount).Parse(text)
		return figure.Currency != "" && figure.Currency != "$"
	})
}

func (r *rowReader) isDefaultCurrency(text string) bool {
	code, _ := money.Currency(text)
	return money.InCurrency(code, r.defaultCurrency) == r.defaultCurrency
}

// isOnlyCurrency reports whether a column of currencies can only be the amounts'.
func (r *rowReader) isOnlyCurrency(column *table.Column) bool {
	otherSums := table.Where(r.table.Unread(), r.mayBeAmount)
	isComplete := column.Filled >= r.table.Column(FieldAmount).Filled
	return isComplete && len(otherSums) == 0 && !words().OtherSums.In(column.Header)
}

// convertedFrom returns the unread column of sums that a column of currencies belongs
// to, such as "Original Amount", or nil if it may belong to the amounts.
func (r *rowReader) convertedFrom(currency *table.Column) *table.Column {
	amount := r.table.Column(FieldAmount)
	for _, sum := range r.table.Unread() {
		if !sum.Mostly(table.NumberContent) {
			continue
		}
		isForeign := words().Foreign.In(sum.Header)
		bothForeign := isForeign && words().Foreign.In(currency.Header)
		besideOnlyIt := isForeign && areNeighbours(currency, sum) && !areNeighbours(currency, amount) && currency.Filled <= sum.Filled
		sharesName := isSum(sum) && startAlike(currency, sum) && !startAlike(currency, amount)
		if bothForeign || besideOnlyIt || sharesName {
			return sum
		}
	}
	return nil
}

func areNeighbours(a, b *table.Column) bool { return a.Index == b.Index+1 || b.Index == a.Index+1 }

// startAlike holds for "Transaction Currency" and "Transaction Amount".
func startAlike(a, b *table.Column) bool {
	wordsA, wordsB := table.Words(a.Header), table.Words(b.Header)
	return len(wordsA) > 1 && len(wordsB) > 1 && wordsA[0] == wordsB[0]
}

// askAboutConversion asks if the sums before conversion show that the amounts are not
// in the default currency: an equal sum is in another, or an unequal one is in that.
func (r *rowReader) askAboutConversion(currency, original *table.Column) table.Questions {
	amount := r.table.Column(FieldAmount)
	var converted table.Questions
	for _, row := range r.table.Rows {
		code, named := row.Cell(currency).Currency()
		before, after := glance(row, original).Abs(), glance(row, amount).Abs()
		switch {
		case !named || before == 0 || after == 0 || !r.isDated(row):
		case before == after && !r.isDefaultCurrency(code):
			return r.askForCurrency(row.Line, fmt.Sprintf("the amount equals that of column %s, which is in %s", original, code), code)
		case before != after && r.isDefaultCurrency(code) && converted == nil && words().Foreign.In(original.Header):
			converted = r.askForCurrency(row.Line, fmt.Sprintf("the amount was converted from %s", code))
		}
	}
	return converted
}

// askAboutOtherSigns asks about a currency that a symbol such as "kr", a title or the
// balance points to.
func (r *rowReader) askAboutOtherSigns() table.Questions {
	amounts := table.Glance(r.table.Column(FieldAmount))
	for _, row := range r.table.Rows {
		figure, _ := amounts.Read(row)
		if codes := words().Symbols[figure.Symbol]; codes != nil && !slices.Contains(codes, r.defaultCurrency) {
			return r.askForCurrency(row.Line, fmt.Sprintf("the amount is in %q", figure.Symbol), codes...)
		}
	}
	for _, title := range r.table.Titles {
		for _, cell := range title.Cells {
			if code := table.CurrencyIn(cell.Text); !r.isDefaultCurrency(code) {
				return r.askForCurrency(title.Line, "the title mentions "+code, code)
			}
		}
	}
	if column := r.balance.column; column != nil && column.Filled > 0 {
		if code := cmp.Or(column.Currency, table.CurrencyIn(column.Values[0])); !r.isDefaultCurrency(code) {
			return r.askForCurrency(r.table.Rows[0].Line, "the balance is in "+code, code)
		}
	}
	return nil
}

func (r *rowReader) askForCurrency(line int, cause string, suggested ...string) table.Questions {
	question := table.Question{
		Doubt:   UnclearCurrency,
		Setting: table.SettingDefault,
		Field:   FieldCurrency,
		Line:    line,
		Message: fmt.Sprintf("line %d: %s, so the amounts may not be in %s", line, cause, r.defaultCurrency),
	}
	for _, code := range slices.Concat(suggested, []string{r.defaultCurrency}) {
		code = money.InCurrency(code, "")
		question.Choices = append(question.Choices, table.Choice{Answer: code, Meaning: screen.Redact(code)})
	}
	return table.Questions{question}
}
