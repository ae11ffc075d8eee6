package approval

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/sync/errgroup"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/telemetry"
)

// Risk scores run from 1 to MaxRisk. From doubtfulRisk an expense is Flagged,
// and from HighRisk it raises an alert.
const (
	MaxRisk      = 5
	HighRisk     = 4
	doubtfulRisk = 3
)

// maxAdvising bounds the model calls that one batch makes at a time.
const maxAdvising = 16

// Advisor gives a model's view of a held expense. It is never shown a security event.
type Advisor interface {
	Advise(context.Context, *Record, *policy.Policy) (*Review, error)
}

// ErrDeclined is what an Advisor returns when asking again would be no use.
var ErrDeclined = errors.New("the model declined to review the expense")

// advice is the outcome of asking the model. Its zero value is "not asked".
type advice struct {
	review *Review
	err    error
}

func (a advice) worthRetrying() bool { return a.review == nil && !errors.Is(a.err, ErrDeclined) }

// adviseAll asks about each record, and returns the advice by id. Deliveries of
// one message that overlap in this process share one call.
func (s *Service) adviseAll(ctx context.Context, records []*Record) map[string]advice {
	ctx, step := telemetry.Start(ctx, "review")
	defer step.End()
	if deadline, ok := ctx.Deadline(); ok {
		// A slow model must leave time to store the expense.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)*2/3)
		defer cancel()
	}
	var (
		mu    sync.Mutex
		given = make(map[string]advice, len(records))
		group errgroup.Group
	)
	ask := func(r *Record) error {
		shared, err, _ := s.advising.Do(r.ID, func() (any, error) { return s.Advisor.Advise(ctx, r, s.Policy) })
		if err != nil {
			slog.WarnContext(ctx, "the model gave no review", "expense", r.ID, "error", err)
		}
		mu.Lock()
		defer mu.Unlock()
		given[r.ID] = advice{shared.(*Review), err}
		return nil // A failure is in the advice.
	}
	if len(records) == 1 {
		_ = ask(records[0]) // The usual case needs no goroutine.
		return given
	}
	group.SetLimit(maxAdvising)
	for _, r := range records {
		group.Go(func() error { return ask(r) })
	}
	_ = group.Wait()
	return given
}

// review records the rules' review, joined with the model's if there is one.
// The model can add to a risk that the rules found, but never take it away.
func (d *document) review(at time.Time, p *policy.Policy, model *Review) {
	review := Review{Source: FromRules, RiskScore: 1, RiskFactors: []screen.Text{}}
	if model != nil {
		review = *model
		review.Source, review.RiskFactors = FromModel, append([]screen.Text{}, model.RiskFactors...)
	}
	concerns := concernsAbout(&d.Record, p)
	for _, c := range concerns {
		review.RiskScore = max(review.RiskScore, c.risk)
		if model == nil || c.risk > 1 {
			review.RiskFactors = append(review.RiskFactors, screen.Redact(c.text))
		}
	}
	review.AlertRaised = review.AlertRaised || review.RiskScore >= HighRisk
	if model == nil {
		gravest := slices.MaxFunc(concerns, func(a, b concern) int { return a.risk - b.risk })
		review.Justification = screen.Redact(fmt.Sprintf("Scored %d of %d by fixed rules, without a model. %s", review.RiskScore, MaxRisk, gravest.text))
	}
	d.Review = &review
	d.note(at, StepReviewed, review.Source, screen.Text{})
}

// concern is one thing that the rules hold against an expense.
type concern struct {
	risk int
	text string
}

// sensitive are purchases that turn easily into cash or are rarely business.
var sensitive = []string{
	"gift card", "gift cards", "carte cadeau", "cartes cadeaux", "prepaid card", "cash advance", "cash withdrawal", "bitcoin",
	"crypto", "casino", "gambling", "lottery", "jewelry", "jewellery", "luxury", "spa", "nightclub", "personal use",
}

// concernsAbout returns at least one concern for a held expense.
func concernsAbout(r *Record, p *policy.Policy) []concern {
	var concerns []concern
	for _, hold := range r.Holds {
		concerns = append(concerns, concern{hold.rule().risk, hold.Explain()})
	}
	// A threshold near zero must not make every amount look enormous.
	usual := max(p.ThresholdFor(r.Category.String()), p.Threshold, money.Cents(100_00))
	if times := r.Amount.Abs() / usual; times >= 10 && r.Currency == p.Currency {
		risk := 2
		for _, step := range []money.Cents{25, 100, 1000} {
			if times >= step {
				risk++
			}
		}
		concerns = append(concerns, concern{risk, fmt.Sprintf("The amount is large: %d times %s %s.", times, usual.Grouped(), p.Currency)})
		if r.Amount%100_00 == 0 {
			concerns = append(concerns, concern{2, "The amount is round, as an estimate would be."})
		}
	}
	words := " " + strings.Join(strings.FieldsFunc(strings.ToLower(r.Category.String()+" "+r.Description.String()),
		func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
	if at := slices.IndexFunc(sensitive, func(term string) bool { return strings.Contains(words, " "+term+" ") }); at >= 0 {
		concerns = append(concerns, concern{3, fmt.Sprintf("It mentions %q.", sensitive[at])})
	}
	return concerns
}
