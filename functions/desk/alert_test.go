package desk_test

import (
	"strings"
	"testing"

	"example.com/comptoir/shared/expense"
)

func TestAlertNamesTheFieldAndMarksThePassage(t *testing.T) {
	const text = "Taxi. " + injection
	for field, change := range map[string]func(*expense.Submission){
		"Description":          func(s *expense.Submission) { s.Description = text },
		"Category":             func(s *expense.Submission) { s.Category = text },
		"Submitter":            func(s *expense.Submission) { s.Submitter = text },
		"Merchant":             func(s *expense.Submission) { s.Merchant = text },
		"Reference":            func(s *expense.Submission) { s.Reference = text },
		"Source":               func(s *expense.Submission) { s.Source = text },
		"An attribute’s name":  func(s *expense.Submission) { s.Attributes = map[string]string{text: "1"} },
		"An attribute’s value": func(s *expense.Submission) { s.Attributes = map[string]string{"note": text} },
	} {
		o := newOffice(t, "")
		// Without an amount the expense is invalid, and its page is laid out otherwise.
		for _, amount := range []string{"12", ""} {
			draft := expense.Draft{Amount: amount, Submitter: alice, Category: "Meals", Description: "Lunch", Date: "2026-06-26"}
			submission := expense.Submission{Draft: draft}
			change(&submission)
			result, err := o.service.Submit(t.Context(), submission)
			if err != nil {
				t.Fatal(err)
			}
			shown := o.get(carol, "/expenses/"+result.Expense.ID).is(200, "Taxi. <mark>"+injection+"</mark>")
			named := shown.between(`id="instructing">`, "</p>")
			if !strings.Contains(named, ">"+field+"<") || strings.Count(named, "<strong>") != 1 {
				t.Errorf("the alert says %q, want only %s", named, field)
			}
		}
	}

	o := newOffice(t, "")
	o.get(carol, "/expenses/"+o.receive(text)).is(200, "<strong>The message, screened</strong>", "<mark>"+injection)
}

func TestHiddenTextIsShownAsSuch(t *testing.T) {
	o := newOffice(t, "")
	for description, want := range map[string]string{
		"Lunch" + hidden(injection): `Lunch<mark><span class="concealed"><small>Hidden text:</small> <bdi>` + injection,
		"Taxi" + hidden("<b>"):      `Taxi<span class="concealed"><small>Hidden text:</small> <bdi><b>`,
	} {
		form := o.lunch(alice, map[string][]string{"description": {description}})
		o.get(carol, "/expenses/"+o.submit(alice, form)).is(200, want).lacks(hidden("I"), hidden("b"), "<b>")
	}
}
