package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/screen"
)

// DateOrders lists the orders in which a date's day, month and year may stand.
var DateOrders = [...]string{dmy: "dmy", mdy: "mdy", ymd: "ymd"}

// The indexes of DateOrders.
const (
	dmy = iota
	mdy
	ymd
)

// readings holds the date that a spelling means in each of DateOrders, as
// YYYY-MM-DD, or "" where it means none.
type readings [len(DateOrders)]string

func anyOrder(day string) readings { return readings{day, day, day} }

// Dates reads the dates of one column, in one order.
type Dates struct {
	column *Column
	order  int
	known  map[Cell]readings
	// from1904 is true of a workbook that counts its days from that year.
	from1904 bool
}

// Dates returns a reader for a column. order is one of [DateOrders], or empty
// to take the order that the file proves: in that column or, failing that, in
// the witnesses, which are its other columns of dates. If the meaning of a date,
// such as 01/02/2026, is still open, it returns a question and no reader.
func (t *Table) Dates(order string, column *Column, witnesses ...*Column) (*Dates, Questions) {
	dates := &Dates{column: column, known: map[Cell]readings{}, from1904: t.from1904}
	dates.order = slices.Index(DateOrders[:], order)
	if dates.order >= 0 {
		return dates, nil
	}
	// Year first is never inferred: the slip 31/02/26 would seem to prove it.
	possible, conflict := dates.narrow([]int{dmy, mdy}, t.Rows, column)
	if conflict != nil {
		problem := fmt.Sprintf("is not in the order of those above it (%s)", DateOrders[possible[0]])
		return nil, dates.ask(MixedDates, *conflict, problem, dmy, mdy)
	}
	for _, witness := range witnesses {
		if len(possible) == 1 {
			break
		}
		if fewer, conflict := dates.narrow(possible, t.Rows, witness); conflict == nil {
			possible = fewer
		}
	}
	dates.order = possible[0]
	for _, row := range t.Rows {
		if other, open := dates.otherOrder(row, possible[1:]); open {
			return nil, dates.ask(AmbiguousDate, row, "is ambiguous", dates.order, other)
		}
	}
	return dates, nil
}

// narrow returns the orders that every date of a column fits. It stops at a row
// that fits none of those left, and returns that too.
func (d *Dates) narrow(orders []int, rows []Row, column *Column) (left []int, conflict *Row) {
	left = slices.Clone(orders)
	for at, row := range rows {
		meant := d.readings(row.Cell(column))
		if row.Err != nil || meant[dmy] == "" && meant[mdy] == "" {
			continue
		}
		if !slices.ContainsFunc(left, func(order int) bool { return meant[order] != "" }) {
			return left, &rows[at]
		}
		left = slices.DeleteFunc(left, func(order int) bool { return meant[order] == "" })
	}
	return left, nil
}

// otherOrder returns an order in which a row's date would be another day.
func (d *Dates) otherOrder(row Row, others []int) (order int, found bool) {
	cell := row.Cell(d.column)
	meant := d.readings(cell)
	if row.Err != nil || meant[d.order] == "" {
		return 0, false
	}
	// In French and English a two-digit year comes first only with hyphens.
	if strings.IndexByte(cell.Text, '-') == len("06") {
		others = append(slices.Clip(others), ymd)
	}
	for _, other := range others {
		if meant[other] != "" && meant[other] != meant[d.order] {
			return other, true
		}
	}
	return 0, false
}

// ask offers some orders, each with the day that it makes of a row's date.
func (d *Dates) ask(doubt Doubt, row Row, problem string, orders ...int) Questions {
	cell := row.Cell(d.column)
	problem = fmt.Sprintf("the date %s %s", Quote(cell.Text), problem)
	question := cellQuestion(doubt, SettingDateOrder, row, d.column, problem)
	for _, order := range orders {
		day := screen.Redact(d.readings(cell)[order])
		question.Choices = append(question.Choices, Choice{Answer: DateOrders[order], Meaning: day})
	}
	return Questions{question}
}

// Read returns the date in a row as YYYY-MM-DD. A time of day is dropped, not
// converted. The error completes a sentence that starts with the field's name.
func (d *Dates) Read(row Row) (string, error) {
	cell := row.Cell(d.column)
	meant := d.readings(cell)
	switch {
	case cell.Empty():
		return "", ErrEmpty
	case meant == readings{}:
		return "", errors.New("is not a day of the calendar, with its month and year")
	case meant[d.order] == "":
		return "", fmt.Errorf("is not in the order %s", DateOrders[d.order])
	default:
		return meant[d.order], nil
	}
}

const maxDateBytes = 64

func (d *Dates) readings(cell Cell) readings {
	switch {
	case cell.Kind == Date:
		return anyOrder(cell.Text[:len(time.DateOnly)])
	case cell.Empty() || len(cell.Text) > maxDateBytes:
		return readings{}
	}
	meant, known := d.known[cell]
	if !known {
		meant = readDate(cell.Text, d.from1904)
		d.known[cell] = meant
	}
	return meant
}

func readDate(text string, from1904 bool) readings {
	// A date that has lost its format is a count of days: here 2000 to 2039.
	const firstDay, lastDay = 36526, 51135
	days, err := strconv.ParseFloat(text, 64)
	if err == nil && days >= firstDay && days < lastDay+1 {
		day, _ := serialDate(days, from1904)
		return anyOrder(day)
	}
	return parseDate(text)
}
