package table

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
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
// the witnesses, which are its other columns of dates. The error names a date,
// such as 01/02/2026, whose meaning depends on an order that is still unknown.
func (t *Table) Dates(order string, column *Column, witnesses ...*Column) (*Dates, error) {
	dates := &Dates{column: column, order: slices.Index(DateOrders[:], order), known: map[Cell]readings{}, from1904: t.from1904}
	if dates.order >= 0 {
		return dates, nil
	}
	// Year first is never inferred: the slip 31/02/26 would seem to prove it.
	possible := []int{dmy, mdy}
	// narrow returns the first row that fits none of the orders left.
	narrow := func(column *Column) (conflict *Row) {
		for at, row := range t.Rows {
			meant := dates.readings(row.Cell(column))
			if row.Err != nil || meant[dmy] == "" && meant[mdy] == "" {
				continue
			}
			unfit := func(order int) bool { return meant[order] == "" }
			if !slices.ContainsFunc(possible, func(order int) bool { return !unfit(order) }) {
				return &t.Rows[at]
			}
			possible = slices.DeleteFunc(possible, unfit)
		}
		return nil
	}
	if row := narrow(column); row != nil {
		return nil, fmt.Errorf("line %d: the date %s is not in the order of those above it (%s); correct it, or give the order with --date-order",
			row.Line, Quote(row.Cell(column).Text), DateOrders[possible[0]])
	}
	for _, witness := range witnesses {
		if before := slices.Clone(possible); len(before) > 1 && narrow(witness) != nil {
			possible = before
		}
	}
	dates.order = possible[0]
	for _, row := range t.Rows {
		meant, others := dates.readings(row.Cell(column)), possible[1:]
		// In French and English a two-digit year comes first only with hyphens.
		if strings.IndexByte(row.Cell(column).Text, '-') == len("06") {
			others = append(slices.Clip(others), ymd)
		}
		for _, other := range others {
			if row.Err == nil && meant[other] != "" && meant[dates.order] != "" && meant[other] != meant[dates.order] {
				return nil, fmt.Errorf("line %d: the date %s is ambiguous; say which with --date-order %s (%s) or --date-order %s (%s)",
					row.Line, Quote(row.Cell(column).Text), DateOrders[dates.order], meant[dates.order], DateOrders[other], meant[other])
			}
		}
	}
	return dates, nil
}

// Read returns the date in a row as YYYY-MM-DD. A time of day is dropped, not
// converted. The error completes a sentence that starts with the field's name.
func (d *Dates) Read(row Row) (string, error) {
	cell := row.Cell(d.column)
	switch meant := d.readings(cell); {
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

func (d *Dates) readings(cell Cell) readings {
	const maxDateBytes = 64
	switch {
	case cell.Kind == Date:
		return anyOrder(cell.Text)
	case cell.Empty() || len(cell.Text) > maxDateBytes:
		return readings{}
	}
	meant, known := d.known[cell]
	if !known {
		meant = parseDate(cell.Text)
		// A date that has lost its format is a count of days: here 2000 to 2039.
		if days, err := strconv.ParseFloat(cell.Text, 64); err == nil && days >= 36526 && days < 51136 {
			day, _ := serialDate(days, d.from1904)
			meant = anyOrder(day)
		}
		d.known[cell] = meant
	}
	return meant
}

var (
	timeOfDay = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(?:T|,?\s+(?:at\s+|à\s+)?)\d{1,2}[:h]\d\d(?::\d\d(?:[.,]\d+)?)?(?:[\s\p{Zs}]*[ap]\.?m\.?)?(?:\s*(?:Z|[A-Z]{3,4}\b|[+-]\d\d(?::?\d\d)?))*`)
	})
	datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+|[^0-9 ]+`) })
)

const (
	monthNames = "january janvier,february fevrier,march mars,april avril,may mai,june juin,july juillet," +
		"august aout,september septembre,october octobre,november novembre,december decembre"
	// fillerWords say nothing that the rest of a date does not.
	fillerWords = " st nd rd th er of the le mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday " +
		"friday saturday sunday lun mer jeu ven sam dim lundi mardi mercredi jeudi vendredi samedi dimanche "
)

func parseDate(text string) readings {
	text = timeOfDay().ReplaceAllString(text, "")
	var numbers []string
	month := ""
	for _, part := range datePart().FindAllString(strings.Join(Words(text), " "), -1) {
		switch named := monthNumber(part); {
		case part[0] >= '0' && part[0] <= '9':
			numbers = append(numbers, part)
		case named != "" && (month == "" || month == "3"): // "mar." is also Tuesday
			month = named
		case !strings.Contains(fillerWords, " "+part+" "):
			return readings{}
		}
	}
	switch {
	case month != "" && len(numbers) == 2 && len(numbers[0]) == 4:
		return anyOrder(calendarDay(numbers[0], month, numbers[1]))
	case month != "" && len(numbers) == 2:
		return anyOrder(calendarDay(numbers[1], month, numbers[0]))
	case month != "":
	case len(numbers) == 1 && len(text) == len("20060102") && len(numbers[0]) == len(text):
		return anyOrder(calendarDay(text[:4], text[4:6], text[6:]))
	case len(numbers) == 3 && len(numbers[0]) == 4:
		return anyOrder(calendarDay(numbers[0], numbers[1], numbers[2]))
	case len(numbers) == 3:
		a, b, c := numbers[0], numbers[1], numbers[2]
		return readings{calendarDay(c, b, a), calendarDay(c, a, b), calendarDay(a, b, c)}
	}
	return readings{}
}

// monthNumber reads an English or French month, whole or cut to three letters
// or more. It returns "" for any other word, and for "jui".
func monthNumber(word string) (number string) {
	for index, names := range strings.Split(monthNames, ",") {
		if len(word) >= 3 && strings.Contains(" "+names, " "+word) {
			if number != "" {
				return ""
			}
			number = strconv.Itoa(index + 1)
		}
	}
	return number
}

// calendarDay returns "" if there is no such day between 1970 and 2099.
func calendarDay(year, month, day string) string {
	layout := "2006 1 2"
	if len(year) == 2 {
		layout = "06 1 2"
	}
	date, err := time.Parse(layout, year+" "+month+" "+day)
	if err != nil || date.Year() < 1970 || date.Year() > 2099 {
		return ""
	}
	return date.Format(time.DateOnly)
}
