package expense

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"slices"
	"strings"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// An expense gets its id once, from its origin and its screened claim. A second
// delivery nearly always works out the same id, and that is how it is known.
//
// But the screen's vocabulary may have changed in between, and format 1 made its
// ids from fewer fields. So an arrival whose id is new is also compared with the
// filed claims of its date and amount: it is one of them if its own origin, with
// that claim's stored text, gives that claim's id. Neither the vocabulary, the
// policy nor a default has any part in that.

// idAlphabet has few digits, so that an id never looks like an account number.
var idAlphabet = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// digest returns a 120-bit id for parts. A hash of a short secret can be
// reversed by trying them all, so one that is stored covers screened text only.
func digest(parts ...string) string {
	joined := make([]byte, 0, 256)
	for _, part := range parts {
		joined = binary.AppendUvarint(joined, uint64(len(part)))
		joined = append(joined, part...)
	}
	sum := sha256.Sum256(joined)
	return idAlphabet.EncodeToString(sum[:15])
}

// content is what an id covers, beside the origin.
type content struct {
	// currency is as the sender wrote it, so that no id depends on the policy's.
	amount, currency, submitter, category, description, date string
	// payload is that of an invalid expense.
	payload             string
	merchant, reference string
}

func contentOf(e *Expense, writtenCurrency string) content {
	c := content{
		amount: e.Amount.Value.String(), currency: writtenCurrency, date: e.Date, payload: e.Payload.String(),
		submitter: e.Submitter.String(), category: e.Category.String(), description: e.Description.String(),
	}
	if c.payload == "" {
		c.merchant, c.reference = e.Merchant.String(), e.Reference.String()
	}
	return c
}

// id must never change: stored expenses are found by it.
func (c content) id(o Origin) string {
	parts := []string{o.Channel, o.Key, c.amount, c.currency, c.submitter, c.category, c.description, c.date, c.payload}
	if c.merchant != "" || c.reference != "" {
		parts = append(parts, c.merchant, c.reference)
	}
	return digest(parts...)
}

// inFormat1 drops the fields that format 1 did not read.
func (c content) inFormat1() content {
	c.merchant, c.reference = "", ""
	return c
}

// Fingerprints returns one text for the drafts that are equal once screened, and
// one for those that format 1 took as equal. An importer numbers its rows by them.
func (s *Service) Fingerprints(draft Draft) (current, former string) {
	a := s.arrive(Submission{Draft: draft})
	c := contentOf(a.expense, a.expense.Amount.Currency)
	return c.id(Origin{}), c.inFormat1().id(Origin{})
}

// unredactedID returns the id that the arrival had if an earlier vocabulary
// redacted none of it. It is only looked up, and never stored.
func (a *arrival) unredactedID() string {
	c := contentOf(a.expense, a.writtenCurrency)
	c.submitter = strings.TrimSpace(a.Submitter)
	c.category = strings.TrimSpace(a.Category)
	c.description = strings.TrimSpace(a.Description)
	c.merchant = strings.TrimSpace(a.Merchant)
	c.reference = strings.TrimSpace(a.Reference)
	return c.id(a.Origin)
}

// possibleIDs returns every id that the arrival could have been stored under, had
// it been stored with the texts of e, in the given currency.
func (a *arrival) possibleIDs(e *Expense, storedCurrency string) []string {
	var spellings []string
	switch {
	case storedCurrency == a.expense.Amount.Currency:
		spellings = []string{"", "$", storedCurrency}
	case a.AnyCurrency && (a.writtenCurrency == "" || a.writtenCurrency == "$"):
		spellings = []string{a.writtenCurrency, storedCurrency}
	}
	var ids []string
	for _, currency := range spellings {
		c := contentOf(e, currency)
		ids = append(ids, c.id(a.Origin), c.inFormat1().id(cmp.Or(a.FormerOrigin, a.Origin)))
	}
	return ids
}

// findStored returns the expense that an earlier delivery of the arrival made, or
// nil. It reads more only where a filed claim may be that expense.
//
// sure is false if the stored expense has a marker where the arrival shows a number,
// and the key is only a rank: it may then be another row, with another number.
func (a *arrival) findStored(ctx context.Context, tx *store.Tx, l *limits) (stored *Expense, sure bool, err error) {
	for _, id := range a.ids {
		stored, err := load(tx, id)
		if stored != nil || err != nil {
			return stored, true, err
		}
	}
	if a.Key == "" || !a.valid() {
		return nil, false, nil
	}
	keys, err := a.candidates(ctx, l)
	if err != nil {
		return nil, false, err
	}
	if err := tx.Read(ctx, keys...); err != nil {
		return nil, false, err
	}
	for _, key := range keys {
		candidate, err := load(tx, key.ID)
		if err != nil {
			return nil, false, err
		}
		if candidate == nil || !a.mayBeDeliveryOf(candidate) {
			continue
		}
		if !a.KeyIsRank || !hidesMore(candidate, a.expense) {
			return candidate, true, nil
		}
		stored = candidate
	}
	return stored, false, nil
}

// candidates returns the filed claims that may be the arrival. Where nothing is
// redacted on either side the texts must be equal, so the id alone tells.
func (a *arrival) candidates(ctx context.Context, l *limits) ([]store.Key, error) {
	var keys []store.Key
	redacted := a.expense.hasMarker()
	idsByCurrency := map[string][]string{}
	for _, file := range a.where.files {
		f, err := l.lookUp(ctx, file, a.expense)
		if err != nil {
			return nil, err
		}
		if f.isFull() {
			// The expense may be stored without having been filed.
			for _, id := range a.possibleIDs(a.expense, a.expense.Amount.Currency) {
				keys = append(keys, schema.Expenses.Key(id))
			}
		}
		for _, claim := range f.ofAmount(a.expense) {
			if _, known := idsByCurrency[claim.Currency]; !known {
				idsByCurrency[claim.Currency] = a.possibleIDs(a.expense, claim.Currency)
			}
			if redacted || claim.Redacted || slices.Contains(idsByCurrency[claim.Currency], claim.ID) {
				keys = append(keys, schema.Expenses.Key(claim.ID))
			}
		}
	}
	return keys, nil
}

func (a *arrival) mayBeDeliveryOf(stored *Expense) bool {
	if !slices.Contains(a.possibleIDs(stored, stored.Amount.Currency), stored.ID) {
		return false
	}
	raw := [...]string{a.Submitter, a.Category, a.Description, a.Merchant, a.Reference}
	screened := a.expense.texts()
	for i, text := range stored.texts() {
		if !text.Empty() && text != screened[i] && !text.MayComeFrom(strings.TrimSpace(raw[i])) {
			return false
		}
	}
	// An expense with neither a merchant nor a reference may be from format 1, which dropped them.
	hadDetails := !stored.Merchant.Empty() || !stored.Reference.Empty()
	sameDetails := stored.Merchant.Empty() == a.expense.Merchant.Empty() && stored.Reference.Empty() == a.expense.Reference.Empty()
	return !hadDetails || sameDetails
}

// hidesMore reports whether one of stored's texts has more markers than e's.
func hidesMore(stored, e *Expense) bool {
	texts := e.texts()
	for i, text := range stored.texts() {
		if text.Markers() > texts[i].Markers() {
			return true
		}
	}
	return false
}
