package table_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/shopspring/decimal"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

var options = table.Options{Fields: []table.Field{
	{Name: "item", Headers: []string{"item", "désignation"}, Required: true},
	{Name: "price", Headers: []string{"prix ht", "price|cost"}, Required: true},
	{Name: "date", Headers: []string{"date"}},
}}

func read(t testing.TB, file string) *table.Table {
	t.Helper()
	got, err := table.Read(strings.NewReader(file), options)
	if err != nil {
		t.Fatalf("reading %.300q: %v", file, err)
	}
	return got
}

// refusal returns the error of reading a file, or else the questions about its columns.
func refusal(file string) error {
	got, err := table.Read(strings.NewReader(file), options)
	if err != nil {
		return err
	}
	return got.AskAboutColumns()
}

// outline gives each row as "line:item:price", or "line:bad".
func outline(got *table.Table) (rows []string) {
	for _, row := range got.Rows {
		text := row.Cell(got.Column("item")).Code() + ":" + row.Cell(got.Column("price")).Text
		if row.Err != nil {
			text = "bad"
		}
		rows = append(rows, fmt.Sprint(row.Line, ":", text))
	}
	return rows
}

func encode(t testing.TB, as encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := as.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, test := range map[string]struct{ file, want string }{
		"semicolons with commas":  {"Désignation;Prix H.T. (€)\nVis, écrou, etc.;1,5\n", "2:Vis, écrou, etc.:1,5"},
		"commas padded with tabs": {"item,\tprice,\tdate\nA,\t1,\t2026-06-01\n", "2:A:1"},
		"bars, old Mac lines":     {"item|price\rA|1\rB|2", "2:A:1 3:B:2"},
		"empty cell after a tab":  {"item\tdate\tprice\nA\t\t1\n", "2:A:1"},
		"title and sep line":      {"sep=;\nPrice;list, June\n\nitem;price\nA;1\n", "5:A:1"},
		"Windows-1252":            {encode(t, charmap.Windows1252, "Désignation;Price\nŒuf;2 €\n"), "2:Œuf:2 €"},
		"UTF-16":                  {encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "item\tprice\r\nÉ\t1\r\n"), "2:É:1"},
		"late accent":             {"item,price" + strings.Repeat(" ", 5000) + "\né,1\n", "2:é:1"},
		"joined files":            {"\ufeffitem,price\nA,1\n\ufeffITEM,price\nB,2\n", "2:A:1 4:B:2"},
		"decomposed accent":       {"item,price\ne\u0301\u00a0x,1\n", "2:é x:1"},
		"line break in a cell":    {"item,price\r\n\"A\r\nB\",1\r\n\r\nC,2\r\n", "2:A\nB:1 5:C:2"},
		"padded quotes":           {"item,price\n\"A\" ,\"1\" \nB,2\n", "2:A:1 3:B:2"},
		"inch marks":              {"item,price\n2\" pipe,1\n3\" pipe,2\n", "2:2\" pipe:1 3:3\" pipe:2"},
		"unclosed quote":          {"item,price\n\"A,1\nB,2\n\"C\",3\n\"D", "2:bad 3:B:2 4:C:3 5:bad"},
		"unquoted decimal comma":  {"item,price\nA,1,50\nB,2\n", "2:bad 3:B:2"},
		"shift into an empty":     {"item,price,note\nA,1,50,\nB,2,\nC,3,x\n", "2:bad 3:B:2 4:C:3"},
		"separator ends rows":     {"item,price\nA,1,\nB,2,\n", "2:A:1 3:B:2"},
		"guarded cells":           {"item,price\n=\"007\",'-1\n\"a;'=b\",2\n'tis,3\n", "2:007:-1 3:a;=b:2 4:'tis:3"},
		"JSON Lines": {`{"item":"A","price":1.250}` + "\n\n" + `{"data":{"Price":"2","item":"B","x":[{}]}}`,
			"1:A:1.250 3:B:2"},
		"broken JSON lines": {"// note\n" + `{"item":"A","price":1}` + "\n{\"item\":\n" +
			`{"item":"B","price":1,"Price":2}` + "\n{} {}", "1:bad 2:A:1 3:bad 4:bad 5:bad"},
		"JSON list": {"[\n {\"item\": \"A\",\n  \"price\": 1},\n {\"item\": \"B\", \"price\": null}\n]\n", "2:A:1 4:B:"},
	} {
		if got := strings.Join(outline(read(t, test.file)), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for file, want := range map[string]string{
		" \n":                           "empty",
		"thing;Preis\nA;1\n":            `no column for item, price among "thing", "Preis"`,
		"item,price,cost\nA,1,2\n":      `columns 2 ("price") and 3 ("cost") could each be the price`,
		"item,price\nA,1\nprice,item\n": "line 3 starts a second table",
		"item,price\nA\x00,1\n":         "line 2 holds a NUL",
		"\xd0\xcf\x11\xe0":              "old .xls",
		"PK\x03\x04":                    "damaged",
		"<html><table>":                 "HTML",
		`[{"item":"A","price":1},`:      "cut short",
		"SSN 123-45-6789,\x1b[2J\n":     "[REDACTED SSN]",
	} {
		if err := refusal(file); !strings.Contains(err.Error(), want) || strings.ContainsAny(err.Error(), "\x1b") {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestColumnsByNumberNeedNoHeader(t *testing.T) {
	numbered := options
	numbered.Columns = map[string]string{"item": "2", "price": "1"}
	for file, want := range map[string]string{
		"1,A\n2,Date\n":              "1:A:1 2:Date:2",
		"-1,Price\n-2,Item\n":        "1:Price:-1 2:Item:-2",
		"Preis,Ding\n1,A\n":          "2:A:1",
		"Liste\nPreis;Ding\n1,5;A\n": "3:A:1,5",
		"1,5;A, B\n2,5;C, D\n":       "1:A, B:1,5 2:C, D:2,5",
		"1,5\tA\n2,5\tB\n":           "1:A:1,5 2:B:2,5",
		"1,A\n2,5,B\n3,C\n":          "1:A:1 2:bad 3:C:3",
	} {
		got, err := table.Read(strings.NewReader(file), numbered)
		if err != nil || strings.Join(outline(got), " ") != want {
			t.Errorf("%q: got %+v, %v; want %s", file, got, err, want)
		}
	}
}

// asked gives the first question's message and choices.
func asked(questions table.Questions) string {
	return fmt.Sprint(questions[0].Message, " ", questions[0].Choices)
}

func TestAQuestionSaysWhatToSetAndWhere(t *testing.T) {
	got := read(t, "item;price;date\nA;1,250;01/02/2026\n")
	_, aboutMark := got.Numbers(0, got.Column("price"))
	_, aboutOrder := got.Dates("", got.Column("date"))
	missing := refusal("thing;Preis\nA;1\n")
	tie := refusal("item,price,cost\nA,1,2\n")
	var described []string
	for _, err := range []error{aboutMark, aboutOrder, missing, tie} {
		questions, _ := errors.AsType[table.Questions](err)
		for _, q := range questions {
			described = append(described, fmt.Sprintf("%s, %s, %s, %d, %q, %v", q.Doubt, q.Setting, q.Field, q.Line, q.Value, q.Choices))
		}
	}
	want := []string{
		`ambiguous number, decimal mark, price, 2, "1,250", [{. 1250} {, 1.25}]`,
		`ambiguous date, date order, date, 2, "01/02/2026", [{dmy 2026-02-01} {mdy 2026-01-02}]`,
		`no column, column, item, 0, "", [{1 thing} {2 Preis}]`,
		`no column, column, price, 0, "", [{1 thing} {2 Preis}]`,
		`two columns, column, price, 0, "", [{2 price} {3 cost}]`,
	}
	if diff := cmp.Diff(want, described); diff != "" {
		t.Error(diff)
	}
}

// figures reads the prices of a table, with the items as a second column of numbers.
func figures(got *table.Table, mark rune) string {
	numbers, questions := got.Numbers(mark, got.Column("price"), got.Column("item"))
	if questions != nil {
		return asked(questions)
	}
	var values []string
	for _, row := range got.Rows {
		switch figure, err := numbers[0].Read(row); {
		case err != nil:
			values = append(values, err.Error())
		case figure.Percent:
			values = append(values, figure.Value.String()+"%")
		default:
			values = append(values, figure.Value.String()+figure.Currency)
		}
	}
	return strings.Join(values, "|")
}

func TestDecimalMarkIsDecidedOnceAColumn(t *testing.T) {
	const ask = `"1,250" is ambiguous: its separator may mark thousands or decimals [{. 1250} {, 1.25}]`
	for _, test := range []struct {
		rows string
		mark rune
		want string
	}{
		{"a;1,250\na;3,5", 0, "1.25|3.5"},
		{"a;1,250\na;3.5", 0, "1250|3.5"},
		{"0.5;1,250", 0, "1250"},
		{"0.5;1,250\na;3,5", 0, "1.25|3.5"},
		{"a;12\na;1,250", 0, "line 3: " + ask},
		{"a;1,250\na;3,5\na;3.5", 0, "line 2: " + ask},
		{"a;3,5\na;3.5", 0, "3.5|3.5"},
		{"a;1,250", ',', "1.25"},
		{"a; 52,87 EUR\na;5,5 %\na;(3)", 0, "52.87EUR|5.5%|-3"},
		{"a;1,23,456.50\na;12.40 CR\na;3.00Dr.\na;C$4\na;5.00 kr\na;12 h\na;１２.５", 0, "123456.5|12.4|3|4CAD|5|is not a number|12.5"},
		{"a;7.550E+01\na;1.25E+03\na;1e999999999", 0, "75.5|is in scientific notation, which may have rounded it|is not a number"},
	} {
		if got := figures(read(t, "item;price\n"+test.rows), test.mark); got != test.want {
			t.Errorf("%q: got %q, want %q", test.rows, got, test.want)
		}
	}
}

func days(got *table.Table, order string) string {
	dates, questions := got.Dates(order, got.Column("date"), got.Column("item"))
	if questions != nil {
		return asked(questions)
	}
	var values []string
	for _, row := range got.Rows {
		day, err := dates.Read(row)
		if err != nil {
			day = "bad"
		}
		values = append(values, day)
	}
	return strings.Join(values, " ")
}

func TestDateOrderIsDecidedOnceAFile(t *testing.T) {
	for _, test := range []struct{ rows, order, want string }{
		{"01/02/2026\n13/02/2026", "", "2026-02-01 2026-02-13"},
		{"01-02-2026\n02-13-2026", "", "2026-01-02 2026-02-13"},
		{"01/02/2026;02/13/2026", "", "2026-01-02"},
		{"01/01/2026\n2026-03-04", "", "2026-01-01 2026-03-04"},
		{"01/01/2026\n01.02.2026", "", `line 3: the date "01.02.2026" is ambiguous [{dmy 2026-02-01} {mdy 2026-01-02}]`},
		{"13/02/2026\n02/13/2026", "", `line 3: the date "02/13/2026" is not in the order of those above it (dmy) [{dmy } {mdy 2026-02-13}]`},
		{"13/02/2026\n02/13/2026", "mdy", "bad 2026-02-13"},
		{"26/06/15\n31/02/15", "", "2015-06-26 bad"},
		{"26-06-15", "", `line 2: the date "26-06-15" is ambiguous [{dmy 2015-06-26} {ymd 2026-06-15}]`},
		{"12/30/26\n12/30/68\n12/30/99", "", "2026-12-30 2068-12-30 1999-12-30"},
		{"26/06/15", "ymd", "2026-06-15"},
		{"31/02/2026\nJune 2026\n6/26\nsoon\n1 jui 2026\n12345", "", "bad bad bad bad bad bad"},
	} {
		if got := days(read(t, "date;item;price\n"+test.rows), test.order); got != test.want {
			t.Errorf("%q: got %q, want %q", test.rows, got, test.want)
		}
	}
	for _, spelling := range []string{
		"2026-08-01T23:30:00-07:00", "2026/8/1 9:05 PM", "20260801", "1er août 2026", "sam. 1 aout 2026 à 14h30", "01-Aug-26",
		"Saturday, August 1st, 2026", "01AUG2026", "2026-08-01 00:00:00 UTC", "46235",
		"1. August 2026", "1 de agosto de 2026", "2026年8月1日",
	} {
		if got := days(read(t, "date;item;price\n"+spelling), ""); got != "2026-08-01" {
			t.Errorf("%q: got %q", spelling, got)
		}
	}
}

func TestAnyTableSurvivesAnyFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", "€", "7", ",", ";", "|", "\t", `"`, "\n", " ", "{", "<", "&"}
	for range 60 {
		records, want, lines := [][]string{{"item", "price"}}, []string{}, ""
		for range 1 + random.IntN(6) {
			item := "x"
			for range random.IntN(8) {
				item += pieces[random.IntN(len(pieces))]
			}
			record := []string{item + "y", fmt.Sprint(random.IntN(1000))}
			object, _ := json.Marshal(map[string]string{"item": record[0], "price": record[1]})
			records = append(records, record)
			want = append(want, record...)
			lines += string(object) + "\n"
		}
		var text bytes.Buffer
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = rune(",;\t|"[random.IntN(4)]), random.IntN(2) == 0
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
		encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, utf16}
		for _, file := range []string{encode(t, encodings[random.IntN(4)], text.String()), lines, saveWorkbook(t, records)} {
			var got []string
			parsed := read(t, file)
			for _, row := range parsed.Rows {
				got = append(got, row.Cell(parsed.Column("item")).Text, row.Cell(parsed.Column("price")).Text)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%.300q:\n%s", file, diff)
			}
		}
	}
}

func TestAColumnIsReadRightOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	layouts := []string{"02/01/2006", "1/2/2006", "02.01.2006", "01-02-06", "06-01-02", "2/1/06", "Jan 2, 2006", time.DateOnly}
	refused := 0
	for range 500 {
		layout := layouts[random.IntN(len(layouts))]
		spell := strings.NewReplacer([][]string{{}, {",", ".", ".", ","}, {",", " ", ".", ","}, {",", ""}}[random.IntN(4)]...)
		file := "date;price;item\n"
		var wantDays, wantFigures []string
		for range 1 + random.IntN(3) {
			day := time.Date(2026, 1, 1+random.IntN(365), 0, 0, 0, 0, time.UTC)
			cents := int64(random.IntN(3000) * []int{1, 100}[random.IntN(2)])
			amount := money.Amount{Value: money.Number(cents) * money.One / 100, Currency: "USD"}
			file += day.Format(layout) + ";" + spell.Replace(strings.TrimSuffix(amount.Grouped(), ".00")) + "\n"
			wantDays = append(wantDays, day.Format(time.DateOnly))
			wantFigures = append(wantFigures, decimal.New(cents, -2).String())
		}
		got := read(t, file)
		for _, pair := range [][2]string{
			{days(got, ""), strings.Join(wantDays, " ")},
			{figures(got, 0), strings.Join(wantFigures, "|")},
		} {
			if strings.Contains(pair[0], "ambiguous") {
				refused++
			} else if pair[0] != pair[1] {
				t.Fatalf("%q: got %s, want %s", file, pair[0], pair[1])
			}
		}
	}
	if refused == 0 || refused > 400 {
		t.Errorf("%d of 1000 columns were refused", refused)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\nitem;price;date\n\"a\n\";1,5 €;01/02/2026\n2\" x;1.250;3 mars 26\n\n\"b;1E+03;46235\n")
	f.Add(`{"item":"a","price":1e2,"data":{"date":"2026-01-02T10:00Z"}}` + "\n{")
	f.Add("[\n{\"item\":[1],\"price\":\"5%\"}]")
	f.Add(`<row r="2"><c r="B2" s="1"><v>1.5</v></c><c t="s"><v>0</v></c><c t="inlineStr"><is><t>_x0041_</t></is></c></row>`)
	f.Fuzz(func(t *testing.T, file string) {
		if strings.HasPrefix(file, "<") {
			file = zipWorkbook(t, headerRow+file, 1, "")
		}
		got, err := table.Read(strings.NewReader(file), options)
		if err != nil {
			return
		}
		figures(got, 0)
		days(got, "")
		last := 0
		for _, row := range got.Rows {
			if row.Line < max(last, 1) || row.Err == nil && row.Filled() == 0 {
				t.Fatalf("after line %d comes %+v", last, row)
			}
			last = row.Line
		}
	})
}
