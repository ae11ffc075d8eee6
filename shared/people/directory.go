// Package people says who a name is, and who may do what.
//
// It answers two kinds of question, and they must not be mixed up. Account is
// strict, and is for granting something to a signed-in person. Identify and
// Mentions see through respellings, and are for limiting or barring someone.
package people

import (
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/shared/fold"
)

// Directory lists the names and staff numbers that stand for each person. The
// zero Directory is empty. It is not changed once it is in use.
type Directory struct {
	// bySpelling maps the Spelling of each listed name to its person.
	bySpelling map[string]string
	// byLikeness maps the likeness of each listed name to the people who have it.
	byLikeness map[string][]string
	// byFirstWord has the listed names that are not addresses.
	byFirstWord map[string][]listedName
}

type listedName struct {
	person string
	words  []string
}

// Add lists a name for a person. It fails if the name stands for someone else.
func (d *Directory) Add(person, name string) error {
	if d.bySpelling == nil {
		*d = Directory{map[string]string{}, map[string][]string{}, map[string][]listedName{}}
	}
	person, name = Spelling(person), Spelling(name)
	if other, taken := d.bySpelling[name]; taken && other != person {
		return fmt.Errorf("already stands for %s", other)
	}
	d.bySpelling[name] = person

	addresses, _ := findAddresses(name)
	likeness := fold.MatchKey(name)
	if len(addresses) > 0 {
		likeness = addresses[0]
	} else if words := fold.Words(name); len(words) > 0 {
		d.byFirstWord[words[0]] = append(d.byFirstWord[words[0]], listedName{person, words})
	}
	d.byLikeness[likeness] = addOnce(d.byLikeness[likeness], person)
	return nil
}

// Listed maps each listed name to its person. The caller must not change it.
func (d *Directory) Listed() map[string]string { return d.bySpelling }

// Account returns the person whom a signed-in name stands for.
func (d *Directory) Account(name string) string {
	name = Spelling(name)
	if person, listed := d.bySpelling[name]; listed {
		return person
	}
	return name
}

// Knows reports whether a person whom Identify gave has an address or is listed.
// Any other is only a name as someone wrote it.
func (d *Directory) Knows(person string) bool {
	_, listed := d.bySpelling[person]
	return listed || strings.Contains(person, "@")
}

// Same reports whether two signed-in names are one person's.
func (d *Directory) Same(a, b string) bool {
	return a != "" && b != "" && d.Account(a) == d.Account(b)
}

// Key returns one text for all the spellings of a person whom Identify gave.
// Names that the directory lists as two people have two keys.
func (d *Directory) Key(person string) string {
	if listed, ok := d.bySpelling[person]; ok {
		return listed
	}
	if addresses, _ := findAddresses(person); len(addresses) > 0 {
		return d.personAt(addresses[0])
	}
	return fold.MatchKey(person)
}

// Identity is who a text names.
type Identity struct {
	// Person is empty if the text names nobody, or several people.
	Person string
	// Named has everyone whom the text may name, Person included.
	Named []string
	// Unclear says that Person may be wrong, so a person should look at the text.
	Unclear bool
}

// Identify reads a text that should name one person, as "Martin, Alice" or
// "CORP\alice@example.com" do. An address counts before any name beside it.
func (d *Directory) Identify(text string) Identity {
	addresses, rest := findAddresses(text)
	if person, listed := d.bySpelling[Spelling(text)]; listed && len(addresses) <= 1 {
		return Identity{Person: person, Named: []string{person}}
	}
	if len(addresses) == 0 {
		return d.identifyName(text)
	}
	var addressed []string
	for _, address := range addresses {
		addressed = addOnce(addressed, d.personAt(address))
	}
	named, _ := d.namesAmong(fold.Words(rest))
	if len(addressed) > 1 {
		return Identity{Named: addOnce(addressed, named...), Unclear: true}
	}
	person := addressed[0]
	_, listed := d.bySpelling[person]
	return Identity{Person: person, Named: addOnce(addressed, named...), Unclear: !listed && mixesAlphabets(person)}
}

func (d *Directory) identifyName(text string) Identity {
	if alike := d.byLikeness[fold.MatchKey(text)]; len(alike) == 1 {
		return Identity{Person: alike[0], Named: alike}
	}
	words := fold.Words(text)
	named, explained := d.namesAmong(words)
	switch {
	case len(named) == 1 && explained:
		return Identity{Person: named[0], Named: named}
	case len(named) > 1 && explained:
		return Identity{Named: named, Unclear: true}
	}
	person := fold.Normal(text)
	if person == "" {
		return Identity{Unclear: true}
	}
	// "Alice Martin Leroy" may be the listed Alice Martin, or someone else. A broken
	// address, such as "carol@@example.com", is in doubt too.
	_, domain, _ := strings.Cut(person, "@")
	return Identity{Person: person, Named: addOnce(named, person), Unclear: len(named) > 0 || strings.Contains(domain, ".")}
}

// personAt returns whose an address from findAddresses is.
func (d *Directory) personAt(address string) string {
	for _, form := range []string{address, withoutTag(address)} {
		if person, listed := d.bySpelling[form]; listed {
			return person
		}
		if alike := d.byLikeness[form]; len(alike) == 1 {
			return alike[0]
		}
	}
	return withoutTag(address)
}

// namesAmong returns the people who have a listed name among words, in any
// order. explained is true if no word is left over.
func (d *Directory) namesAmong(words []string) (named []string, explained bool) {
	var found []listedName
	for _, candidate := range d.candidates(words) {
		if containsAll(words, candidate.words) {
			found = append(found, candidate)
		}
	}
	var used []string
	for _, name := range found {
		// Where both "Alice" and "Alice Martin" are listed, the longer is meant.
		outdone := slices.ContainsFunc(found, func(other listedName) bool {
			return len(other.words) > len(name.words) && containsAll(other.words, name.words)
		})
		if !outdone {
			named = addOnce(named, name.person)
			used = append(used, name.words...)
		}
	}
	slices.Sort(named)
	leftOver := slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(used, word) })
	return named, !leftOver
}

// candidates returns the listed names whose first word may be among words.
func (d *Directory) candidates(words []string) []listedName {
	var names []listedName
	for _, word := range words {
		if !mixesAlphabets(word) {
			names = append(names, d.byFirstWord[word]...)
			continue
		}
		for first, listed := range d.byFirstWord {
			if passesFor(word, first) {
				names = append(names, listed...)
			}
		}
	}
	return names
}

// Mentions reports whether text may name the signed-in person. It errs towards yes.
func (d *Directory) Mentions(text, account string) bool {
	account = d.Account(account)
	key := d.Key(account)
	for _, person := range d.Identify(text).Named {
		written := d.Key(person)
		if passesFor(written, key) || strings.HasPrefix(written, key+".") {
			return true
		}
	}
	return strings.Contains(key, "@") && spellsOut(text, key)
}

// spellsOut reports whether text gives an address in a form that is none, such as
// "carol at example dot com" or "ca rol@example.com".
func spellsOut(text, address string) bool {
	if strings.Contains(text, " ") && fold.MatchKey(text) == fold.MatchKey(address) {
		return true
	}
	_, rest := findAddresses(text)
	return containsAll(fold.Words(rest), fold.Words(address))
}

func containsAll(words, wanted []string) bool {
	for _, known := range wanted {
		if !slices.ContainsFunc(words, func(word string) bool { return passesFor(word, known) }) {
			return false
		}
	}
	return true
}

func addOnce(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
