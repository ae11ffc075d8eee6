package desk

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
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
	o.sumMonths(totals.Months)
	o.ByMonth = monthChart(totals.Months, o.Currency)
	o.ByCategory = categoryChart(totals.Spending, o.Currency)
	o.Automation = automationChart(totals.Months)
	o.Waits = waitChart(totals.Waits[:])
	s.Render(w, r, page.View{Name: "overview", Title: "Overview", Section: "/overview", Data: o})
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

func (o *overviewData) sumMonths(months []report.Month) {
	o.Spent.Currency = o.Currency
	var automatic int64
	for _, m := range months {
		o.Spent.Value += m.SpentIn(o.Currency).Value
		o.Total += m.AutoApproved + m.Held
		o.Decided += m.Approved + m.Rejected
		automatic += m.AutoApproved
	}
	o.Undecided = o.Total - automatic - o.Decided
	o.AutoShare = fmt.Sprintf("%.0f%%", percent(float64(automatic), float64(o.Total)))
}

func monthLabels(m report.Month) (label, short string) {
	return m.Month.Format("January 2006"), m.Month.Format("Jan")
}

func monthChart(months []report.Month, currency string) chart {
	c := chart{Title: "Spending by month", Note: "Approved, in " + currency, Heading: "Month", Measure: currency}
	for _, m := range months {
		label, short := monthLabels(m)
		c.Points = append(c.Points, amountPoint(label, short, m.SpentIn(currency)))
	}
	return c.columns("")
}

func automationChart(months []report.Month) chart {
	c := chart{Title: "Share auto-approved", Note: "Of each month’s expenses", Heading: "Month", Measure: "Auto-approved"}
	for _, m := range months {
		label, short := monthLabels(m)
		total := m.AutoApproved + m.Held
		text := page.Number(m.AutoApproved) + " of " + page.Number(total)
		share := percent(float64(m.AutoApproved), float64(total))
		c.Points = append(c.Points, point{Label: label, Short: short, Text: text, value: share})
	}
	return c.columns("%")
}

func amountPoint(label, short string, amount money.Amount) point {
	value := float64(amount.Value) / float64(money.One)
	return point{Label: label, Short: short, Text: amount.Grouped(), value: value}
}

func categoryChart(all []report.Spending, currency string) chart {
	c := chart{Title: "Spending by category", Note: "Approved, in " + currency, Heading: "Category", Measure: currency}
	all = slices.DeleteFunc(slices.Clone(all), func(s report.Spending) bool { return s.Amount.Currency != currency })
	if len(all) > shownCategories {
		others := all[shownCategories-1:]
		rest := report.Spending{Category: fmt.Sprintf("%d others", len(others)), Amount: money.Amount{Currency: currency}}
		for _, other := range others {
			rest.Amount.Value += other.Amount.Value
		}
		all = append(all[:shownCategories-1], rest)
	}
	for _, spending := range all {
		c.Points = append(c.Points, amountPoint(page.Capital(spending.Category), "", spending.Amount))
	}
	return c.bars()
}

func waitChart(waits []int64) chart {
	c := chart{Title: "Time to decision", Note: "Expenses that people decided", Heading: "Time", Measure: "Decisions"}
	for i, decisions := range waits {
		bound := page.Span(expense.WaitBounds[min(i, len(expense.WaitBounds)-1)])
		label, short := "Within "+bound, bound
		if i == len(expense.WaitBounds) {
			label, short = "Over "+bound, "More"
		}
		c.Points = append(c.Points, point{Label: label, Short: short, Text: page.Number(decisions), value: float64(decisions)})
	}
	return c.columns("")
}
