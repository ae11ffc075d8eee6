package desk

import (
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/fault"
)

const problemType = "application/problem+json"

// Problem is an error of the API, as RFC 9457 problem details. It stands in place
// of huma's own, which quotes the request.
type Problem struct {
	Type   string         `json:"type"`
	Title  string         `json:"title"`
	Status int            `json:"status"`
	Detail string         `json:"detail" doc:"What went wrong. It never quotes the request."`
	Errors []FieldProblem `json:"errors,omitempty" doc:"What is wrong with each field."`
}

// FieldProblem is huma's ErrorDetail without the value.
type FieldProblem struct {
	Location string `json:"location" example:"body.amount"`
	Message  string `json:"message" example:"amount is zero"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus makes a Problem a huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType makes a Problem a huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return problemType }

// Huma's error hooks belong to the process, so they are set before any request can read them.
func init() {
	huma.NewError = func(status int, detail string, _ ...error) huma.StatusError { return newProblem(status, detail) }
	huma.NewErrorWithContext = explainError
}

func newProblem(status int, detail string) *Problem {
	return &Problem{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}
}

// bodyCutShort is huma's message for a body that could not be read to its end.
const bodyCutShort = "cannot read request body"

// explainError words every error. Huma calls it with its own findings about a
// request, and with status 500 for whatever a handler returned.
func explainError(ctx huma.Context, status int, message string, errs ...error) huma.StatusError {
	switch {
	case message == bodyCutShort:
		return newProblem(http.StatusBadRequest, "the body could not be read")
	case status == http.StatusInternalServerError && len(errs) > 0:
		return handlerProblem(ctx, errs[0])
	case status == http.StatusRequestEntityTooLarge:
		return handlerProblem(ctx, &http.MaxBytesError{Limit: decode.MaxBytes})
	case status == http.StatusBadRequest:
		// No body is validated, so huma only answers this to an empty one.
		return handlerProblem(ctx, expense.Problems{{Message: "the body is empty"}})
	case status == http.StatusUnprocessableEntity:
		return inputProblem(errs)
	}
	return newProblem(status, strings.ToLower(http.StatusText(status)))
}

func handlerProblem(ctx huma.Context, err error) *Problem {
	known := fault.Report(ctx.Context(), err)
	if known.Kind == fault.Unavailable {
		ctx.SetHeader("Retry-After", "1")
	}
	p := newProblem(int(known.Kind), known.Message)
	problems, _ := errors.AsType[expense.Problems](err)
	for _, problem := range problems {
		location := "body"
		if problem.Field != expense.WholeMessage {
			location += "." + string(problem.Field)
		}
		p.Errors = append(p.Errors, FieldProblem{location, problem.Message})
	}
	return p
}

// inputProblem words what huma could not read into a handler's input.
func inputProblem(errs []error) *Problem {
	p := newProblem(http.StatusUnprocessableEntity, "")
	var messages []string
	for _, err := range errs {
		field := fieldProblem(err)
		p.Errors = append(p.Errors, field)
		messages = append(messages, field.Message)
	}
	p.Detail = strings.Join(messages, "; ")
	return p
}

// fieldProblem keeps huma's message about a parameter, which comes from the schema.
// One about the body comes from the JSON decoder, and may quote it.
func fieldProblem(err error) FieldProblem {
	detail, isDetail := errors.AsType[*huma.ErrorDetail](err)
	if !isDetail || strings.HasPrefix(detail.Location, "body") {
		return FieldProblem{"body", "the body must be a JSON object with each field once, as " + openAPIPath + " describes it"}
	}
	_, name, _ := strings.Cut(detail.Location, ".")
	return FieldProblem{detail.Location, name + ": " + detail.Message}
}
