package expense

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// An import's rows cause no notice of their own. Each commit adds those that it holds to
// one document for the person who imports, which becomes one digest for each approver.

// imported counts the rows that a person's import has held.
type imported struct {
	By string `json:"by"`
	// Waiting goes by the manager whose turn it is, and has the reviewers' under "".
	Waiting map[string]int `json:"waiting"`
	Due     time.Time      `json:"due"`
}

// importPatience is how long after its last commit an import that has not finished is
// taken to be interrupted. Its approvers are then told of the rows so far.
const importPatience = 5 * time.Minute

func importKey(by string) store.Key { return schema.Imports.Key(digest(by)) }

func (i imported) save(tx *store.Tx) error {
	return tx.Put(importKey(i.By), i, store.Fields{"due": store.Instant(i.Due)})
}

// countImported adds the rows that the pass has held to their import's digest.
func (p *pass) countImported(at time.Time) error {
	for i, a := range p.arrivals {
		result := p.results[i]
		if !a.InImport || !result.New || result.Expense.Status != Pending {
			continue
		}
		counts := imported{By: a.By, Waiting: map[string]int{}}
		if _, err := p.tx.Get(importKey(a.By), &counts); err != nil {
			return err
		}
		counts.Waiting[result.Expense.AssignedTo]++
		counts.Due = at.Add(importPatience)
		if err := counts.save(p.tx); err != nil {
			return err
		}
	}
	return nil
}

// FinishImport has the digest of a person's import sent now. If that fails, it is sent
// a few minutes later.
func (s *Service) FinishImport(ctx context.Context, by string) {
	err := store.Update(ctx, s.Store, []store.Key{importKey(by)}, func(tx *store.Tx) error {
		var counts imported
		found, err := tx.Get(importKey(by), &counts)
		if !found || err != nil {
			return err
		}
		counts.Due = s.Now()
		return counts.save(tx)
	})
	if err != nil {
		slog.WarnContext(ctx, "the digest of an import will be late", "error", err)
	}
	s.wake(ctx)
}

func (s *Service) collectImports(ctx context.Context, before time.Time, standIns func() ([]StandIn, error), tell func(*store.Tx, []News) error) error {
	due, err := s.Store.Query(ctx, store.Query{Collection: schema.Imports, OrderBy: "due", Before: store.Instant(before), Limit: 100})
	if err != nil {
		return err
	}
	for _, doc := range due.Docs {
		err := store.Revise(ctx, s.Store, []store.Doc{doc}, func(tx *store.Tx) error {
			var counts imported
			found, err := tx.Get(doc.Key, &counts)
			if !found || err != nil || !counts.Due.Before(before) {
				return err
			}
			active, err := standIns()
			if err != nil {
				return err
			}
			tx.Delete(doc.Key)
			return tell(tx, s.newsOfImport(counts, active))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// newsOfImport returns one piece of news for each approver. Whoever imported may decide none of it.
func (s *Service) newsOfImport(counts imported, standIns []StandIn) []News {
	rows := map[string]int{}
	for manager, count := range counts.Waiting {
		for _, approver := range s.approversFor(manager, standIns) {
			rows[approver] += count
		}
	}
	var news []News
	for _, approver := range slices.Sorted(maps.Keys(rows)) {
		if !s.Roles.Same(approver, counts.By) {
			news = append(news, News{To: []string{approver}, Imported: rows[approver]})
		}
	}
	return news
}
