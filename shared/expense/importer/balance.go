package importer

import (
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// balance is a statement's running balance. Its column is nil if there is none.
type balance struct {
	column *table.Column
	// rises and falls count the rows that were seen to move it each way.
	rises, falls int
}

// findBalance returns the column that moves, from row to row, by a sum in another
// column. Failing that, it returns one that is headed as a balance.
func findBalance(t *table.Table) balance {
	const maxRows, maxColumns = 200, 20
	rows := t.Rows[:min(len(t.Rows), maxRows)]
	numbers := table.Where(t.Columns(), func(column *table.Column) bool { return column.Mostly(table.NumberContent) })
	sums := table.Where(numbers, func(column *table.Column) bool { return isSum(column) || isHeadedBalance(column) })
	sums = append(sums[:min(len(sums), maxColumns)], t.Candidates(FieldAmount)...)
	var headed balance
	for _, column := range sums {
		if amount := t.Column(FieldAmount); amount != nil && amount.Index == column.Index {
			continue
		}
		others := table.Where(sums, func(other *table.Column) bool { return other.Index != column.Index })
		if found, follows := follow(column, others, rows); follows {
			return found
		}
		if headed.column == nil && isHeadedBalance(column) {
			headed.column = column
		}
	}
	return headed
}

func isHeadedBalance(column *table.Column) bool { return words().BalanceHeaders.In(column.Header) }

// follow reports whether most of a column's steps are the size of another column's
// sum. The rows may be oldest first or newest first.
func follow(column *table.Column, others []*table.Column, rows []table.Row) (found balance, follows bool) {
	oldestFirst, newestFirst := balance{column: column}, balance{column: column}
	steps := 0
	for at := 1; at < len(rows); at++ {
		above, below := rows[at-1], rows[at]
		if above.Cell(column).Empty() || below.Cell(column).Empty() {
			continue
		}
		steps++
		step := glance(below, column) - glance(above, column)
		oldestFirst.count(step, below, others)
		newestFirst.count(-step, above, others)
	}
	found = oldestFirst
	if newestFirst.moves() > oldestFirst.moves() {
		found = newestFirst
	}
	return found, 2*found.moves() > steps
}

// count notes a step, if the row that caused it has a sum of its size.
func (b *balance) count(step money.Number, cause table.Row, others []*table.Column) {
	for _, other := range others {
		if step == 0 || glance(cause, other).Abs() != step.Abs() {
			continue
		}
		if step > 0 {
			b.rises++
		} else {
			b.falls++
		}
		return
	}
}

func (b balance) moves() int { return b.rises + b.falls }

// glance returns a row's number as [table.Glance] reads it, or 0 if it has none.
func glance(row table.Row, column *table.Column) money.Number {
	figure, _ := table.Glance(column).Read(row)
	number, _ := money.NumberOf(figure.Value)
	return number
}
