package importing

import (
	"fmt"

	"example.com/comptoir/shared/table"
)

// AskAboutUnread asks whether one of some columns holds a field. A default for that
// field would be a guess.
func AskAboutUnread(field string, columns ...*table.Column) table.Question {
	noColumn := table.Choice{}
	return table.Question{
		Doubt:   table.UnreadColumn,
		Setting: table.SettingColumn,
		Field:   field,
		Choices: append(table.ColumnChoices(columns...), noColumn),
		Message: fmt.Sprintf("column %s may be the %s", table.Join(columns, "or"), field),
	}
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
