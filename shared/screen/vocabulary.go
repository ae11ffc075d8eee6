package screen

import (
	"embed"
	"iter"
	"math/bits"
	"strings"
	"sync"
)

//go:embed vocabulary/*.txt
var dataFiles embed.FS

// dataLines yields each line of a data file with the [section] that it is in.
// The files are compiled in, so a fault in one is a panic that any test shows.
func dataLines(name string) iter.Seq2[string, string] {
	return func(yield func(section, line string) bool) {
		data, err := dataFiles.ReadFile("vocabulary/" + name)
		if err != nil {
			panic(err)
		}
		section := ""
		for line := range strings.Lines(string(data)) {
			switch line = strings.TrimSpace(line); {
			case line == "" || line[0] == '#':
			case line[0] == '[' && line[len(line)-1] == ']':
				section = line[1 : len(line)-1]
			case !yield(section, line):
				return
			}
		}
	}
}

// classSet is a set of word classes, each a section of the vocabulary files.
// It is a struct because the compiler keeps one of up to four fields in registers,
// and an array not.
type classSet struct{ w0, w1, w2, w3 uint64 }

func (a classSet) union(b classSet) classSet {
	return classSet{a.w0 | b.w0, a.w1 | b.w1, a.w2 | b.w2, a.w3 | b.w3}
}

func (a classSet) meets(b classSet) bool {
	return a.w0&b.w0|a.w1&b.w1|a.w2&b.w2|a.w3&b.w3 != 0
}

// others returns every class that is not in the set.
func (a classSet) others() classSet { return classSet{^a.w0, ^a.w1, ^a.w2, ^a.w3} }

const maxClasses = 4 * 64

// all yields the number of each class in the set.
func (a classSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for n, rest := range [...]uint64{a.w0, a.w1, a.w2, a.w3} {
			for ; rest != 0; rest &= rest - 1 {
				if !yield(n*64 + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}

// key is the FNV-1a hash of a lower-case word, or a chain of them for a phrase.
// Keys stand in for strings, so a look-up copies nothing.
type key uint64

const emptyKey key = 14695981039346656037

func (k key) add(c byte) key    { return (k ^ key(c)) * 1099511628211 }
func (k key) then(word key) key { return (k<<23 | k>>41).add(' ') + word }

func (k key) addText(s string) key {
	for i := range len(s) {
		k = k.add(lower(s[i]))
	}
	return k
}

// term indexes vocabulary.entries. Zero is any unknown word.
type term uint16

type entry struct {
	key       key
	classes   classSet
	continues bool // a longer phrase starts this way
	keyword   bool // worth recognising when misspelt or split
	languages languageSet
}

// languageSet has a bit for each of languageFiles that holds a word. A word that
// is only in labels.txt has none.
type languageSet uint8

var languageFiles = []string{"en.txt", "fr.txt", "es.txt", "de.txt", "zh.txt", "other.txt"}

// vocabulary is everything in the data files. It is never changed once loaded.
type vocabulary struct {
	classes   map[string]classSet
	slots     [1 << slotBits]term
	entries   []entry
	spellings map[key]term // keywords by their stretchedKey and shuffledKey
	shapes    ruleSet
	themes    themeTable
	labels    labelClasses
	clues     clueClasses

	lead, plain classSet
	anyText     classSet // counts as present in every text

	goods, pointed, system classSet // see readGoodsAsThings
}

var loadedVocabulary = sync.OnceValue(loadVocabulary)

func loadVocabulary() *vocabulary {
	const expectedTerms = 14000
	v := &vocabulary{
		classes:   make(map[string]classSet, maxClasses),
		entries:   make([]entry, 1, expectedTerms),
		spellings: make(map[key]term, 2048),
	}
	v.learnFile("labels.txt", 0)
	for n, file := range languageFiles {
		v.learnFile(file, 1<<n)
	}
	v.lead, v.plain = v.class("lead|polite|henceforth"), v.class("plain")
	v.goods, v.pointed, v.system = v.class("goods"), v.class(pointedClasses), v.class("system")
	v.anyText = v.declare("")
	v.labels = newLabelClasses(v)
	v.clues = newClueClasses(v)
	v.shapes = parseRules(v)
	v.themes.load(v)
	return v
}

func (v *vocabulary) learnFile(file string, language languageSet) {
	var items folded
	for section, line := range dataLines(file) {
		name, keyword := strings.CutSuffix(section, "!")
		class := v.declare(name)
		items.fold(line)
		for item := range strings.SplitSeq(items.text, ",") {
			base, endings, inflected := strings.Cut(item, "/")
			v.learn(base, class, language, keyword)
			if inflected {
				for ending := range strings.SplitSeq(endings, "/") {
					v.learn(base+ending, class, language, keyword)
				}
			}
		}
	}
}

func (v *vocabulary) declare(name string) classSet {
	class, known := v.classes[name]
	if !known {
		n := len(v.classes)
		var words [maxClasses / 64]uint64
		words[n/64] = 1 << (n % 64)
		class = classSet{words[0], words[1], words[2], words[3]}
		v.classes[name] = class
	}
	return class
}

// class returns the union of the classes named in "a|b".
func (v *vocabulary) class(names string) (set classSet) {
	for name := range strings.SplitSeq(names, "|") {
		class, known := v.classes[name]
		if !known {
			panic("screen: no word class " + name)
		}
		set = set.union(class)
	}
	return set
}

// slotBits sizes the table of terms, which must stay well under half full. Keys
// are hashes already, so probing it is several times faster than a map.
const slotBits = 15

// slot returns where the term with key k is, or would go.
func (v *vocabulary) slot(k key) *term {
	for i := k * 0x9E3779B97F4A7C15 >> (64 - slotBits); ; i++ {
		if t := &v.slots[i%(1<<slotBits)]; *t == 0 || v.entries[*t].key == k {
			return t
		}
	}
}

func (v *vocabulary) find(k key) term { return *v.slot(k) }

func (v *vocabulary) intern(k key) term {
	t := v.slot(k)
	if *t == 0 {
		*t = term(len(v.entries))
		v.entries = append(v.entries, entry{key: k})
	}
	return *t
}

// learn cuts a folded word or phrase the way that texts are cut and gives it a class.
func (v *vocabulary) learn(phrase string, class classSet, language languageSet, keyword bool) {
	var t term
	for start, end := nextWord(phrase, 0, false); start < end; start, end = nextWord(phrase, end, false) {
		word := phrase[start:end]
		k := emptyKey.addText(word)
		alone := v.intern(k)
		v.entries[alone].languages |= language
		if t != 0 {
			v.entries[t].continues = true
			t = v.intern(v.entries[t].key.then(k))
			continue
		}
		t = alone
		if keyword && end == len(phrase) && len(word) >= shortestKeyword {
			v.entries[t].keyword = true
			v.spellings[stretchedKey(word)] = t
			v.spellings[shuffledKey(word)] = t
		}
	}
	if t == 0 {
		panic("screen: empty vocabulary item")
	}
	v.entries[t].classes = v.entries[t].classes.union(class)
}
