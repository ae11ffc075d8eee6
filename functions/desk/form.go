package desk

import (
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

const formPath = "/expenses/new"

// formData holds each field's screened value and problem, by name. The field
// "key" makes sending the form twice give one expense.
type formData struct {
	Values, Problems map[string]string
}

func formView(form formData) page.View {
	return page.View{Name: "form", Title: "New expense", Data: form}
}

func (s site) blankForm(w http.ResponseWriter, r *http.Request) error {
	s.Render(w, r, formView(formData{Values: map[string]string{
		"key": rand.Text(), "submitter": identity.Caller(r.Context()), "currency": s.service.Policy.Currency,
		"date": s.service.Now().In(s.service.Policy.Zone).Format(time.DateOnly),
	}}))
	return nil
}

func (s site) submit(w http.ResponseWriter, r *http.Request) error {
	if err := page.ReadForm(w, r); err != nil {
		return err
	}
	claim := map[string]string{}
	for _, name := range []string{"amount", "currency", "submitter", "category", "description", "date"} {
		claim[name] = r.PostFormValue(name)
	}
	sub := expense.Submission{Source: "desk", Draft: expense.Draft{
		Amount: claim["amount"], Currency: claim["currency"], Submitter: claim["submitter"],
		Category: claim["category"], Description: claim["description"], Date: claim["date"],
	}}
	result, err := s.service.Submit(r.Context(), s.service.From(identity.Caller(r.Context()), r.PostFormValue("key"), sub))
	if err == nil {
		return page.SeeOther(w, r, link(expensePath(result.Expense.ID), "submitted", "1"))
	}

	form := formData{Values: map[string]string{"key": typed(r.PostForm, "key")}, Problems: map[string]string{}}
	for name := range claim {
		form.Values[name] = typed(r.PostForm, name)
	}
	problems, _ := errors.AsType[expense.Problems](err)
	for _, problem := range problems {
		form.Problems[string(problem.Field)] = page.Sentence(problem.Message)
	}
	title := "The expense was not submitted"
	if fault.Of(err).Kind >= fault.Internal {
		title = "The expense could not be confirmed; it is safe to submit it again"
	}
	s.Render(w, r, formView(form).Refused(r.Context(), title, err))
	return nil
}
