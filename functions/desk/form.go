package desk

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/screen"
)

const formPath = "/expenses/new"

type formData struct {
	// Key makes sending the form twice give one expense.
	Key string
	// Draft holds no personal number: see redactDraft.
	expense.Draft
	Problems expense.Problems
}

// Invalid reports whether something is wrong with a field.
func (f formData) Invalid(field expense.Field) bool { return f.Problems.Of(field) != "" }

func formView(form formData) page.View {
	return page.View{Name: "form", Title: "New expense", Data: form}
}

func (s site) blankForm(w http.ResponseWriter, r *http.Request) error {
	today := s.service.Now().In(s.service.Policy.Zone)
	draft := expense.Draft{
		Submitter: identity.Caller(r.Context()),
		Currency:  s.service.Policy.Currency,
		Date:      today.Format(time.DateOnly),
	}
	s.Render(w, r, formView(formData{Key: rand.Text(), Draft: draft}))
	return nil
}

func (s site) submit(w http.ResponseWriter, r *http.Request) error {
	if err := page.ReadForm(w, r); err != nil {
		return err
	}
	ctx := r.Context()
	draft := draftOf(r.PostForm)
	submission := expense.Submission{Draft: draft, Source: "desk"}
	submission = s.service.From(identity.Caller(ctx), r.PostFormValue("key"), submission)
	result, err := s.service.Submit(ctx, submission)
	if err == nil {
		path := link(expensePath(result.Expense.ID), submittedParam, "1")
		return page.SeeOther(w, r, path)
	}

	form := formData{Key: redacted(r.PostForm, "key"), Draft: redactDraft(draft)}
	form.Problems, _ = errors.AsType[expense.Problems](err)
	title := "The expense was not submitted"
	if fault.Of(err).Kind >= fault.Internal {
		title = "The expense could not be confirmed; it is safe to submit it again"
	}
	s.Render(w, r, formView(form).Refused(ctx, title, err))
	return nil
}

func draftOf(form url.Values) expense.Draft {
	return expense.Draft{
		Amount:      form.Get("amount"),
		Currency:    form.Get("currency"),
		Submitter:   form.Get("submitter"),
		Category:    form.Get("category"),
		Description: form.Get("description"),
		Date:        form.Get("date"),
		Merchant:    form.Get("merchant"),
		Reference:   form.Get("reference"),
	}
}

// redactDraft returns a refused draft as the form shows it again. Sent back, it is
// held for whatever the screen found the first time.
//
// Each text has the label that the service gives it, so every number that the service
// found becomes a marker, and a marker that comes back counts as that number.
func redactDraft(d expense.Draft) expense.Draft {
	d.Amount = screen.Redact(d.Amount).String()
	d.Currency = screen.Redact(d.Currency).String()
	d.Date = screen.Redact(d.Date).String()
	d.Submitter = redactText("", d.Submitter)
	d.Category = redactText("", d.Category)
	d.Description = redactText(d.Category, d.Description)
	d.Merchant = redactText(string(expense.FieldMerchant), d.Merchant)
	d.Reference = redactText(string(expense.FieldReference), d.Reference)
	return d
}

// redactText keeps an injection in the text, to be found again. One that was encoded
// or hidden together with a number goes with that number, so a hidden marker takes
// its place: the screen raises its alert for any hidden text.
func redactText(label, raw string) string {
	var before, after screen.Report
	text := before.ScreenField(label, strings.TrimSpace(raw)).String()
	after.ScreenField(label, text)
	if before.Injection && !after.Injection {
		text += inTagCharacters("[REDACTED]")
	}
	return text
}

// inTagCharacters writes ASCII in Unicode's invisible copy of it.
func inTagCharacters(text string) string {
	const firstTag = 0xE0000
	return strings.Map(func(r rune) rune { return firstTag + r }, text)
}
