package desk

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/lang"
	"example.com/comptoir/shared/money"
)

const formPath = "/expenses/new"

type formData struct {
	// Key makes sending the form twice give one expense.
	Key string
	// Draft holds no personal number. A marker that comes back counts as its number.
	expense.Draft
	// Secret is the key with which the browser encrypts its draft.
	Secret string
	// Refused says that the form comes back after a post.
	Refused  bool
	Problems expense.Problems
	// AmountAdvice says what to type in place of an ambiguous amount.
	AmountAdvice string
}

// formFields are those that can have a problem, in the order of the page.
var formFields = []expense.Field{
	expense.FieldAmount, expense.FieldCurrency, expense.FieldCategory,
	expense.FieldDate, expense.FieldDescription, expense.FieldSubmitter,
}

// fieldState is what the form says about one field.
type fieldState struct {
	Name            expense.Field
	Problem, Advice string
	// Focused is true of the first field that has a problem.
	Focused bool
}

// Field returns the state of a field.
func (f formData) Field(name expense.Field) fieldState {
	state := fieldState{Name: name, Problem: f.Problems.Of(name)}
	first := slices.IndexFunc(formFields, func(field expense.Field) bool { return f.Problems.Of(field) != "" })
	state.Focused = first >= 0 && formFields[first] == name
	if name == expense.FieldAmount {
		state.Advice = f.AmountAdvice
	}
	return state
}

func formView(p lang.Printer, form formData) page.View {
	return page.View{Name: "form", Title: p.Text("New expense"), Script: "form.js", Data: form}
}

func (s site) blankForm(w http.ResponseWriter, r *http.Request) error {
	today := s.service.Now().In(s.service.Policy.Zone)
	draft := expense.Draft{
		Submitter: identity.Caller(r.Context()),
		Currency:  s.service.Policy.Currency,
		Date:      today.Format(time.DateOnly),
	}
	form := formData{Key: rand.Text(), Draft: draft, Secret: draftSecret(w, r)}
	s.Render(w, r, formView(page.Printer(r.Context()), form))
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

	form := formData{Key: redacted(r.PostForm, "key"), Draft: draft.Redacted(), Secret: draftSecret(w, r), Refused: true}
	form.Problems, _ = errors.AsType[expense.Problems](err)
	p := page.Printer(ctx)
	named, _ := money.Currency(form.Currency)
	currency := money.InCurrency(named, s.service.Policy.Currency)
	form.AmountAdvice = amountAdvice(p, form.Amount, currency)
	title := p.Text("The expense was not submitted")
	if fault.Of(err).Kind >= fault.Internal {
		title = p.Text("The expense could not be confirmed; it is safe to submit it again")
	}
	s.Render(w, r, formView(p, form).Refused(ctx, title, err))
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
