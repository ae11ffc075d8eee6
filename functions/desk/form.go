package desk

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/lang"
)

const formPath = "/expenses/new"

type formData struct {
	// Key makes sending the form twice give one expense.
	Key string
	// Draft holds no personal number. A marker that comes back counts as its number.
	expense.Draft
	Problems expense.Problems
}

// Invalid reports whether something is wrong with a field.
func (f formData) Invalid(field expense.Field) bool { return f.Problems.Of(field) != "" }

func formView(p lang.Printer, form formData) page.View {
	return page.View{Name: "form", Title: p.Text("New expense"), Data: form}
}

func (s site) blankForm(w http.ResponseWriter, r *http.Request) error {
	today := s.service.Now().In(s.service.Policy.Zone)
	draft := expense.Draft{
		Submitter: identity.Caller(r.Context()),
		Currency:  s.service.Policy.Currency,
		Date:      today.Format(time.DateOnly),
	}
	s.Render(w, r, formView(page.Printer(r.Context()), formData{Key: rand.Text(), Draft: draft}))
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

	form := formData{Key: redacted(r.PostForm, "key"), Draft: draft.Redacted()}
	form.Problems, _ = errors.AsType[expense.Problems](err)
	p := page.Printer(ctx)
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
