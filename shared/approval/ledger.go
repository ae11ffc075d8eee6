package approval

import (
	"context"
	"errors"
	"slices"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// maxTwins bounds the ids that a fingerprint keeps. Its count stays exact.
const maxTwins = 5

// fingerprint stands for the claims, none rejected, that look alike.
type fingerprint struct {
	Count int      `json:"count"`
	IDs   []string `json:"ids"`
}

func (f fingerprint) with(id string) fingerprint {
	if len(f.IDs) < maxTwins {
		f.IDs = append(slices.Clip(f.IDs), id)
	}
	f.Count++
	return f
}

type allowance struct {
	Sum money.Cents `json:"sum"`
}

// ledger names the documents that hold a claim's standing. An auto-approval
// writes all three under the versions that it read, which is what makes the
// duplicate, split and cap rules exact under any concurrency.
//
// They are kept even for a rule that is off, so that it is right once turned on.
type ledger struct{ twins, day, month store.Key }

// ledgerOf returns nil for a claim that is invalid or names nobody.
func ledgerOf(r *Record, p *policy.Policy) *ledger {
	if r.Status == Invalid || r.named() == "" {
		return nil
	}
	// Ids start with the person and the date, so that what one claim changes is
	// stored side by side.
	person := digest(p.Claimant(r.named()))[:16] + "_"
	day := person + r.Date + "_"
	return &ledger{
		twins: schema.Ledger.Key(day + digest("twins", r.Currency, r.Amount.String(), policy.Gist(r.Description.String()))[:16]),
		day:   schema.Ledger.Key(day + digest("day", r.Currency, policy.Gist(r.Category.String()))[:16]),
		month: schema.Ledger.Key(person + r.ReceivedAt.In(p.Zone).Format(monthLayout) + "_" + r.Currency),
	}
}

func (l *ledger) keys() []store.Key {
	if l == nil {
		return nil
	}
	return []store.Key{l.twins, l.day, l.month}
}

func (l *ledger) read(tx *store.Tx) (standing, error) {
	if l == nil {
		return standing{}, nil
	}
	var (
		twins      fingerprint
		day, month allowance
	)
	_, twinsErr := tx.Get(l.twins, &twins)
	_, dayErr := tx.Get(l.day, &day)
	_, monthErr := tx.Get(l.month, &month)
	return standing{twins, day.Sum, month.Sum}, errors.Join(twinsErr, dayErr, monthErr)
}

// enter adds a routed expense to the standing that it was routed on.
func (l *ledger) enter(tx *store.Tx, d *document, earlier standing) error {
	if l == nil {
		return nil
	}
	d.Fingerprint = l.twins.ID
	err := tx.Put(l.twins, earlier.twins.with(d.ID), nil)
	if d.Status != Approved {
		return err
	}
	return errors.Join(err,
		tx.Put(l.day, allowance{earlier.day + d.Amount}, nil),
		tx.Put(l.month, allowance{earlier.month + d.Amount}, nil))
}

// release lets a rejected claim be made again.
func (d *document) release(ctx context.Context, tx *store.Tx) error {
	if d.Fingerprint == "" {
		return nil
	}
	key := schema.Ledger.Key(d.Fingerprint)
	if err := tx.Read(ctx, key); err != nil {
		return err
	}
	var twins fingerprint
	if found, err := tx.Get(key, &twins); err != nil || !found {
		return err
	}
	twins.IDs = slices.DeleteFunc(twins.IDs, func(id string) bool { return id == d.ID })
	if twins.Count--; twins.Count == 0 {
		tx.Delete(key)
		return nil
	}
	return tx.Put(key, twins, nil)
}
