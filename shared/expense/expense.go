package expense

import (
	"slices"
	"time"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/screen"
)

// Status is where an expense stands. The table in transition.go says how it moves.
type Status string

// The statuses.
const (
	Pending  Status = "pending"
	Approved Status = "approved"
	Rejected Status = "rejected"
	Invalid  Status = "invalid"
)

// Statuses lists every Status.
var Statuses = []Status{Pending, Approved, Rejected, Invalid}

// System is who acts when no person does.
const System = "system"

// Claim is what the sender said, screened.
type Claim struct {
	Amount                           money.Amount
	Submitter, Category, Description screen.Text
	// Date is YYYY-MM-DD.
	Date string
	// Merchant is who was paid, and Reference is the sender's own id of the
	// transaction. Either may be empty.
	Merchant, Reference screen.Text
}

func (c Claim) texts() [5]screen.Text {
	return [...]screen.Text{c.Submitter, c.Category, c.Description, c.Merchant, c.Reference}
}

func (c Claim) hasMarker() bool {
	texts := c.texts()
	return slices.ContainsFunc(texts[:], screen.Text.HasMarker)
}

// Expense is a claim and all that has happened to it.
type Expense struct {
	ID     string
	Status Status
	// Revision is 1, and one more at each change to the claim.
	Revision int
	Claim

	// Owner is whose expense it is. It is empty if the submitter names nobody, or
	// several people.
	Owner string
	Needs Needs

	Source      screen.Text
	Attributes  map[screen.Text]screen.Text
	SubmittedBy string
	ReceivedAt  time.Time

	// Error says why the expense is Invalid, and Payload keeps its message.
	Error   string
	Payload screen.Text

	Findings
	// Holds are the reasons for which intake held it. AllHolds adds any found later.
	Holds []Hold
	// DuplicateOf names earlier expenses that this one repeats. RepeatedBy names
	// later ones that repeated it while it was pending.
	DuplicateOf, RepeatedBy []string
	PolicyVersion           string

	Review *Review
	// Approvers are the people who have approved, in order.
	Approvers []string
	Outcome   *Outcome
	// History is only ever appended to.
	History []Entry

	// filedUnder is the id under which the owner's limits count the expense.
	filedUnder string
	effects    outbox.Effects
	// outdated is true of an expense that was read from an earlier format, and
	// must be upgraded before it is written.
	outdated bool
}

// Findings are what reading a claim found wrong with it, short of making it invalid.
type Findings struct {
	// Redacted lists the kinds of personal number that were removed.
	Redacted      []string
	SecurityEvent bool
	// Unreadable is true if an optional field could not be read, or if the message
	// may name a currency in a place where none is read.
	Unreadable bool
	// MayNotBeSpending is true of an imported row that reads like money coming in, or
	// like the repayment of a card, although its sign is that of spending.
	MayNotBeSpending bool
}

// Needs is what it takes to approve an expense. It is settled at intake, so that
// a process with another policy, or with none, cannot approve it on easier terms.
type Needs struct {
	// Approvers is how many different people must approve. It is 0 while that is
	// not known: see upgrade.go.
	Approvers int
	// Barred are the people whom the submitter may name, who must not decide it.
	Barred []string
	// OverLimit are the reviewers whose limit is too low for it.
	OverLimit []string
}

// The sources of a Review.
const (
	FromModel = "model"
	FromRules = "rules"
)

// Review is advice to the person who decides.
type Review struct {
	Source        string
	RiskScore     int
	RiskFactors   []screen.Text
	AlertRaised   bool
	Justification screen.Text
	// Model names the model, and Citations the policy's guidance that it relied on.
	Model     string
	Citations []string
}

// Outcome is a final decision.
type Outcome struct {
	Approved bool
	// Reviewer is System or "human".
	Reviewer string
	By       string
	At       time.Time
	Notes    screen.Text
}

// Entry is one step in an expense's history.
type Entry struct {
	At    time.Time
	Step  string
	By    string
	Notes screen.Text
}

// The steps of a history, beside the statuses approved, rejected and invalid.
const (
	StepReceived      = "received"
	StepHeld          = "held"
	StepReviewed      = "reviewed"
	StepFirstApproval = "first_approval"
)

// AllHolds returns Holds, with HoldDuplicate if a later claim has repeated this one.
func (e *Expense) AllHolds() []Hold {
	if len(e.RepeatedBy) == 0 {
		return e.Holds
	}
	return slices.DeleteFunc(Holds(), func(h Hold) bool { return h != HoldDuplicate && !slices.Contains(e.Holds, h) })
}

// Flagged reports whether anything but its size speaks against an expense.
func (e *Expense) Flagged() bool {
	if e.Review != nil && (e.Review.AlertRaised || e.Review.RiskScore >= doubtfulRisk) {
		return true
	}
	return slices.ContainsFunc(e.AllHolds(), func(h Hold) bool { return h != HoldThreshold })
}

// SettledAt returns the time of the decision, or of receipt if there is none.
func (e *Expense) SettledAt() time.Time {
	if e.Outcome != nil {
		return e.Outcome.At
	}
	return e.ReceivedAt
}

func (e *Expense) autoApproved() bool { return e.Status == Approved && e.Outcome.Reviewer == System }

func (e *Expense) note(at time.Time, step, by string, notes screen.Text) {
	e.History = append(e.History, Entry{At: at, Step: step, By: by, Notes: notes})
}
