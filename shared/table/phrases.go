package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// LoadWords returns a function that reads a YAML file of words into a T, once. The
// file is compiled in, so a mistake in it is a panic.
func LoadWords[T any](file []byte) func() *T {
	return sync.OnceValue(func() *T {
		words := new(T)
		decoder := yaml.NewDecoder(bytes.NewReader(file))
		decoder.KnownFields(true)
		if err := decoder.Decode(words); err != nil {
			panic(fmt.Sprint("table: reading a file of words: ", err))
		}
		return words
	})
}

// List is some phrases in order. As text, commas separate them.
type List []string

// UnmarshalText reads a list.
func (l *List) UnmarshalText(text []byte) error {
	for phrase := range strings.SplitSeq(string(text), ",") {
		*l = append(*l, strings.TrimSpace(phrase))
	}
	return nil
}

// Phrases is a set of words and phrases, which are compared by [Key]. One that
// starts with a star is also found inside a word, as "*datum" is in "Buchungsdatum".
type Phrases struct {
	keys    map[string]bool
	starred []string
	// longest is the length of the longest key.
	longest int
}

// UnmarshalText reads a [List].
func (p *Phrases) UnmarshalText(text []byte) error {
	var list List
	if err := list.UnmarshalText(text); err != nil {
		return err
	}
	p.keys = make(map[string]bool, len(list))
	for _, phrase := range list {
		key := Key(phrase)
		if key == "" {
			return fmt.Errorf("the phrase %q has no word", phrase)
		}
		p.keys[key] = true
		p.longest = max(p.longest, len(key))
		if strings.HasPrefix(phrase, "*") {
			p.starred = append(p.starred, key)
		}
	}
	return nil
}

// Has reports whether the whole of text is one of the phrases.
func (p Phrases) Has(text string) bool { return p.HasKey(Key(text)) }

// HasKey is Has for the [Key] of a text.
func (p Phrases) HasKey(key string) bool { return p.keys[key] }

// In reports whether text holds one of the phrases.
func (p Phrases) In(text string) bool { return p.Among(Words(text)) }

// Among is In for a text that [Words] has split.
func (p Phrases) Among(words []string) bool {
	key := strings.Join(words, "")
	if slices.ContainsFunc(p.starred, func(part string) bool { return strings.Contains(key, part) }) {
		return true
	}
	for first := range words {
		length := 0
		for _, word := range words[first:] {
			length += len(word)
			if length > p.longest {
				break
			}
			if p.keys[key[:length]] {
				return true
			}
		}
		key = key[len(words[first]):]
	}
	return false
}
