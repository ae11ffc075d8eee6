package importer

import (
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/table"
)

// Sign is that of a number: Positive, Negative, or 0 for none.
type Sign int

// The signs.
const (
	Positive Sign = 1
	Negative Sign = -1
)

// signs says how to turn what a file writes into spending, which is positive.
type signs struct {
	// spending is the sign that it has in the amount's column, and credits the sign of
	// an ordinary credit in the credit's column. The other sign is a reversal.
	spending, credits Sign
	// byMarks is true if only a mark or a direction tells money coming in.
	byMarks bool
	// unmarked is the side of an amount with no mark, where others have one.
	unmarked table.Side
	// untold is true if nothing in the file marks any money as coming in.
	untold bool
}

// counts says how many amounts have each sign.
type counts struct{ positive, negative int }

func (c *counts) add(sign Sign) {
	switch sign {
	case Positive:
		c.positive++
	case Negative:
		c.negative++
	}
}

func (c counts) total() int { return c.positive + c.negative }

// majority returns the sign that most have, or 0 for a tie.
func (c counts) majority() Sign { return Sign(min(max(c.positive-c.negative, -1), 1)) }

// evidence is what the dated rows say about the sign of spending.
type evidence struct {
	// all counts every amount, and credits those of the credit's column.
	all, credits counts
	// debited and credited count the amounts that a mark or a direction gives a side.
	debited, credited counts
	// incoming counts those whose description reads like money coming in. repaid are
	// the ones among them that repay the card, and others are all the rest.
	incoming, repaid, others counts
	// marks counts the marks written beside amounts, and plusses the plus signs.
	marks   map[table.Side]int
	plusses int
	// example is the first row of each sign.
	example map[Sign]table.Row
}

func (r *rowReader) gatherEvidence() evidence {
	e := evidence{marks: map[table.Side]int{}, example: map[Sign]table.Row{}}
	amounts := table.Glance(r.table.Column(FieldAmount))
	credits := table.Glance(r.table.Column(FieldCredit))
	for at, row := range r.table.Rows {
		if row.Err != nil || !r.isDated(row) || r.statesBalance(row, r.kinds[at]) {
			continue
		}
		credit, _ := credits.Read(row)
		e.credits.add(Sign(credit.Value.Sign()))
		figure, _ := amounts.Read(row)
		sign := Sign(figure.Value.Sign())
		if sign == 0 || r.amountsAreDebits && !credit.Value.IsZero() {
			continue
		}
		e.all.add(sign)
		e.marks[figure.Side]++
		if strings.HasPrefix(row.Cell(amounts.Column).Text, "+") {
			e.plusses++
		}
		if _, seen := e.example[sign]; !seen {
			e.example[sign] = row
		}
		switch r.sideOf(row, figure) {
		case table.Debit:
			e.debited.add(sign)
		case table.Credit:
			e.credited.add(sign)
		}
		if r.kinds[at].has(repaid | refund | income) {
			e.incoming.add(sign)
		}
		if r.kinds[at].has(repaid) {
			e.repaid.add(sign)
		} else {
			e.others.add(sign)
		}
	}
	return e
}

// sideOf returns the side that a mark beside the amount, or else the direction, gives.
func (r *rowReader) sideOf(row table.Row, figure table.Figure) table.Side {
	if figure.Side != 0 {
		return figure.Side
	}
	return r.direction.side(row)
}

// findSigns settles which amounts are spending, or asks.
func (r *rowReader) findSigns() table.Questions {
	e := r.gatherEvidence()
	r.signs = signs{spending: r.options.Spending, credits: Positive}
	if e.credits.majority() == Negative {
		r.signs.credits = Negative
	}
	if e.marks[table.Debit] > 0 && e.marks[table.Credit] == 0 && e.all.negative == 0 {
		r.signs.unmarked = table.Credit
	}
	hasSides := e.debited.total()+e.credited.total() > 0
	hasCredits := r.table.Column(FieldCredit) != nil
	r.signs.untold = e.all.negative == 0 && !hasSides && !hasCredits
	if r.signs.spending == 0 && r.signs.untold && !slices.Contains(r.options.MoneyIn, NoMoneyIn) {
		if questions := r.askAboutMarks(); questions != nil {
			return questions
		}
	}
	if r.signs.spending == 0 {
		r.signs.spending = r.inferSpending(e)
	}
	if r.signs.spending == 0 {
		return r.askForSign(e)
	}
	r.signs.byMarks = e.credited.majority() == r.signs.spending || e.all.negative == 0 || e.all.positive == 0
	return nil
}

// chargesToARefund is how many positive amounts there must be for each negative one,
// for the negative ones to be taken as refunds with no other evidence.
const chargesToARefund = 5

// inferSpending returns the sign of spending, or 0 if the file leaves it open. It goes
// from the surest evidence to the least sure.
func (r *rowReader) inferSpending(e evidence) Sign {
	switch {
	case e.all.total() == 0 || r.exportedID != nil:
		return Positive
	case e.debited.majority() != 0:
		return e.debited.majority()
	case e.all.negative == 0 && (r.hasTwoSides() || e.credited.total() > 0):
		return Positive // Something other than a sign tells money coming in.
	case e.credited.majority() != 0 && e.all.positive > 0:
		return -e.credited.majority()
	case e.all.negative == 0 && e.plusses == 0 && !r.unsignedMayComeIn():
		return Positive
	case e.all.negative == 0:
		return 0
	case e.repaid.majority() != 0:
		return -e.repaid.majority()
	}
	return r.inferFromMajority(e)
}

// inferFromMajority is for a file with negative amounts and no marks. A wrong answer
// would approve money coming in, so a mere majority is never enough for Negative.
func (r *rowReader) inferFromMajority(e evidence) Sign {
	most := e.others.majority()
	// byWords is the opposite of the sign that the rows which read like refunds have.
	byWords := -e.incoming.majority()
	hasBothSigns := e.all.positive > 0
	switch {
	case r.hasTwoSides() && !hasBothSigns && e.all.negative > e.incoming.negative:
		return Negative
	case byWords != 0 && byWords != -most && hasBothSigns:
		return byWords
	case byWords != 0 && byWords != most && !r.isListOfClaims:
		return 0
	case r.hasTwoSides():
		return most
	case r.isListOfClaims && most != Negative:
		return Positive
	case r.isBankStatement && e.others.negative >= 2*e.others.positive:
		return Negative
	case r.isBankStatement || len(r.table.Header) == 0 || e.plusses > 0:
		return 0 // A business's account may have more deposits than payments.
	case e.others.positive >= chargesToARefund*e.others.negative:
		return Positive
	}
	return 0
}

// hasTwoSides reports whether money going out has a column of its own.
func (r *rowReader) hasTwoSides() bool {
	return r.amountsAreDebits || r.table.Column(FieldCredit) != nil
}

// unsignedMayComeIn reports whether amounts with no sign may yet be deposits.
func (r *rowReader) unsignedMayComeIn() bool {
	onlyFalls := r.balance.falls > 0 && r.balance.rises == 0
	return r.isBankStatement && !onlyFalls
}

// looksLikeBankStatement reports whether the file has a balance, or a header that only a bank uses.
func (r *rowReader) looksLikeBankStatement() bool {
	// Under any other header, a sum that only rises may be a running total of expenses.
	if column := r.balance.column; column != nil && (column.Header == "" || r.balance.falls > 0) {
		return true
	}
	return slices.ContainsFunc(r.table.Columns(), func(column *table.Column) bool {
		return isHeadedBalance(column) || words().BankHeaders.In(column.Header)
	})
}

// looksLikeListOfClaims reports whether the file says whose each row is, or has a
// header that only an expense tool uses.
func (r *rowReader) looksLikeListOfClaims() bool {
	submitter := r.table.Column(FieldSubmitter)
	namesPeople := submitter != nil && !words().Names.Has(submitter.Header)
	isFromTool := slices.ContainsFunc(r.table.Header, func(cell table.Cell) bool { return words().ClaimHeaders.Has(cell.Text) })
	return (namesPeople || isFromTool) && !r.isBankStatement
}

func (r *rowReader) askForSign(e evidence) table.Questions {
	amount := r.table.Column(FieldAmount)
	const message = "column %s has %d negative and %d positive amounts, and nothing in the file settles which are spending"
	question := table.Question{
		Doubt:   UnclearSign,
		Setting: SettingSpending,
		Field:   FieldAmount,
		Message: fmt.Sprintf(message, amount, e.all.negative, e.all.positive),
	}
	for _, sign := range []Sign{Negative, Positive} {
		choice := table.Choice{Answer: sign.String()}
		if row, has := e.example[sign]; has {
			example := row.Cell(amount).Text + " " + r.description(row).Code()
			choice.Meaning = screen.Redact(strings.TrimSpace(example)).Truncate(48)
		}
		question.Choices = append(question.Choices, choice)
	}
	return table.Questions{question}
}

func (s Sign) String() string {
	if s == Negative {
		return "negative"
	}
	return "positive"
}
