package page

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/expense/report"
)

func functions(service *expense.Service) template.FuncMap {
	return template.FuncMap{
		"asset":    assetPath,
		"capital":  Capital,
		"sentence": Sentence,
		"initials": initials,
		"step":     step,
		"number":   Number,
		"count":    count,
		"rows":     rows,
		"day":      day,
		"span":     Span,
		"maxNotes": func() int { return expense.MaxNotes },
		"guidance": func(id string) string { return guidance(service.Policy, id) },
		"when":     func(at time.Time) string { return at.In(service.Policy.Zone).Format("2 Jan 2006, 15:04 MST") },
		"since":    func(at time.Time) string { return Span(service.Now().Sub(at)) },
	}
}

// Capital returns text with its first letter in upper case.
func Capital(text any) string {
	plain := fmt.Sprint(text)
	first, size := utf8.DecodeRuneInString(plain)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + plain[size:]
}

// Sentence makes one of an error's message.
func Sentence(message string) string { return Capital(strings.TrimSuffix(message, ".")) + "." }

// Number writes a count for people to read: 12,500.
func Number(n int64) string {
	text := strconv.FormatInt(n, 10)
	firstDigit := 0
	if n < 0 {
		firstDigit = 1
	}
	for at := len(text) - 3; at > firstDigit; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// count shows that counting stops at report.MaxCount.
func count(n int) string {
	if n >= report.MaxCount {
		return Number(report.MaxCount) + "+"
	}
	return Number(int64(n))
}

func rows(n int) string {
	if n == 1 {
		return "1 row"
	}
	return Number(int64(n)) + " rows"
}

// Span writes a length of time in the largest unit that says enough.
func Span(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "under 1 min"
	case d < time.Hour:
		return fmt.Sprintf("%d min", d/time.Minute)
	case d < 2*policy.Day:
		return fmt.Sprintf("%d h", d/time.Hour)
	}
	return fmt.Sprintf("%d days", d/policy.Day)
}

func day(date string) string {
	parsed, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return "No date"
	}
	return parsed.Format("2\u00a0Jan\u00a02006") // It never breaks across lines.
}

func initials(person any) string {
	name, _, _ := strings.Cut(fmt.Sprint(person), "@")
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	letters := ""
	for _, word := range words[:min(len(words), 2)] {
		first, _ := utf8.DecodeRuneInString(word)
		letters += string(unicode.ToUpper(first))
	}
	if letters == "" {
		return "#"
	}
	return letters
}

// step words one entry of a history.
func step(entry expense.EntryRecord) string {
	switch {
	case entry.Step == expense.StepReviewed && entry.By == expense.FromModel:
		return "Reviewed by the model"
	case entry.Step == expense.StepReviewed:
		return "Scored by rules"
	case entry.Step == expense.StepHeld:
		return "Held for a person"
	case entry.Step == string(expense.Approved) && entry.By == expense.System:
		return "Approved automatically"
	}
	words := Capital(strings.ReplaceAll(entry.Step, "_", " "))
	if entry.By == expense.System {
		return words
	}
	return words + " by " + entry.By
}

// guidance returns the text that a review cites, if the policy still has it.
func guidance(p *policy.Policy, id string) string {
	for _, guideline := range p.Guidance {
		if guideline.ID == id {
			return guideline.Text
		}
	}
	return ""
}
