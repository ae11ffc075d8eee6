package expense

import (
	"context"
	"slices"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// fileUses lists the expenses that have a file with one content. It is written in the
// commit of each, so that of two claims with one file, at least the second is held.
type fileUses struct {
	Expenses []string `json:"expenses"`
}

// maxFileUses bounds the document of a file that many claims share.
const maxFileUses = 200

func (l *limits) readFiles(ctx context.Context, receipts []Receipt) ([]store.Key, error) {
	var keys []store.Key
	for _, receipt := range receipts {
		keys = append(keys, schema.Files.Key(receipt.Digest))
	}
	if l.tx == nil {
		return keys, nil
	}
	return keys, l.tx.Read(ctx, keys...)
}

// useFiles records that e has its receipts, and returns the other expenses that have any of them.
func (l *limits) useFiles(ctx context.Context, e *Expense) ([]string, error) {
	var others []string
	err := l.editFiles(ctx, e.Receipts, func(uses *fileUses) {
		others = addOnce(others, without(uses.Expenses, e.ID)...)
		if len(uses.Expenses) < maxFileUses {
			uses.Expenses = addOnce(uses.Expenses, e.ID)
		}
	})
	return others, err
}

// freeFiles lets another claim have the receipts that an expense had.
func (l *limits) freeFiles(ctx context.Context, id string, receipts []Receipt) error {
	return l.editFiles(ctx, receipts, func(uses *fileUses) { uses.Expenses = without(uses.Expenses, id) })
}

func (l *limits) editFiles(ctx context.Context, receipts []Receipt, edit func(*fileUses)) error {
	keys, err := l.readFiles(ctx, receipts)
	if err != nil {
		return err
	}
	for _, key := range keys {
		uses, err := cached(ctx, l.tx, l.files, key)
		if err != nil {
			return err
		}
		edit(uses)
		l.changed[key] = uses
	}
	return nil
}

func without(ids []string, id string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })
}
