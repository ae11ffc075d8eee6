// Package policy holds what finance sets: thresholds, which rules are on, who
// is who, and who may approve how much.
package policy

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"time"
	_ "time/tzdata" // A time_zone must not depend on the host's files.

	"example.com/comptoir/shared/money"
)

// Settings name the policy.
type Settings struct {
	Threshold money.Cents `env:"EXPENSE_THRESHOLD" envDefault:"100.00"`
	File      string      `env:"EXPENSE_POLICY"`
}

// Validate implements the check that settings.Load makes.
func (s Settings) Validate() error {
	if s.Threshold < 0 {
		return errors.New("EXPENSE_THRESHOLD: must not be negative")
	}
	return nil
}

// Day is the unit of the policy's periods.
const Day = 24 * time.Hour

// Policy is a validated policy. It is not changed once loaded. An amount or a
// period of zero turns its rule off, except for thresholds.
type Policy struct {
	// Version is recorded on each expense. It changes whenever the policy does.
	Version  string
	Currency string
	Zone     *time.Location

	Threshold          money.Cents
	categoryThresholds map[string]money.Cents
	MaxAgeDays         int

	Duplicate, Split, Cap bool

	// people maps each Normal name to the Normal name that stands for its person.
	people map[string]string
	// lookalikes is people by the likeness of each name.
	lookalikes map[string]string
	// reviewers maps a Person to their approval limit.
	reviewers           map[string]money.Cents
	SecondApproverAbove money.Cents
	RemindAfter         time.Duration
	Guidance            []Guideline
}

// Guideline is a written rule that the model is given and may cite.
type Guideline struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

const maxFileSize = 1 << 20

// Load returns the policy in s.File, or the built-in one if there is none.
func Load(s Settings) (*Policy, error) {
	if s.File == "" {
		return Parse("", nil, s.Threshold)
	}
	if info, err := os.Stat(s.File); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d bytes", s.File, maxFileSize)
	}
	text, err := os.ReadFile(s.File)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		// A failed copy must not quietly lift every limit.
		return nil, fmt.Errorf("%s is empty; for the built-in policy, leave EXPENSE_POLICY unset", s.File)
	}
	return Parse(s.File, text, s.Threshold)
}

// Parse reads a policy, whose threshold is the given one unless it sets its
// own. The error lists every problem, each as file:line.
func Parse(file string, text []byte, threshold money.Cents) (*Policy, error) {
	p := &Policy{
		Version: "built-in", Currency: "USD", Zone: time.UTC, Threshold: threshold,
		Duplicate: true, Split: true, Cap: true, RemindAfter: 3 * Day,
		categoryThresholds: map[string]money.Cents{}, reviewers: map[string]money.Cents{},
		people: map[string]string{}, lookalikes: map[string]string{},
	}
	if file != "" {
		p.Version = "policy"
	}
	if err := p.read(file, text); err != nil {
		return nil, err
	}
	// The digest covers what the policy means, not how its file is laid out.
	meaning := *p
	meaning.Zone = nil
	digest := sha256.Sum256(fmt.Appendf(nil, "%#v %s", meaning, p.Zone))
	p.Version = fmt.Sprintf("%s@%x", p.Version, digest[:4])
	return p, nil
}

// ThresholdFor returns the amount from which an expense in category is held.
func (p *Policy) ThresholdFor(category string) money.Cents {
	if len(p.categoryThresholds) > 0 {
		if threshold, ok := p.categoryThresholds[Gist(category)]; ok {
			return threshold
		}
	}
	return p.Threshold
}

// ListsReviewers reports whether the policy says who may review.
func (p *Policy) ListsReviewers() bool { return len(p.reviewers) > 0 }

// Reviewer reports whether the policy lists name, and their limit if they have one.
func (p *Policy) Reviewer(name string) (limit money.Cents, listed bool) {
	limit, listed = p.reviewers[p.Person(name)]
	return limit, listed
}
