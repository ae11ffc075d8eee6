// Package importtest is what the benchmarks of both imports share.
package importtest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func asWorkbook(b *testing.B, file string) string {
	book := excelize.NewFile()
	for i, line := range strings.Split(file, "\n") {
		var cells []any
		for text := range strings.SplitSeq(line, ",") {
			if number, err := strconv.ParseFloat(text, 64); err == nil {
				cells = append(cells, number)
			} else {
				cells = append(cells, text)
			}
		}
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &cells); err != nil {
			b.Fatal(err)
		}
	}
	saved, err := book.WriteToBuffer()
	if err != nil {
		b.Fatal(err)
	}
	return saved.String()
}

// Benchmark times imports of a generated CSV file, as it is and as a workbook.
// load imports one into an empty store, and returns the number of records added.
func Benchmark(b *testing.B, generate func(rows int) string, load func(b *testing.B, file string) int) {
	for _, rows := range []int{10_000, 100_000} {
		for _, format := range []string{"csv", "xlsx"} {
			b.Run(fmt.Sprintf("%s/%d", format, rows), func(b *testing.B) {
				file := generate(rows)
				if format == "xlsx" {
					file = asWorkbook(b, file)
				}
				for b.Loop() {
					added := load(b, file)
					if added != rows {
						b.Fatalf("added %d of %d", added, rows)
					}
				}
			})
		}
	}
}
