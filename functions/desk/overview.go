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
	"example.com/comptoir/shared/identity"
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

func (s site) overview(w http.ResponseWriter, r *http.Request) (err error) {
	var last time.Time
	if until := r.URL.Query().Get("until"); until != "" {
		if last, err = time.Parse(monthLayout, until); err != nil {
			return fault.New(fault.Invalid, "until must be a month such as 2026-06")
		}
	}
	totals, err := report.For(s.service, identity.Caller(r.Context())).Overview(r.Context(), last)
	if err != nil {
		return err
	}
	home := s.service.Policy.Currency
	o := overviewData{
		First: totals.Months[0].Month, Last: totals.Months[len(totals.Months)-1].Month,
		Currency: home, Currencies: []string{home}, MeanWait: totals.MeanWait,
	}
	for _, spending := range totals.Spending {
		if !slices.Contains(o.Currencies, spending.Amount.Currency) {
			o.Currencies = append(o.Currencies, spending.Amount.Currency)
		}
	}
	if chosen := r.URL.Query().Get("currency"); slices.Contains(o.Currencies, chosen) {
		o.Currency = chosen
	}
	o.addMonths(totals.Months)
	o.ByCategory, o.Waits = categoryChart(totals.Spending, o.Currency), waitChart(totals.Waits[:])
	s.Render(w, r, page.View{Name: "overview", Title: "Overview", Section: "/overview", Data: o})
	return nil
}

func (o *overviewData) addMonths(months []report.Month) {
	spending := chart{Title: "Spending by month", Note: "Approved, in " + o.Currency, Heading: "Month", Measure: o.Currency}
	automation := chart{Title: "Share auto-approved", Note: "Of each month’s expenses", Heading: "Month", Measure: "Auto-approved"}
	var automatic int64
	for _, m := range months {
		label, short, total := m.Month.Format("January 2006"), m.Month.Format("Jan"), m.AutoApproved+m.Held
		spending.Points = append(spending.Points, amountPoint(label, short, m.SpentIn(o.Currency)))
		automation.Points = append(automation.Points, point{
			Label: label, Short: short, value: percent(float64(m.AutoApproved), float64(total)),
			Text: page.Number(m.AutoApproved) + " of " + page.Number(total),
		})
		automatic, o.Total, o.Spent = automatic+m.AutoApproved, o.Total+total, money.Amount{Value: o.Spent.Value + m.SpentIn(o.Currency).Value, Currency: o.Currency}
		o.Decided += m.Approved + m.Rejected
	}
	o.Undecided = o.Total - automatic - o.Decided
	o.AutoShare = fmt.Sprintf("%.0f%%", percent(float64(automatic), float64(o.Total)))
	o.ByMonth, o.Automation = spending.columns(""), automation.columns("%")
}

func amountPoint(label, short string, amount money.Amount) point {
	return point{Label: label, Short: short, Text: amount.Grouped(), value: float64(amount.Value) / float64(money.One)}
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
