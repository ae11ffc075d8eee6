package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/screen"
)

// Setting names what the caller can set to answer a question.
type Setting string

// The settings.
const (
	SettingColumn      Setting = "column"       // a field's entry in Options.Columns
	SettingSheet       Setting = "sheet"        // Options.Sheet
	SettingSeparator   Setting = "separator"    // Options.Separator
	SettingDecimalMark Setting = "decimal mark" // "." or ","
	SettingDateOrder   Setting = "date order"   // one of DateOrders
	SettingDefault     Setting = "default"      // a field's value in the rows that have none
)

// Doubt is a kind of question. A package that reads a table may add its own.
type Doubt string

// The doubts about any table.
const (
	NoColumn        Doubt = "no column"        // no column is known as the field's
	TwoColumns      Doubt = "two columns"      // several columns fit the field equally well
	UnreadColumn    Doubt = "unread column"    // a column that is not read may hold the field
	NoSheet         Doubt = "no sheet"         // no sheet is visible, or none has the name given
	SeveralSheets   Doubt = "several sheets"   // more than one sheet has the columns
	AmbiguousNumber Doubt = "ambiguous number" // 1,250
	AmbiguousDate   Doubt = "ambiguous date"   // 01/02/2026
	MixedDates      Doubt = "mixed dates"      // both 13/02/2026 and 02/13/2026
)

// Question is something that a file leaves open, and that a setting settles.
type Question struct {
	Doubt   Doubt
	Setting Setting
	// Field is empty in a question about the sheet.
	Field string
	// Line and Value give the cell that raised the question, if one did.
	Line  int
	Value screen.Text
	// Choices are the answers that the file suggests. There may be none.
	Choices []Choice
	// Message states the doubt in English. How to answer is the caller's to say.
	Message string
}

// Choice is one answer to a question.
type Choice struct {
	// Answer is the value to give the setting. For a column it is its number, or
	// empty to read the field from none. For a sheet it is its name, unscreened.
	Answer string
	// Meaning is what the answer picks: a header, a sheet, or how Value would be read.
	Meaning screen.Text
}

// Questions is the error of a file that cannot be read without answers.
type Questions []Question

// Error gives each message once, a line each.
func (q Questions) Error() string {
	messages := make([]string, len(q))
	for i, question := range q {
		messages[i] = question.Message
	}
	return strings.Join(slices.Compact(messages), "\n")
}

// ColumnChoices returns a choice for each column. One with no header is shown by its first value.
func ColumnChoices(columns ...*Column) []Choice {
	choices := make([]Choice, len(columns))
	for i, column := range columns {
		choices[i] = Choice{Answer: strconv.Itoa(column.Index + 1), Meaning: screen.Redact(column.Header)}
		if column.Header == "" && column.Filled > 0 {
			choices[i].Meaning = screen.Redact(column.Values[0])
		}
	}
	return choices
}

// cellQuestion starts a question about one cell. problem follows the line's number.
func cellQuestion(doubt Doubt, setting Setting, row Row, column *Column, problem string) Question {
	return Question{
		Doubt:   doubt,
		Setting: setting,
		Field:   column.Field,
		Line:    row.Line,
		Value:   screen.Redact(row.Cell(column).Text),
		Message: fmt.Sprintf("line %d: %s", row.Line, problem),
	}
}

// UnknownFieldError says that Options.Columns names a field that is not wanted.
type UnknownFieldError struct {
	Field string
	Known []string
}

func (e *UnknownFieldError) Error() string {
	return fmt.Sprintf("there is no field %q; the fields are %s", e.Field, strings.Join(e.Known, ", "))
}
