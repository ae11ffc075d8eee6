package expense

import (
	"context"
	"slices"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// duplicates returns the id of each expense that e repeats, or that repeats it.
func (e *Expense) duplicates() []string {
	return addOnce(nil, slices.Concat(e.DuplicateOf, e.RepeatedBy)...)
}

// markRepeated flags the undecided expenses that later ones repeat, so that neither
// of a pair can be approved in bulk.
func (s *Service) markRepeated(ctx context.Context, l *limits, later []*Expense) error {
	return s.editRepeated(ctx, l, later, func(earlier, e *Expense) {
		if len(earlier.RepeatedBy) < maxDuplicates {
			earlier.RepeatedBy = addOnce(earlier.RepeatedBy, e.ID)
		}
	})
}

// unmarkRepeated takes that flag back, when the later expense ends or changes.
func (s *Service) unmarkRepeated(ctx context.Context, l *limits, later *Expense) error {
	return s.editRepeated(ctx, l, []*Expense{later}, func(earlier, e *Expense) {
		// A full list may have left out another claim that still repeats it.
		if len(earlier.RepeatedBy) < maxDuplicates {
			earlier.RepeatedBy = without(earlier.RepeatedBy, e.ID)
		}
	})
}

// editRepeated lets edit add to or take from the RepeatedBy of each undecided expense
// that one of later repeats.
func (s *Service) editRepeated(ctx context.Context, l *limits, later []*Expense, edit func(earlier, e *Expense)) error {
	var keys []store.Key
	for _, e := range later {
		for _, id := range e.DuplicateOf {
			keys = append(keys, schema.Expenses.Key(id))
		}
	}
	if err := l.tx.Read(ctx, keys...); err != nil {
		return err
	}
	for _, e := range later {
		for _, id := range e.DuplicateOf {
			earlier, err := load(l.tx, id)
			if err != nil {
				// Nobody can approve it while it is unreadable.
				store.AlertUnreadable(ctx, schema.Expenses.Key(id), err)
				continue
			}
			if earlier == nil || !earlier.Status.IsOpen() {
				continue
			}
			before := len(earlier.RepeatedBy)
			edit(earlier, e)
			if len(earlier.RepeatedBy) == before {
				continue
			}
			if err := s.upgradeOne(ctx, l, earlier); err != nil {
				return err
			}
			if err := save(l.tx, earlier); err != nil {
				return err
			}
		}
	}
	return nil
}
