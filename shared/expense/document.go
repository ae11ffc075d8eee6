package expense

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// document is an expense as stored. A change to it, or to the query fields below,
// needs a new format in schema.Expenses and a step in upgrade.go.
type document struct {
	ID       string `json:"id"`
	Status   Status `json:"status"`
	Revision int    `json:"revision"`

	Amount      money.Number `json:"amount"`
	Currency    string       `json:"currency"`
	Submitter   screen.Text  `json:"submitter"`
	Category    screen.Text  `json:"category"`
	Description screen.Text  `json:"description"`
	Date        string       `json:"date"`
	Merchant    screen.Text  `json:"merchant,omitzero"`
	Reference   screen.Text  `json:"reference,omitzero"`

	Owner      string      `json:"owner,omitempty"`
	Needs      storedNeeds `json:"needs,omitzero"`
	FiledUnder string      `json:"filed_under,omitempty"`

	Source      screen.Text                 `json:"source,omitzero"`
	Attributes  map[screen.Text]screen.Text `json:"attributes,omitempty"`
	SubmittedBy string                      `json:"submitted_by,omitempty"`
	ReceivedAt  time.Time                   `json:"received_at"`
	Error       string                      `json:"error,omitempty"`
	Payload     screen.Text                 `json:"payload,omitzero"`

	Redacted      []string `json:"redacted,omitempty"`
	SecurityEvent bool     `json:"security_event,omitempty"`
	Unreadable    bool     `json:"unreadable,omitempty"`
	NotSpending   bool     `json:"not_spending,omitempty"`
	Holds         []Hold   `json:"holds,omitempty"`
	DuplicateOf   []string `json:"duplicate_of,omitempty"`
	RepeatedBy    []string `json:"repeated_by,omitempty"`
	PolicyVersion string   `json:"policy_version"`

	Review    *storedReview  `json:"review,omitempty"`
	Approvers []string       `json:"approvers,omitempty"`
	Outcome   *storedOutcome `json:"outcome,omitempty"`
	History   []storedEntry  `json:"history"`
	Effects   outbox.Effects `json:"effects,omitempty"`
}

type storedNeeds struct {
	Approvers int      `json:"approvers,omitempty"`
	Barred    []string `json:"barred,omitempty"`
	OverLimit []string `json:"over_limit,omitempty"`
}

type storedReview struct {
	Source        string        `json:"source"`
	RiskScore     int           `json:"risk_score"`
	RiskFactors   []screen.Text `json:"risk_factors"`
	AlertRaised   bool          `json:"alert_raised"`
	Justification screen.Text   `json:"justification"`
	Model         string        `json:"model,omitempty"`
	Citations     []string      `json:"citations,omitempty"`
}

type storedOutcome struct {
	Approved bool        `json:"approved"`
	Reviewer string      `json:"reviewer"`
	By       string      `json:"by"`
	At       time.Time   `json:"at"`
	Notes    screen.Text `json:"notes"`
}

type storedEntry struct {
	At    time.Time   `json:"at"`
	Step  string      `json:"step"`
	By    string      `json:"by"`
	Notes screen.Text `json:"notes,omitzero"`
}

// Decode reads a stored expense of any released format. It is a store.Decoder.
func Decode(doc store.Doc) (*Expense, error) {
	decode := store.JSON[document]
	if doc.Format <= 1 {
		decode = decodeFormat1
	}
	d, err := decode(doc)
	if err != nil {
		return nil, err
	}
	if !d.isWhole(doc.ID) {
		return nil, doc.Damaged(errors.New("it lacks its id, status, date or outcome"))
	}
	e := d.expense()
	e.outdated = doc.Outdated()
	return e, nil
}

func (d *document) isWhole(id string) bool {
	decided := d.Status == Approved || d.Status == Rejected
	dated := d.Status == Invalid || len(d.Date) == len(time.DateOnly)
	return d.ID == id && slices.Contains(Statuses, d.Status) && dated && decided == (d.Outcome != nil)
}

func (d *document) expense() *Expense {
	e := &Expense{
		ID: d.ID, Status: d.Status, Revision: d.Revision,
		Claim: Claim{
			Amount:    money.Amount{Value: d.Amount, Currency: d.Currency},
			Submitter: d.Submitter, Category: d.Category, Description: d.Description,
			Date: d.Date, Merchant: d.Merchant, Reference: d.Reference,
		},
		Owner: d.Owner, Needs: Needs(d.Needs), filedUnder: d.FiledUnder,
		Source: d.Source, Attributes: d.Attributes, SubmittedBy: d.SubmittedBy, ReceivedAt: d.ReceivedAt,
		Error: d.Error, Payload: d.Payload,
		Findings: Findings{Redacted: d.Redacted, SecurityEvent: d.SecurityEvent, Unreadable: d.Unreadable, MayNotBeSpending: d.NotSpending},
		Holds:    d.Holds, DuplicateOf: d.DuplicateOf, RepeatedBy: d.RepeatedBy, PolicyVersion: d.PolicyVersion,
		Review: (*Review)(d.Review), Approvers: d.Approvers, Outcome: (*Outcome)(d.Outcome), effects: d.Effects,
	}
	for _, entry := range d.History {
		e.History = append(e.History, Entry(entry))
	}
	return e
}

func documentOf(e *Expense) *document {
	d := &document{
		ID: e.ID, Status: e.Status, Revision: e.Revision,
		Amount: e.Amount.Value, Currency: e.Amount.Currency,
		Submitter: e.Submitter, Category: e.Category, Description: e.Description,
		Date: e.Date, Merchant: e.Merchant, Reference: e.Reference,
		Owner: e.Owner, Needs: storedNeeds(e.Needs), FiledUnder: e.filedUnder,
		Source: e.Source, Attributes: e.Attributes, SubmittedBy: e.SubmittedBy, ReceivedAt: e.ReceivedAt,
		Error: e.Error, Payload: e.Payload,
		Redacted: e.Redacted, SecurityEvent: e.SecurityEvent, Unreadable: e.Unreadable, NotSpending: e.MayNotBeSpending,
		Holds: e.Holds, DuplicateOf: e.DuplicateOf, RepeatedBy: e.RepeatedBy, PolicyVersion: e.PolicyVersion,
		Review: (*storedReview)(e.Review), Approvers: e.Approvers, Outcome: (*storedOutcome)(e.Outcome), Effects: e.effects,
	}
	for _, entry := range e.History {
		d.History = append(d.History, storedEntry(entry))
	}
	return d
}

// load returns an expense that tx has read, or nil if there is none.
func load(tx *store.Tx, id string) (*Expense, error) {
	doc, found := tx.Doc(schema.Expenses.Key(id))
	if !found {
		return nil, nil
	}
	return Decode(doc)
}

func save(tx *store.Tx, e *Expense) error {
	if e.outdated {
		// Writing it would hide it from the upgrade, which has yet to file it.
		return store.ErrUpgrading
	}
	return tx.Put(schema.Expenses.Key(e.ID), documentOf(e), queryFields(e))
}

// queryFields returns what the queries in schema.Expenses see of an expense.
func queryFields(e *Expense) store.Fields {
	received := store.Instant(e.ReceivedAt)
	fields := store.Fields{
		"status": string(e.Status), "owner": OwnerField(e.Owner), "source": e.Source.String(),
		"received": received, "settled": store.Instant(e.SettledAt()),
	}
	if e.Status == Pending {
		fields["waiting"] = received
		fields["rank"] = strconv.Itoa(urgency(e)) + received
		fields["hold"] = HoldNames(e.AllHolds())
		fields["category"] = CategoryField(e.Category.String())
	}
	e.effects.Index(fields)
	return fields
}

// urgency is 0 for a security event, then 1 to 5 from the highest risk down.
func urgency(e *Expense) int {
	if e.Review == nil {
		return 0
	}
	return MaxRisk + 1 - e.Review.RiskScore
}

// OwnerField returns the value by which a query finds an owner's expenses.
func OwnerField(owner string) string { return clip(owner, store.MaxValue) }

// CategoryField returns the value by which a query finds a category's expenses.
func CategoryField(category string) string { return clip(fold.Normal(category), store.MaxValue) }

// clip cuts text to at most size bytes, between characters.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "")
}
