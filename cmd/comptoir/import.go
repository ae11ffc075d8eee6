package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"example.com/comptoir/cmd/comptoir/local"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/importer"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

func (a *app) importCommand() *cobra.Command {
	var options importer.Options
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Submit the expenses in a CSV, XLSX or JSON Lines file",
		Long: "Submits each row of FILE, or of standard input for -, like any other expense.\n" +
			"Importing a file again adds only the rows that are new or corrected.\n\n" +
			"The fields are date, amount, credit, currency, submitter, category, description, merchant and reference.",
		Example: `  comptoir expenses import june.xlsx --dry-run
  comptoir expenses import card.csv --submitter alice@example.com --column category="Cost type" --date-order dmy`,
	}
	flags := addImportFlags(cmd)
	cmd.Flags().StringVar(&options.Submitter, "submitter", "", "the submitter of rows that name none")
	cmd.Flags().StringVar(&options.Category, "category", "", "the category of rows that name none")
	cmd.Flags().StringVar(&options.Currency, "currency", "", "the currency of rows that name none (default the policy's)")
	cmd.Flags().StringVar(&options.DateOrder, "date-order", "", "dmy, mdy or ymd, where the file leaves it open")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := normaliseImportOptions(&options)
		if err != nil {
			return err
		}
		options.By, err = a.sender(cmd)
		if err != nil {
			return err
		}
		options.Reviewer = cmp.Or(options.By, local.DefaultPerson)
		service, err := a.workspace.Deps().Expenses()
		if err != nil {
			return err
		}
		return flags.run(cmd, args[0], func(file io.Reader, common importing.Options) (*imported, error) {
			options.Options = common
			report, err := importer.Import(cmd.Context(), service, file, options)
			if report == nil {
				return nil, err
			}
			return &imported{report: report.Report, asJSON: expenseImportJSON(report), summary: expenseSummary(report)}, err
		})
	}
	return cmd
}

// normaliseImportOptions checks the date order and the currency, and spells them
// as the importer wants them.
func normaliseImportOptions(options *importer.Options) error {
	options.DateOrder = strings.ToLower(options.DateOrder)
	if options.DateOrder != "" && !slices.Contains(table.DateOrders[:], options.DateOrder) {
		return errors.New("--date-order must be dmy, mdy or ymd")
	}
	if options.Currency == "" {
		return nil
	}
	code, known := money.Currency(options.Currency)
	if !known || code == "$" {
		return errors.New("--currency must be an ISO 4217 code such as EUR")
	}
	options.Currency = code
	return nil
}

func expenseImportJSON(r *importer.Report) any {
	return struct {
		Added    int                     `json:"added"`
		Approved int                     `json:"approved"`
		Pending  int                     `json:"pending"`
		Holds    map[expense.Hold]int    `json:"holds"`
		Known    int                     `json:"already_imported"`
		Totals   map[string]money.Amount `json:"totals"`
		reportJSON
	}{r.Added, r.Approved, r.Pending, r.Holds, r.Known, r.Totals, newReportJSON(r.Report)}
}

func expenseSummary(r *importer.Report) []string {
	verb := "Added"
	if r.DryRun {
		verb = "Would add"
	}
	lines := []string{fmt.Sprintf("%s %s: %d approved, %d pending.", verb, counted(r.Added, "expense"), r.Approved, r.Pending)}
	var reasons []string
	for _, hold := range expense.Holds() {
		if count := r.Holds[hold]; count > 0 {
			reasons = append(reasons, fmt.Sprintf("%s (%d)", strings.ToLower(hold.Label()), count))
		}
	}
	if reasons != nil {
		lines = append(lines, "Held for: "+strings.Join(reasons, ", ")+".")
	}
	if r.Known > 0 {
		lines = append(lines, fmt.Sprintf("Already imported: %s.", counted(r.Known, "row")))
	}
	var totals []string
	for _, currency := range slices.Sorted(maps.Keys(r.Totals)) {
		totals = append(totals, r.Totals[currency].String())
	}
	if totals != nil {
		lines = append(lines, "The good rows come to "+strings.Join(totals, " and ")+".")
	}
	return lines
}

// importFlags are those that both imports take.
type importFlags struct {
	importing.Options
	columns []string
	mark    string
	asJSON  *bool
}

func addImportFlags(cmd *cobra.Command) *importFlags {
	f := &importFlags{asJSON: jsonFlag(cmd)}
	cmd.Args = cobra.ExactArgs(1)
	cmd.Flags().StringArrayVar(&f.columns, "column", nil,
		"read a field from a column, by header or number: `FIELD=HEADER` (repeatable)")
	cmd.Flags().StringVar(&f.Sheet, "sheet", "", "the worksheet to read, where several fit")
	cmd.Flags().StringVar(&f.mark, "decimal-mark", "", "point or comma, where the file leaves it open")
	cmd.Flags().BoolVar(&f.DryRun, "dry-run", false, "say what would happen, and store nothing")
	return f
}

// imported is the outcome of an import.
type imported struct {
	report importing.Report
	// asJSON is the whole outcome, for programs. summary starts it, for people.
	asJSON  any
	summary []string
}

// run opens the file, imports it and prints the outcome, also of an import
// that stopped part of the way.
func (f *importFlags) run(cmd *cobra.Command, path string, load func(io.Reader, importing.Options) (*imported, error)) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	input := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	}
	var bar *progressbar.ProgressBar
	if stderrIsTerminal() {
		options.Progress = func(done, total int) {
			if bar == nil {
				bar = progressBar("Importing", total)
			}
			_ = bar.Set(done) // A bar that cannot be drawn is no reason to stop.
		}
	}
	outcome, err := load(input, options)
	if bar != nil {
		_ = bar.Clear()
	}
	if outcome == nil {
		return withFlags(err)
	}
	leftOut := len(outcome.report.LeftOut)
	if err == nil && leftOut > 0 {
		err = rowsLeftOut(leftOut)
	}
	printErr := f.print(cmd, outcome)
	return cmp.Or(printErr, err)
}

func (f *importFlags) print(cmd *cobra.Command, outcome *imported) error {
	for _, problem := range outcome.report.LeftOut {
		cmd.PrintErrf("line %d: %s\n", problem.Line, problemText(problem))
	}
	if *f.asJSON {
		return printJSON(cmd.OutOrStdout(), outcome.asJSON)
	}
	for _, line := range slices.Concat(outcome.summary, reportSummary(outcome.report)) {
		fmt.Fprintln(cmd.OutOrStdout(), oneLine(line))
	}
	return nil
}

var decimalMarks = map[string]rune{"": 0, "point": '.', "dot": '.', ".": '.', "comma": ',', ",": ','}

func (f *importFlags) options() (importing.Options, error) {
	options := f.Options
	mark, known := decimalMarks[strings.ToLower(f.mark)]
	if !known {
		return options, errors.New("--decimal-mark must be point or comma")
	}
	options.DecimalMark = mark
	options.Columns = map[string]string{}
	for _, choice := range f.columns {
		field, header, found := strings.Cut(choice, "=")
		if !found {
			return options, errors.New(`--column must be FIELD=HEADER, such as --column date="Paid on"`)
		}
		options.Columns[strings.ToLower(strings.TrimSpace(field))] = strings.TrimSpace(header)
	}
	return options, nil
}

// rowsLeftOut is the error of an import that took every good row.
type rowsLeftOut int

func (n rowsLeftOut) Error() string { return "left out " + counted(int(n), "row") + ", named above" }

// ExitCode tells this outcome from a failure.
func (rowsLeftOut) ExitCode() int { return 2 }

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
