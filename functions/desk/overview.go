package desk

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/lang"
	"example.com/comptoir/shared/money"
)

const (
	monthLayout     = "2006-01"
	shownCategories = 8
)

type overviewData struct {
	First, Last time.Time
	// Amounts are never converted, so the page shows one of Currencies at a time.
	Currency   string
	Currencies []string

	Spent                     money.Amount
	Total, Decided, Undecided int64
	AutoShare                 string
	MeanWait                  time.Duration

	ByMonth, ByCategory, Automation, Waits chart
}

// Link returns the path of the overview in a currency, some years away.
func (o overviewData) Link(currency string, years int) string {
	return link("/overview", "currency", currency, "until", o.Last.AddDate(years, 0, 0).Format(monthLayout))
}

func (s site) overview(w http.ResponseWriter, r *http.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	last, err := parseMonth(query.Get("until"))
	if err != nil {
		return err
	}
	totals, err := s.reports(ctx).Overview(ctx, last)
	if err != nil {
		return err
	}
	home := s.service.Policy.Currency
	o := overviewData{
		First:      totals.Months[0].Month,
		Last:       totals.Months[len(totals.Months)-1].Month,
		Currency:   home,
		Currencies: currenciesOf(totals.Spending, home),
		MeanWait:   totals.MeanWait,
	}
	if slices.Contains(o.Currencies, query.Get("currency")) {
		o.Currency = query.Get("currency")
	}
	p := page.Printer(ctx)
	o.sumMonths(p, totals.Months)
	o.ByMonth = monthChart(p, totals.Months, o.Currency)
	o.ByCategory = categoryChart(p, totals.Spending, o.Currency)
	o.Automation = automationChart(p, totals.Months)
	o.Waits = waitChart(p, totals.Waits[:])
	s.Render(w, r, page.View{Name: "overview", Title: p.Text("Overview"), Section: "/overview", Data: o})
	return nil
}

// parseMonth returns the zero time for an empty text.
func parseMonth(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	month, err := time.Parse(monthLayout, text)
	if err != nil {
		return time.Time{}, fault.New(fault.Invalid, "until must be a month such as 2026-06")
	}
	return month, nil
}

// currenciesOf returns the home currency, then every other in which something was spent.
func currenciesOf(all []report.Spending, home string) []string {
	currencies := []string{home}
	for _, spending := range all {
		if !slices.Contains(currencies, spending.Amount.Currency) {
			currencies = append(currencies, spending.Amount.Currency)
		}
	}
	return currencies
}

func (o *overviewData) sumMonths(p lang.Printer, months []report.Month) {
	o.Spent.Currency = o.Currency
	var automatic, returned int64
	for _, m := range months {
		o.Spent.Value += m.SpentIn(o.Currency).Value
		o.Total += m.AutoApproved + m.Held
		o.Decided += m.Approved + m.Rejected
		automatic += m.AutoApproved
		returned += m.Returned
	}
	o.Undecided = o.Total - automatic - o.Decided - returned
	o.AutoShare = fmt.Sprintf("%.0f", percent(float64(automatic), float64(o.Total))) + p.PercentSign()
}

func monthLabels(p lang.Printer, m report.Month) (label, short string) {
	return page.Capital(p.Month(m.Month)), strings.TrimSuffix(p.ShortMonth(m.Month), ".")
}

func monthChart(p lang.Printer, months []report.Month, currency string) chart {
	c := chart{
		Title:   p.Text("Spending by month"),
		Note:    p.Text("Approved, in %s", currency),
		Heading: p.Text("Month"),
		Measure: currency,
	}
	for _, m := range months {
		label, short := monthLabels(p, m)
		c.Points = append(c.Points, amountPoint(p, label, short, m.SpentIn(currency)))
	}
	return c.columns(p, "")
}

func automationChart(p lang.Printer, months []report.Month) chart {
	c := chart{
		Title:   p.Text("Share auto-approved"),
		Note:    p.Text("Of each month’s expenses"),
		Heading: p.Text("Month"),
		Measure: p.Text("Auto-approved"),
	}
	for _, m := range months {
		label, short := monthLabels(p, m)
		total := m.AutoApproved + m.Held
		text := p.Text("%s of %s", p.Number(m.AutoApproved), p.Number(total))
		share := percent(float64(m.AutoApproved), float64(total))
		c.Points = append(c.Points, point{Label: label, Short: short, Text: text, value: share})
	}
	return c.columns(p, p.PercentSign())
}

func amountPoint(p lang.Printer, label, short string, amount money.Amount) point {
	value := float64(amount.Value) / float64(money.One)
	return point{Label: label, Short: short, Text: p.Figure(amount), value: value}
}

func categoryChart(p lang.Printer, all []report.Spending, currency string) chart {
	c := chart{
		Title:   p.Text("Spending by category"),
		Note:    p.Text("Approved, in %s", currency),
		Heading: p.Text("Category"),
		Measure: currency,
	}
	all = slices.DeleteFunc(slices.Clone(all), func(s report.Spending) bool { return s.Amount.Currency != currency })
	if len(all) > shownCategories {
		others := all[shownCategories-1:]
		rest := report.Spending{Category: p.Text("%d others", len(others)), Amount: money.Amount{Currency: currency}}
		for _, other := range others {
			rest.Amount.Value += other.Amount.Value
		}
		all = append(all[:shownCategories-1], rest)
	}
	for _, spending := range all {
		c.Points = append(c.Points, amountPoint(p, page.Capital(spending.Category), "", spending.Amount))
	}
	return c.bars()
}

func waitChart(p lang.Printer, waits []int64) chart {
	c := chart{
		Title:   p.Text("Time to decision"),
		Note:    p.Text("Expenses that people decided"),
		Heading: p.Text("Time"),
		Measure: p.Text("Decisions"),
	}
	for i, decisions := range waits {
		bound := page.Span(p, expense.WaitBounds[min(i, len(expense.WaitBounds)-1)])
		label, short := p.Text("Within %s", bound), bound
		if i == len(expense.WaitBounds) {
			label, short = p.Text("Over %s", bound), p.Text("More")
		}
		c.Points = append(c.Points, point{Label: label, Short: short, Text: p.Number(decisions), value: float64(decisions)})
	}
	return c.columns(p, "")
}
