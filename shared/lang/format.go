package lang

import (
	"regexp"
	"strconv"
	"sync"
)

// format is a message cut at its verbs. It has one more literal than verbs.
type format struct {
	literals []string
	verbs    []verb
}

// verb is a place for an argument, such as %s or %[2]d. Arguments count from 0.
type verb struct {
	letter   byte
	argument int
}

var verbPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(?:\[([1-9])\])?([sdqvw])`)
})

func parseFormat(text string) format {
	var f format
	end, argument := 0, 0
	for _, at := range verbPattern().FindAllStringSubmatchIndex(text, -1) {
		if at[2] >= 0 {
			position, _ := strconv.Atoi(text[at[2]:at[3]]) // It is one digit.
			argument = position - 1
		}
		f.literals = append(f.literals, text[end:at[0]])
		f.verbs = append(f.verbs, verb{text[at[4]], argument})
		end = at[1]
		argument++
	}
	f.literals = append(f.literals, text[end:])
	return f
}

// fixedLength is how much of the format is not verbs.
func (f format) fixedLength() int {
	length := 0
	for _, literal := range f.literals {
		length += len(literal)
	}
	return length
}

// arguments says what each argument is: 'd' a number, 'q' a quotation, 's' any text.
func (f format) arguments() map[int]byte {
	kinds := map[int]byte{}
	for _, v := range f.verbs {
		kinds[v.argument] = 's'
		if v.letter == 'd' || v.letter == 'q' {
			kinds[v.argument] = v.letter
		}
	}
	return kinds
}

// fill writes the format, with what value gives for each verb.
func (f format) fill(value func(verb) string) string {
	text := f.literals[0]
	for i, v := range f.verbs {
		text += value(v) + f.literals[i+1]
	}
	return text
}
