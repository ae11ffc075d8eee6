package expense

import (
	"slices"
	"time"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/screen"
)

// Record is an expense as a caller is shown it: on a page, in a reply, in an event
// and in the archive. Its JSON is public, and is never stored.
type Record struct {
	ID       string `json:"id"`
	Status   Status `json:"status"`
	Revision int    `json:"revision"`
	ClaimRecord
	Owner       string                      `json:"owner"`
	Source      screen.Text                 `json:"source"`
	Attributes  map[screen.Text]screen.Text `json:"attributes"`
	SubmittedBy string                      `json:"submitted_by"`
	ReceivedAt  time.Time                   `json:"received_at"`

	Error   string      `json:"error,omitempty"`
	Payload screen.Text `json:"payload,omitzero"`

	Redacted      []string `json:"redacted"`
	SecurityEvent bool     `json:"security_event"`
	Holds         []Hold   `json:"holds"`
	// DuplicateOf names the expenses that it may duplicate, the earlier ones first.
	DuplicateOf   []string `json:"duplicate_of,omitempty"`
	PolicyVersion string   `json:"policy_version"`

	Review          *ReviewRecord  `json:"review"`
	ApproversNeeded int            `json:"approvers_needed,omitempty"`
	Approvers       []string       `json:"approvers,omitempty"`
	Outcome         *OutcomeRecord `json:"outcome"`
	History         []EntryRecord  `json:"history"`
}

// ClaimRecord shows a Claim, with the fields of the message that would send it.
type ClaimRecord struct {
	Amount      money.Amount `json:"amount"`
	Currency    string       `json:"currency"`
	Submitter   screen.Text  `json:"submitter"`
	Category    screen.Text  `json:"category"`
	Description screen.Text  `json:"description"`
	Date        string       `json:"date"`
	Merchant    screen.Text  `json:"merchant,omitzero"`
	Reference   screen.Text  `json:"reference,omitzero"`
}

// ReviewRecord shows a Review.
type ReviewRecord struct {
	Source        string        `json:"source"`
	RiskScore     int           `json:"risk_score"`
	RiskFactors   []screen.Text `json:"risk_factors"`
	AlertRaised   bool          `json:"alert_raised"`
	Justification screen.Text   `json:"justification"`
	Model         string        `json:"model,omitempty"`
	Citations     []string      `json:"citations,omitempty"`
}

// OutcomeRecord shows an Outcome.
type OutcomeRecord struct {
	Approved bool        `json:"approved"`
	Reviewer string      `json:"reviewer"`
	By       string      `json:"by"`
	At       time.Time   `json:"at"`
	Notes    screen.Text `json:"notes"`
}

// EntryRecord shows an Entry.
type EntryRecord struct {
	At    time.Time   `json:"at"`
	Step  string      `json:"step"`
	By    string      `json:"by"`
	Notes screen.Text `json:"notes,omitzero"`
}

// Show returns what person may read of an expense that they may see. Pages, the
// API and commands all go through it. The risk review is for reviewers only.
func (s *Service) Show(person string, e *Expense) *Record {
	record := e.WholeRecord()
	if !s.Roles.IsReviewer(person) {
		record.Review = nil
	}
	return record
}

// ShowAll is Show for a list. It never returns nil.
func (s *Service) ShowAll(person string, expenses []*Expense) []*Record {
	records := make([]*Record, len(expenses))
	for i, e := range expenses {
		records[i] = s.Show(person, e)
	}
	return records
}

// WholeRecord shows all of an expense, for the company's own systems: publishers,
// the events' topic and the archive. For a person, use Service.Show.
func (e *Expense) WholeRecord() *Record {
	record := &Record{
		ID: e.ID, Status: e.Status, Revision: e.Revision, ClaimRecord: e.Show(), Owner: e.Owner,
		Source: e.Source, Attributes: e.Attributes, SubmittedBy: e.SubmittedBy, ReceivedAt: e.ReceivedAt,
		Error: e.Error, Payload: e.Payload,
		Redacted: append([]string{}, e.Redacted...), SecurityEvent: e.SecurityEvent,
		Holds: append([]Hold{}, e.AllHolds()...), DuplicateOf: slices.Concat(e.DuplicateOf, e.RepeatedBy),
		PolicyVersion: e.PolicyVersion,
		Review:        (*ReviewRecord)(e.Review), Outcome: (*OutcomeRecord)(e.Outcome),
		ApproversNeeded: e.Needs.Approvers, Approvers: e.Approvers,
	}
	if record.Attributes == nil {
		record.Attributes = map[screen.Text]screen.Text{}
	}
	for _, entry := range e.History {
		record.History = append(record.History, EntryRecord(entry))
	}
	return record
}

// Show returns the claim as callers and the model are shown it.
func (c Claim) Show() ClaimRecord {
	return ClaimRecord{
		Amount: c.Amount, Currency: c.Amount.Currency, Submitter: c.Submitter, Category: c.Category,
		Description: c.Description, Date: c.Date, Merchant: c.Merchant, Reference: c.Reference,
	}
}
