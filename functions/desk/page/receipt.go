package page

import (
	"net/url"
	"strings"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/money"
)

// ReceiptPath returns where a receipt's file is served.
func ReceiptPath(id, receipt string) string {
	return "/api/expenses/" + url.PathEscape(id) + "/receipts/" + url.PathEscape(receipt)
}

// isPicture reports whether every browser can show a receipt as an image.
func isPicture(receipt expense.ReceiptRecord) bool {
	return receipt.ContentType == "image/jpeg" || receipt.ContentType == "image/png" || receipt.ContentType == "image/webp"
}

// fileKind gives a receipt's type and size: "PDF, 120 kB".
func (w writer) fileKind(receipt expense.ReceiptRecord) string {
	_, kind, _ := strings.Cut(receipt.ContentType, "/")
	kilobytes := int64(receipt.Size+999) / 1000
	return w.Text("%s, %s kB", strings.ToUpper(kind), w.Number(kilobytes))
}

// reading words the figures and the date that the model read. claimed is the claim's currency.
func (w writer) reading(read *expense.ReadingRecord, claimed string) string {
	currency := money.InCurrency(read.Currency, claimed)
	write := func(value money.Number) string {
		amount := money.Amount{Value: value, Currency: currency}
		if read.Currency == "" {
			return w.Figure(amount)
		}
		return w.Amount(amount)
	}
	parts := []string{write(read.Total)}
	if read.Tax != 0 {
		parts = append(parts, w.Text("tax %s", write(read.Tax)))
	}
	if read.Date != "" {
		parts = append(parts, w.day(read.Date))
	}
	return strings.Join(parts, " · ")
}
