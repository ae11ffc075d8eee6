package importing

import (
	"fmt"
	"slices"

	"example.com/comptoir/shared/table"
)

// Hint describes the unknown headers that may hold a field: those with one of
// Words and none of Except.
type Hint struct {
	Field         string
	Words, Except []string
}

// AskAboutUnread asks about a header that fits a hint, if its field has no column.
// A default for that field would be a guess.
func AskAboutUnread(t *table.Table, options Options, hint Hint) table.Questions {
	if options.Chose(hint.Field) || t.Column(hint.Field) != nil {
		return nil
	}
	for _, column := range t.Columns() {
		if !Mentions(column.Header, hint.Words) || Mentions(column.Header, hint.Except) {
			continue
		}
		noColumn := table.Choice{}
		return table.Questions{{
			Doubt:   table.UnreadColumn,
			Setting: table.SettingColumn,
			Field:   hint.Field,
			Choices: append(table.ColumnChoices(column), noColumn),
			Message: fmt.Sprintf("column %s may be the %s", column, hint.Field),
		}}
	}
	return nil
}

// Mentions reports whether a header has one of some words, which are in lower
// case and without accents.
func Mentions(header string, words []string) bool {
	return slices.ContainsFunc(table.Words(header), func(word string) bool { return slices.Contains(words, word) })
}

// AskForColumn asks which column holds a field. name is what the message calls it.
func AskForColumn(t *table.Table, doubt table.Doubt, field, name string) table.Question {
	return table.Question{
		Doubt:   doubt,
		Setting: table.SettingColumn,
		Field:   field,
		Choices: table.ColumnChoices(t.Columns()...),
		Message: "found no column for " + name,
	}
}
