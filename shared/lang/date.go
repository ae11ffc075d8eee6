package lang

import (
	"strconv"
	"time"
)

var frenchMonths = [...]struct{ long, short string }{
	time.January:   {"janvier", "janv."},
	time.February:  {"février", "févr."},
	time.March:     {"mars", "mars"},
	time.April:     {"avril", "avr."},
	time.May:       {"mai", "mai"},
	time.June:      {"juin", "juin"},
	time.July:      {"juillet", "juil."},
	time.August:    {"août", "août"},
	time.September: {"septembre", "sept."},
	time.October:   {"octobre", "oct."},
	time.November:  {"novembre", "nov."},
	time.December:  {"décembre", "déc."},
}

// Date writes a day in the time's own zone: 2 Jan 2026 or 2 janv. 2026.
func (l Language) Date(at time.Time) string {
	day := strconv.Itoa(at.Day())
	if l == French && at.Day() == 1 {
		day = "1er"
	}
	return day + " " + l.ShortMonth(at) + at.Format(" 2006")
}

// Time writes a moment in its own zone: 2 Jan 2026, 15:04 UTC or 2 janv. 2026 à 15:04 UTC.
func (l Language) Time(at time.Time) string {
	clock := at.Format("15:04 MST")
	if l != French {
		return l.Date(at) + ", " + clock
	}
	return l.Date(at) + " à " + clock
}

// Month writes a month and its year: January 2026 or janvier 2026.
func (l Language) Month(at time.Time) string {
	if l != French {
		return at.Format("January 2006")
	}
	return frenchMonths[at.Month()].long + at.Format(" 2006")
}

// ShortMonth writes a month alone: Jan or janv.
func (l Language) ShortMonth(at time.Time) string {
	if l != French {
		return at.Format("Jan")
	}
	return frenchMonths[at.Month()].short
}
