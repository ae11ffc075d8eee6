package catalog

import (
	"cmp"
	"context"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/store"
)

// A store filters on one term at a time, so a search reads the items that have
// its rarest word. These bounds keep its cost apart from the catalogue's size.
const (
	maxScanned     = 2000
	scanPage       = 250
	maxSearchWords = 12
	nearPage       = 25
)

// keywords returns the words of the item's label and reference.
func (i Item) keywords() []string { return phrase.Keywords(i.Label + " " + i.Reference) }

// terms returns what the item is indexed by: each keyword, and its whole label.
func (i Item) terms() []string { return append(i.keywords(), labelTerm(phrase.Keywords(i.Label))) }

func labelTerm(keywords []string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(strings.Join(keywords, " ")))
	return "=" + strconv.FormatUint(hash.Sum64(), 36)
}

// Search returns up to limit items whose label and reference hold every word
// of text, whatever the case, accents, plurals and order. Items whose label is
// exactly those words hide the others.
func (c *Catalog) Search(ctx context.Context, text string, limit int) (Page, error) {
	words := phrase.Keywords(text)
	if len(words) == 0 || len(text) > store.MaxValue {
		return Page{}, nil
	}
	exact, err := c.page(ctx, byTerm(labelTerm(words), limit))
	exact.Next = ""
	if err != nil || len(exact.Items) > 0 || len(words) > maxSearchWords {
		return exact, err
	}
	rarest, err := c.rarest(ctx, words)
	if err != nil || rarest == "" {
		return Page{}, err
	}
	return c.scan(ctx, rarest, words, limit)
}

// scan reads the items that have term, and keeps those that have all the words.
func (c *Catalog) scan(ctx context.Context, term string, words []string, limit int) (Page, error) {
	query := byTerm(term, scanPage)
	if len(words) == 1 {
		query.Limit = limit + 1
	}
	var found Page
	for scanned := 0; scanned < maxScanned; scanned += query.Limit {
		page, err := c.page(ctx, query)
		if err != nil {
			return Page{}, err
		}
		found.Unreadable = append(found.Unreadable, page.Unreadable...)
		for _, item := range page.Items {
			if !item.hasKeywords(words) {
				continue
			}
			if len(found.Items) == limit {
				found.More = true
				return found, nil
			}
			found.Items = append(found.Items, item)
		}
		if !page.More {
			return found, nil
		}
		query.Cursor = page.Next
	}
	found.More = true
	return found, nil
}

func (i Item) hasKeywords(words []string) bool {
	own := i.keywords()
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(own, word) })
}

// rarest returns the word that the fewest items have, or "" if none has one of them.
func (c *Catalog) rarest(ctx context.Context, words []string) (string, error) {
	if len(words) == 1 {
		return words[0], nil
	}
	rarest, fewest := words[0], 5*maxScanned
	for _, word := range words {
		count, err := c.store.Count(ctx, byTerm(word, fewest))
		if err != nil || count == 0 {
			return "", err
		}
		if count < fewest {
			rarest, fewest = word, count
		}
	}
	return rarest, nil
}

// near returns up to limit of the items whose reference is nearest to text, if it
// is no more than a slip of the hand away.
func (c *Catalog) near(ctx context.Context, text string, limit int) ([]*Item, error) {
	wanted := []rune(Canonical(text))
	if len(wanted) < 3 || len(wanted) > MaxReference {
		return nil, nil
	}
	typed := compact(text)
	// nearest holds the items at the least distance so far, which starts at the most allowed.
	var nearest []*Item
	least := min(2, (len(typed)+1)/3)
	seen := map[string]bool{}
	for _, query := range nearQueries(wanted, phrase.Keywords(text)) {
		page, err := c.page(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, item := range page.Items {
			if seen[item.Reference] {
				continue
			}
			seen[item.Reference] = true
			distance := levenshtein.ComputeDistance(typed, compact(item.Reference))
			if distance < least {
				least, nearest = distance, nil
			}
			if distance == least {
				nearest = append(nearest, item)
			}
		}
	}
	slices.SortFunc(nearest, func(a, b *Item) int { return cmp.Compare(a.Reference, b.Reference) })
	return nearest[:min(len(nearest), limit)], nil
}

// nearQueries ask for the items whose reference starts like the one wanted, and
// for those that have one of its first words.
func nearQueries(wanted []rune, words []string) []store.Query {
	var queries []store.Query
	for _, length := range slices.Compact([]int{len(wanted) - 1, len(wanted) - 2, len(wanted) / 2}) {
		query := byTerm("", nearPage)
		query.From = string(wanted[:length])
		queries = append(queries, query)
	}
	for _, word := range words[:min(len(words), 3)] {
		queries = append(queries, byTerm(word, nearPage))
	}
	return queries
}

// compact returns a reference's letters and digits.
func compact(reference string) string {
	return strings.Join(strings.FieldsFunc(phrase.Fold(reference), func(r rune) bool { return !isAlphanumeric(r) }), "")
}
