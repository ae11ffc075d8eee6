package desk

import (
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/importer"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// An import's questions, problems and notes are values. This file words them for the page.

// uploadData has at most one of Questions, Preview and Progress.
type uploadData struct {
	Answers answers
	// Seen is the digest of the file and the answers. It is empty until a file is sent.
	Seen string
	// Columns has a choice for each field.
	Columns   []choiceData
	Questions []choiceData
	Preview   *previewData
	Progress  *progress
}

// Limits are those of a file.
func (*uploadData) Limits() string {
	return fmt.Sprintf("%d MiB and %s rows", uploadLimits.FileBytes>>20, page.Number(int64(uploadLimits.Rows)))
}

// choiceData is a control with its options. One that has none takes text.
type choiceData struct {
	Name, Label, Chosen string
	Options             []option
}

type option struct{ Value, Label string }

// IsLong reports whether there are too many options to show them all at once.
func (c choiceData) IsLong() bool { return len(c.Options) > 5 }

// fieldLabels has those that are not the field's own name.
var fieldLabels = map[string]string{
	importer.FieldAmount:    "Amount or debit",
	importer.FieldDirection: "Debit or credit mark",
	importer.FieldReference: "Transaction id",
}

func fieldLabel(field string) string {
	if label, has := fieldLabels[field]; has {
		return label
	}
	return page.Capital(field)
}

// describe offers every column for every field, and says which the file suggests.
func (d *uploadData) describe(plan *importer.Plan) {
	columns := []option{{noColumn, "None"}}
	labels := map[string]string{}
	for _, choice := range plan.Columns {
		columns = append(columns, option{choice.Answer, columnLabel(choice)})
		labels[choice.Answer] = columnLabel(choice)
	}
	read := map[string]string{}
	for _, source := range plan.Sources {
		read[source.Field] = labels[fmt.Sprint(source.Number)]
	}
	for _, field := range importer.Fields() {
		name := control{table.SettingColumn, field}.Name()
		automatic := option{Label: "None (automatic)"}
		switch {
		case d.Answers.Get(name) != "":
			automatic.Label = "Automatic"
		case read[field] != "":
			automatic.Label = read[field] + " (automatic)"
		}
		options := append([]option{automatic}, columns...)
		d.Columns = append(d.Columns, choiceData{Name: name, Label: fieldLabel(field), Chosen: d.Answers.Get(name), Options: options})
	}
}

func columnLabel(choice table.Choice) string {
	const maxLength = 40
	return choice.Answer + ": " + choice.Meaning.Truncate(maxLength).String()
}

// Settings returns the controls beside the columns.
func (d *uploadData) Settings() []choiceData {
	automatic := option{Label: "Automatic"}
	settings := []choiceData{
		{Name: "default.submitter", Label: "Submitter, where a row has none"},
		{Name: "default.category", Label: "Category, where a row has none"},
		{Name: "default.currency", Label: "Currency, where a row has none"},
		{Name: "spending", Label: "Spending is", Options: []option{automatic, {"negative", "Negative"}, {"positive", "Positive"}}},
		{Name: "money-in", Label: "Word for money coming in"},
		{Name: "date-order", Label: "Dates", Options: []option{automatic, {"dmy", "Day first"}, {"mdy", "Month first"}, {"ymd", "Year first"}}},
		{Name: "decimal-mark", Label: "Decimal mark", Options: []option{automatic, {".", "Point"}, {",", "Comma"}}},
		{Name: "separator", Label: "Separator", Options: []option{
			automatic, {"comma", "Comma"}, {"semicolon", "Semicolon"}, {"tab", "Tab"}, {"bar", "Bar"},
		}},
		{Name: "sheet", Label: "Worksheet"},
	}
	for i, setting := range settings {
		settings[i].Chosen = d.Answers.Get(setting.Name)
	}
	return settings
}

// HasSettings reports whether the person has given any of Settings.
func (d *uploadData) HasSettings() bool {
	return slices.ContainsFunc(d.Settings(), func(setting choiceData) bool { return setting.Chosen != "" })
}

func (d *uploadData) ask(questions table.Questions) {
	for _, q := range questions {
		asked := choiceData{Name: answerPrefix + control{q.Setting, q.Field}.Name(), Label: page.Sentence(q.Message)}
		switch q.Doubt {
		case importer.NoColumnOrDefault:
			asked.Name = answerPrefix + control{table.SettingDefault, q.Field}.Name()
			asked.Label = fmt.Sprintf("The file names no %s. Give one for every row, or choose its column below.", q.Field)
			q.Choices = nil
		case table.NoColumn, importer.NoDescription:
			asked.Label = fmt.Sprintf("Which column has the %s?", q.Field)
		case importer.UnclearCurrency:
			asked.Label += " Which are they in? Any other can be typed under “Other settings”."
		}
		for _, choice := range q.Choices {
			asked.Options = append(asked.Options, optionFor(q, choice))
		}
		d.Questions = append(d.Questions, asked)
	}
}

var answerLabels = map[string]string{
	"dmy": "Day first", "mdy": "Month first", "ymd": "Year first", ".": "A point marks decimals", ",": "A comma marks decimals",
	"negative": "Negative amounts are spending", "positive": "Positive amounts are spending",
}

func optionFor(q table.Question, choice table.Choice) option {
	switch {
	case q.Setting == table.SettingColumn && choice.Answer == "":
		return option{noColumn, "No: do not read it"}
	case q.Setting == table.SettingColumn:
		return option{choice.Answer, "Column " + columnLabel(choice)}
	case q.Setting == importer.SettingMoneyIn && choice.Answer == importer.NoMoneyIn:
		return option{choice.Answer, "Neither: every row is spending"}
	case q.Setting == importer.SettingMoneyIn || q.Setting == table.SettingSheet || q.Setting == table.SettingDefault:
		return option{choice.Answer, choice.Meaning.String()}
	case choice.Meaning.Empty():
		return option{choice.Answer, answerLabels[choice.Answer]}
	}
	return option{choice.Answer, answerLabels[choice.Answer] + ": " + choice.Meaning.String()}
}

// previewData is a dry run. Its Totals are of the whole file, even if the run was cut short.
type previewData struct {
	*importer.Report
	Totals   map[string]money.Amount
	Rows     []previewRow
	Problems []string
}

type previewRow struct {
	Line int
	New  bool
	*expense.Record
}

// Remarks says what was assumed or skipped.
func (p *previewData) Remarks() []string {
	var remarks []string
	for _, note := range p.Notes {
		remarks = append(remarks, noteText(note))
	}
	if len(p.Subtotals) > 0 {
		remarks = append(remarks, fmt.Sprintf("Skipped as subtotals: %s.", importing.Lines(p.Subtotals)))
	}
	if len(p.Headings) > 0 {
		remarks = append(remarks, fmt.Sprintf("Skipped as headings: %s.", importing.Lines(p.Headings)))
	}
	return remarks
}

func noteText(note importing.Note) string {
	switch note.Kind {
	case importer.NoteGivenCurrency, importer.NotePolicyCurrency:
		return fmt.Sprintf("Rows that name no currency (%d) are in %s.", note.Count, note.Currency)
	case importer.NoteForeignHeld:
		return fmt.Sprintf("An expense that is not in %s is held whatever its size.", note.Currency)
	case importer.NoteNoReference:
		return fmt.Sprintf("Column %d does not seem to hold transaction ids, and was not read.", note.Columns[0].Number)
	case importer.NoteNegativeSpending:
		return "Negative amounts were read as spending."
	}
	return fmt.Sprintf("Skipped as %s: %s.", note.Kind, importing.Lines(note.Lines))
}

// maxProblems bounds the bad rows that a page names.
const maxProblems = 100

func problemTexts(problems []importing.Problem) []string {
	var texts []string
	for _, problem := range problems[:min(len(problems), maxProblems)] {
		var reasons []string
		for _, reason := range problem.Reasons {
			reasons = append(reasons, reason.Message)
		}
		texts = append(texts, fmt.Sprintf("Line %d: %s.", problem.Line, strings.Join(reasons, "; ")))
	}
	return texts
}

// IsCutShort reports whether more rows may have been left out than Problems names.
func (p *progress) IsCutShort() bool { return len(p.Problems) == maxProblems }
