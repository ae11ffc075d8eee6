package catalog

import (
	"context"
	"slices"
	"strings"

	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
)

const (
	maxSuggestions = 5
	// maxSearches bounds the lines of one request that are named by label.
	maxSearches = 50
)

// Resolution is what the catalogue holds for some lines.
type Resolution struct {
	// Items has an entry a line, nil where it is not sure which item is meant.
	Items []*Item
	// Suggestions are for the first nil entry, and More is true if there are others.
	Suggestions []*Item
	More        bool
}

// Resolve identifies lines. Those that give a reference cost one read in all.
// It stops searching at the first line that needs a question.
func (c *Catalog) Resolve(ctx context.Context, lines []trade.Line) (Resolution, error) {
	var references []string
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		references = append(references, possibleReferences(line.Reference)...)
		starts[i+1] = len(references)
	}
	known, err := c.Get(ctx, references...)
	if err != nil {
		return Resolution{}, err
	}
	found := Resolution{Items: make([]*Item, len(lines))}
	asking, searches := false, 0
	for i, line := range lines {
		if found.Items[i] = known[starts[i]]; found.Items[i] != nil {
			continue
		}
		named := slices.DeleteFunc(known[starts[i]:starts[i+1]], func(item *Item) bool { return item == nil })
		if len(named) == 1 && named[0].isDescribedBy(line.Reference) {
			found.Items[i] = named[0]
			continue
		}
		if asking {
			continue
		}
		if searches++; searches > maxSearches {
			return Resolution{}, fault.New(fault.TooLarge, "at most %d lines of a request may be named by label: give references", maxSearches)
		}
		page, err := c.Search(ctx, line.Reference, maxSuggestions)
		matches, more := page.Items, page.More
		if err != nil {
			return Resolution{}, err
		}
		if len(matches) == 1 && !more && matches[0].isLabelledBy(line.Reference) {
			found.Items[i] = matches[0]
			continue
		}
		if len(matches) == 0 {
			if matches = named; len(named) == 0 {
				matches, err = c.suggest(ctx, line.Reference)
			}
		}
		if err != nil {
			return Resolution{}, err
		}
		found.Suggestions, found.More, asking = matches, more, true
	}
	return found, nil
}

// possibleReferences returns a name, then those of its words that could be the
// reference in it, as RON-M6 is in "rondelles RON-M6".
func possibleReferences(name string) []string {
	references := []string{name}
	if words := strings.Fields(name); len(words) > 1 && len(words) <= maxSearchWords {
		for _, word := range words {
			if word = strings.Trim(word, `()"«»`); strings.ContainsAny(word, "0123456789-_") || word == strings.ToUpper(word) {
				references = append(references, word)
			}
		}
	}
	return references
}

// suggest looks for what a name that matches nothing may have meant.
func (c *Catalog) suggest(ctx context.Context, name string) ([]*Item, error) {
	tokens := phrase.Split(name)
	if at := slices.IndexFunc(tokens, phrase.Token.Compound); at >= 0 {
		name = tokens[at].Text
	}
	items, err := c.near(ctx, name, maxSuggestions)
	if terms := phrase.Terms(name); err == nil && len(items) == 0 && len(terms) > 0 {
		if head := inFrench(terms[0]); len(terms) > 1 || head != terms[0] {
			page, err := c.Search(ctx, head, maxSuggestions)
			return page.Items, err
		}
	}
	return items, err
}

// isDescribedBy reports whether the words that stand beside the item's
// reference in name only repeat its label. Any other could change the quantity,
// as "douzaines" would, or mean another item.
func (i Item) isDescribedBy(name string) bool {
	own, reference := i.keywords(), phrase.Keywords(i.Reference)
	terms := phrase.Terms(name)
	// A size in a label, such as the 20 of "vis M6 x 20", may be another item's reference.
	if len(terms) == 0 || len(reference) == 1 && isFigures(reference[0]) && len(reference[0]) < 4 {
		return false
	}
	return i.isCountedIn(terms[0]) && !slices.ContainsFunc(terms, func(term string) bool {
		inLabel := slices.Contains(own, term) || slices.Contains(own, inFrench(term))
		return !slices.Contains(reference, term) && (!inLabel || isFigures(term))
	})
}

// isLabelledBy reports whether name, which matches this item alone, surely
// means it: name says what the label starts with, holds no unknown reference,
// and leaves out no pack ("vis" is not "vis, boîte de 100").
func (i Item) isLabelledBy(name string) bool {
	label, terms := phrase.Terms(i.Label), phrase.Terms(name)
	unknownCode := func(t phrase.Token) bool { return t.Compound() && !strings.Contains(phrase.Fold(i.Label), t.Text) }
	return len(label) > 0 && slices.Contains(terms, label[0]) && i.isCountedIn(terms[0]) &&
		!slices.ContainsFunc(phrase.Split(name), unknownCode) &&
		!slices.ContainsFunc(label, func(term string) bool { return phrase.Packs.Has(term) && !slices.Contains(terms, term) })
}

// isCountedIn reports whether a number before word counts this item. A number
// of boxes does only if the item is a box.
func (i Item) isCountedIn(word string) bool {
	label := phrase.Terms(i.Label)
	return !phrase.Packs.Has(word) || len(label) > 0 && label[0] == word
}

func isFigures(term string) bool { return strings.Trim(term, "0123456789.") == "" }

// inFrench lets "100 washers RON-M6" agree with a French label.
func inFrench(term string) string {
	switch term {
	case "screw":
		return "vis"
	case "nut":
		return "ecrou"
	case "washer":
		return "rondelle"
	case "bolt":
		return "boulon"
	case "drill":
		return "perceuse"
	}
	return term
}
