package table

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// timeOfDay matches "T23:30:00-07:00", " 9:05 PM" and " à 14h30". It captures the
// hour, the minute, and the letter before an "m".
var timeOfDay = sync.OnceValue(func() *regexp.Regexp {
	const (
		lead  = `(?:T|,?\s+(?:at\s+|à\s+)?)`
		clock = `(\d{1,2})[:h](\d\d)(?::\d\d(?:[.,]\d+)?)?`
		half  = `(?:[\s\p{Zs}]*([ap])\.?m\.?)?`
		zone  = `(?:\s*(?:Z|[A-Z]{3,4}\b|[+-]\d\d(?::?\d\d)?))*`
	)
	return regexp.MustCompile(`(?i)` + lead + clock + half + zone)
})

var datePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+|[^0-9 ]+`) })

const (
	// monthNames are in English, French, German, Spanish, Italian, Dutch, Portuguese,
	// Romanian and the Scandinavian languages.
	monthNames = "january janvier januar janner enero gennaio januari janeiro ianuarie," +
		"february fevrier februar febrero febbraio februari fevereiro februarie," +
		"march mars marz mrz marzo maart mrt marco martie marts," +
		"april avril abril aprile aprilie," +
		"may mai mayo maggio mei maio maj," +
		"june juin juni junio giugno junho iunie," +
		"july juillet juli julio luglio julho iulie," +
		"august aout agosto augustus augusti," +
		"september septembre septiembre settembre setembro septembrie," +
		"october octobre oktober octubre ottobre outubro octombrie," +
		"november novembre noviembre novembro noiembrie," +
		"december decembre dezember diciembre dicembre dezembro decembrie desember"
	// fillerWords say nothing that the rest of a date does not.
	fillerWords = " 年 月 日 de st nd rd th er of the le mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday " +
		"friday saturday sunday lun mer jeu ven sam dim lundi mardi mercredi jeudi vendredi samedi dimanche "
)

// parseDate returns what a written date means in each order.
func parseDate(text string) readings {
	text = timeOfDay().ReplaceAllString(text, "")
	var numbers []string
	month := ""
	for _, part := range datePart().FindAllString(strings.Join(Words(text), " "), -1) {
		named := monthNumber(part)
		switch {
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
		return readings{}
	case len(numbers) == 1 && len(text) == len("20060102") && len(numbers[0]) == len(text):
		return parseEightDigits(text)
	case len(numbers) == 3 && len(numbers[0]) == 4:
		return anyOrder(calendarDay(numbers[0], numbers[1], numbers[2]))
	case len(numbers) == 3:
		a, b, c := numbers[0], numbers[1], numbers[2]
		return readings{calendarDay(c, b, a), calendarDay(c, a, b), calendarDay(a, b, c)}
	}
	return readings{}
}

// parseEightDigits reads 20260626, or else 26062026 and 06262026.
func parseEightDigits(text string) readings {
	if day := calendarDay(text[:4], text[4:6], text[6:]); day != "" {
		return anyOrder(day)
	}
	return readings{dmy: calendarDay(text[4:], text[2:4], text[:2]), mdy: calendarDay(text[4:], text[:2], text[2:4])}
}

// Clock returns the time of day in the cell as HH:MM, or "" if it has none or
// it is midnight, which a program adds to a date that had none.
func (c Cell) Clock() string {
	if !strings.ContainsAny(c.Text, ":h") {
		return ""
	}
	parts := timeOfDay().FindStringSubmatch(" " + c.Text)
	if parts == nil {
		return ""
	}
	hour, _ := strconv.Atoi(parts[1])
	switch strings.ToLower(parts[3]) {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	if hour == 0 && parts[2] == "00" {
		return ""
	}
	return fmt.Sprintf("%02d:%s", hour, parts[2])
}

// monthNumber reads a month's name, whole or cut to three letters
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

// calendarDay returns "" if there is no such day between 1970 and 2099. A year
// of two digits is in the 1900s from 69 on, and otherwise in the 2000s.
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
