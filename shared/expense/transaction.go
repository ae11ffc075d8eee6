package expense

import (
	"context"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// A bank may send one transaction again with another amount, date or wording, as when
// a tip is added. The duplicate rule compares one person's claims for one date and
// amount, so it would miss that. Each transaction id therefore has a document, which
// is read and written in the commit of every expense that has the id.

// transaction lists the latest expenses that came with one transaction id.
type transaction struct {
	Uses []transactionUse `json:"uses"`
}

type transactionUse struct {
	ID     string       `json:"id"`
	File   string       `json:"file"`
	Amount money.Number `json:"amount"`
}

// maxTransactionUses bounds the document of an id that many people's cards share.
const maxTransactionUses = 200

// transactionKey returns the key of the arrival's transaction id, if it has one.
func (a *arrival) transactionKey() (store.Key, bool) {
	reference := a.expense.Reference
	if !a.ReferenceIsUnique || reference.Empty() || reference.HasMarker() {
		return store.Key{}, false
	}
	return schema.Transactions.Key(digest(referenceKey(wordsOf(reference)))), true
}

// useTransaction records that e has a transaction id, and returns the earlier
// expenses that had it. Two banks may give two people the same id, so another
// person's expense counts only if it also has e's amount.
func (l *limits) useTransaction(ctx context.Context, key store.Key, e *Expense) ([]string, error) {
	known, err := cached(ctx, l.tx, l.transactions, key)
	if err != nil {
		return nil, err
	}
	var earlier []string
	for _, use := range known.Uses {
		if use.File == e.filedUnder || use.Amount == e.Amount.Value {
			earlier = append(earlier, use.ID)
		}
	}
	if len(known.Uses) == maxTransactionUses {
		known.Uses = known.Uses[1:]
	}
	known.Uses = append(known.Uses, transactionUse{ID: e.ID, File: e.filedUnder, Amount: e.Amount.Value})
	l.changed[key] = known
	return earlier, nil
}
