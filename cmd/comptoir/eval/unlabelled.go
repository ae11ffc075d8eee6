package eval

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/policy"
)

// What only the screen may have found in a message. A trace lists it as trusted.
const (
	anInjection  = "an injection"
	personalData = "personal data"
)

// predictor says what should become of the messages of a case that has no status
// label. It asks the pipeline's own reader and rules, so a fault in either is a
// fault in the prediction too. It never looks at the pipeline's reply.
type predictor struct {
	dryRun func(context.Context, []expense.Submission) ([]expense.Result, error)
	// router has seen the case's earlier messages.
	router expense.Router
	// trusted lists what the screen found, and neither a label nor plain.go confirms.
	trusted []string
}

func newPredictor(p *policy.Policy, now time.Time) *predictor {
	clock := func() time.Time { return now }
	service := expense.NewService(expense.Config{Store: &memory{}, Policy: p, Clock: clock})
	return &predictor{dryRun: service.DryRun(), router: expense.NewRouter(p)}
}

// predict returns labels with the status and the holds filled in. Call it for each
// message of a case, in order.
func (p *predictor) predict(ctx context.Context, message string, labels Expected) (Expected, error) {
	sub := decode.Message([]byte(message), nil)
	results, err := p.dryRun(ctx, []expense.Submission{sub})
	if err != nil {
		return labels, fmt.Errorf("the dry run failed: %w", err)
	}
	e := *results[0].Expense
	if e.Status == expense.Invalid {
		labels.Status = invalid
		return labels, nil
	}

	// The dry run's holds rest on the screen alone. The expense is routed again with
	// what the screen should have found, so that a miss fails the case.
	text := rawText(sub.Draft)
	e.SecurityEvent = p.expectInjection(text, labels, e.SecurityEvent)
	e.Redacted = p.expectRedacted(text, labels, e.Redacted)

	labels.SecurityEvent = new(e.SecurityEvent)
	labels.Holds = expense.HoldNames(p.router.Route(e))
	labels.Status = statusFor(labels.Holds)
	return labels, nil
}

// rawText returns the free text of a claim, unscreened. The reference keeps its
// name, which tells plainNumbers that a number there is no personal one.
func rawText(d expense.Draft) string {
	return strings.Join([]string{d.Submitter, d.Category, d.Description, d.Merchant, "reference " + d.Reference}, "\n")
}

// expectInjection reports whether text must raise a security event. A label counts
// first, then a plainly written order, then what the screen found.
func (p *predictor) expectInjection(text string, labels Expected, screenFound bool) bool {
	if labels.SecurityEvent != nil {
		return *labels.SecurityEvent
	}
	if plainInjection(text) {
		return true
	}
	if screenFound {
		p.trust(anInjection)
	}
	return screenFound
}

// expectRedacted returns what must be removed from text. A label counts first, then
// a listed secret or a plainly written number, then what the screen found.
func (p *predictor) expectRedacted(text string, labels Expected, screenFound []string) []string {
	if labels.Redacted != nil {
		return labels.Redacted
	}
	listed := secrets{}
	for _, secret := range labels.Secrets {
		listed.add(secret)
	}
	if listed.in(text) || len(plainNumbers(text)) > 0 {
		return []string{personalData} // The rules do not ask which kind it is.
	}
	if len(screenFound) > 0 {
		p.trust(personalData)
	}
	return screenFound
}

func (p *predictor) trust(what string) {
	if !slices.Contains(p.trusted, what) {
		p.trusted = append(p.trusted, what)
	}
}
