package approval

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"strconv"
	"strings"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// document is an expense as stored: the record, and what only this package reads.
type document struct {
	Record
	// Fingerprint is the duplicate key that the expense holds until it is
	// rejected. It is kept since the policy that shaped it may change.
	Fingerprint string `json:"fingerprint,omitempty"`
	Todo        todo   `json:"todo,omitzero"`
}

func (d *document) key() store.Key { return schema.Expenses.Key(d.ID) }

func (d *document) save(tx *store.Tx) error {
	received := store.Instant(d.ReceivedAt)
	fields := store.Fields{
		"status": string(d.Status), "submitter": submitterField(d.Submitter.String()), "source": d.Source.String(),
		"received": received, "settled": store.Instant(d.SettledAt()), "due": store.Instant(d.Todo.due()),
	}
	if d.Status == Pending {
		fields["retry"] = store.Instant(d.Todo.ReviewAt)
		fields["waiting"], fields["rank"] = received, strconv.Itoa(d.urgency())+received
		fields["hold"], fields["category"] = names(d.Holds), categoryField(d.Category.String())
	}
	return tx.Put(d.key(), d, fields)
}

// urgency is 0 for a security event, then 1 to 5 from the highest risk down.
func (d *document) urgency() int {
	if d.Review == nil {
		return 0
	}
	return MaxRisk + 1 - d.Review.RiskScore
}

func names(holds []Hold) []string {
	names := make([]string, len(holds))
	for i, hold := range holds {
		names[i] = string(hold)
	}
	return names
}

func submitterField(name string) string { return clip(policy.Address(name), store.MaxValue) }
func categoryField(name string) string  { return clip(policy.Normal(name), store.MaxValue) }

// clip cuts text to at most size bytes, between characters.
func clip(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "")
}

// idAlphabet has few digits, so that an id never looks like an account number.
var idAlphabet = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// digest returns a 120-bit id for parts. A hash of a short secret can be
// reversed by trying them all, so what a sender wrote is screened first.
func digest(parts ...string) string {
	joined := make([]byte, 0, 256)
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(joined)
	return idAlphabet.EncodeToString(sum[:15])
}
