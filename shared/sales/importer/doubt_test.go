package importer_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/importer"
	"example.com/comptoir/shared/table"
)

func TestAPriceListIsReadFromItsOwnEvidence(t *testing.T) {
	for name, test := range map[string]struct{ file, want string }{
		"only with tax":        {"ref;Prix TTC;TVA\nA-1;21,10;5,5", ": 0 at 20, VAT 5.5"},
		"tax in a remark":      {"sku,Price (inc. VAT),VAT rate\nA-1,24,20%", ": 0 at 20, VAT 20"},
		"basis by row":         {"ref;prix;base;tva;prix 10+\nB-1;9;HT;20;8\nA-1;24;TTC;20;18", ": 0 at 20, VAT 20, [{10 15}]"},
		"basis as yes or no":   {"sku,Unit Price,Price Includes VAT,VAT %\nA-1,24,Yes,20\nB-1,5,No,20", ": 0 at 20, VAT 20"},
		"basis in the rate":    {"ref;prix;Taxes à la vente\nA-1;22;10% TTC", ": 0 at 20, VAT 10"},
		"rate from two prices": {"ref;prix ht;prix ttc\nA-1;40,00;42,20", ": 0 at 40, VAT 5.5"},
		"too small to tell":    {"ref;VK netto;VK brutto\nA-1;0,05;0,06\nB-1;80,00;95,20", ": 0 at 0.05, VAT 19"},
		"one slip":             {"ref;prix ht;tva;prix ttc\nA-1;10;20;21\nB-1;5;20;6\nC-1;20;10;22", "the VAT rate does not agree"},
		"amounts of VAT":       {"ref;prix ht;tva\nA-1;17,00;3,40\nB-1;50,00;10,00", ": 0 at 17, VAT 20"},
		"amounts that add up":  {"ref;prix ht;tva;prix ttc\nA-1;35,00;7,00;42,00", ": 0 at 35, VAT 20"},
		"rates that multiply":  {"ref;prix ht;tva;prix ttc\nA-1;50,00;10,00;55,00", ": 0 at 50, VAT 10"},
		"rates in headers":     {"sku,price,Tax - VAT (20%),Tax - Food (5.5%)\nA-1,3,N,Y", ": 0 at 3, VAT 5.5"},
		"a price with words":   {"ref;prix ht;prix unitaire\nA-1;5,00 le sachet;20,00", "the price is not a number"},
		"a cost of nothing":    {"ref;prix;tva;EK Netto\nA-1;24;20;0", ": 0 at 24, VAT 20"},
		"only taxable":         {"sku,Regular price,Sale price,Tax status,In stock?,Stock\nA-1,3,2,taxable,1,", ": 0 at 3, VAT 20"},
		"a hundred by row":     {"ref;prix;PE;prix 500+\nB-1;2;1;1\nA-1;7,00;100;6,00", ": 0 at 0.07, VAT 20, [{500 0.06}]"},
		"a thousand by mark":   {"sku,price,per\nA-1,45,M\nB-1,2,E", ": 0 at 0.045,"},
		"a hundred by header":  {"ref;Prix HT / 100\nA-1;7", ": 0 at 0.07,"},
		"a pack is no basis":   {"ref;nom;prix;Conditionnement;Unité\nA-1;Vis;7;100;kg", "Vis: 0 at 7,"},
		"remarks in headers":   {"Réf.* (p.ref),Libellé* (p.label),Prix de vente min. (p.min),Prix de vente HT (p.price)\nA-1,Lime,1,4", "Lime: 0 at 4,"},
		"an empty label":       {"ref;désignation;description;prix\nA-1;;Lime plate;4", "Lime plate: 0 at 4,"},
		"an empty reference":   {"sku,EAN,name,price\n,A-1,Mug,4", "Mug: 0 at 4,"},
		"variants": {"Handle,Title,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src\n" +
			"mug,Mug,Red,B-1,2,8,a.jpg\nmug,,Blue,A-1,3,9,\nmug,,,,,,b.jpg", "Mug Blue: 3 at 9,"},
	} {
		if got := importItem(t, catalogStore(t), test.file); !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAPriceInDoubtIsAskedAbout(t *testing.T) {
	for _, test := range []struct {
		file  string
		doubt table.Doubt
		// The setting, with its field and its answer, gives the item.
		setting             table.Setting
		field, answer, want string
	}{
		{"ref;prix ttc\nA-1;11", importer.NoRateToRemove, table.SettingDefault, "vat", "10", ": 0 at 10, VAT 10"},
		{"ref;prix ttc\nA-1;11", importer.NoRateToRemove, importer.SettingTax, "", "excluded", ": 0 at 11, VAT 20"},
		{"Tarif TTC\nref;prix;tva\nA-1;11;10", importer.UnclearTax, importer.SettingTax, "", "included", ": 0 at 10, VAT 10"},
		{"ref;prix ht;tva\nA-1;35;7\nB-1;50;10", importer.RatesOrAmounts, table.SettingColumn, "vat_amount", "3", ": 0 at 35, VAT 20"},
		{"ref;prix ht;tva\nA-1;35;7\nB-1;50;10", importer.RatesOrAmounts, table.SettingColumn, "vat", "3", ": 0 at 35, VAT 7"},
		{"ref;prix ht;prix ttc\nA-1;10;30", importer.PricesDisagree, table.SettingColumn, "price_with_tax", "", ": 0 at 10, VAT 20"},
		{"ref;prix;Code fiscal\nA-1;10;5,5", table.UnreadColumn, table.SettingColumn, "vat", "3", ": 0 at 10, VAT 5.5"},
		{"ref;prix;Tax rules ID\nA-1;10;2", table.UnreadColumn, table.SettingDefault, "vat", "10", ": 0 at 10, VAT 10"},
		{"ref;Prix au kg\nA-1;10", importer.UnclearUnits, importer.SettingPricePer, "", "4", ": 0 at 2.5,"},
		{"ref;prix;Unité de prix\nA-1;10;kg", importer.UnclearUnits, importer.SettingPricePer, "", "1", ": 0 at 10,"},
		{"Prix au cent\nref;prix\nA-1;10", importer.UnclearUnits, importer.SettingPricePer, "", "100", ": 0 at 0.1,"},
		{"ref;nom;prix;UV\nA-1;Vis;10;le cent", table.UnreadColumn, table.SettingColumn, "price_per", "4", "Vis: 0 at 0.1,"},
		{"sku,name,price,UOM\nA-1,Nut,10,C\nB-1,Saw,9,EA", table.UnreadColumn, table.SettingColumn, "price_per", "4", "Nut: 0 at 0.1,"},
		{"sku,price,unit price\nA-1,5,20", table.TwoColumns, table.SettingColumn, "price", "2", ": 0 at 5,"},
		{"ref;prix;stock\nA-1;6,50;5,000", table.AmbiguousNumber, table.SettingDecimalMark, "", "point", ": 5000 at 6.5,"},
		{"Ships to the UK from £5\nref;prix\nA-1;6", importer.MayNotBeEuros, table.SettingColumn, "currency", "", ": 0 at 6,"},
		{"ref;Quoi;prix\nA-1;Lime;4", table.UnreadColumn, table.SettingColumn, "label", "2", "Lime: 0 at 4,"},
		{"ref;prix;Monn.\nA-1;4;CHF", table.UnreadColumn, table.SettingColumn, "currency", "3", "the price is not in euros"},
	} {
		s := catalogStore(t)
		report, err := importer.Import(t.Context(), s, strings.NewReader(test.file), importer.Options{})
		questions, _ := errors.AsType[table.Questions](err)
		if report != nil || len(questions) != 1 || questions[0].Doubt != test.doubt {
			t.Errorf("%q: got %v, want the one doubt %q", test.file, err, test.doubt)
			continue
		}
		var options importer.Options
		if err := options.Set(test.setting, test.field, test.answer); err != nil {
			t.Fatal(err)
		}
		if got := importItemWith(t, s, test.file, options); !strings.HasPrefix(got, test.want) {
			t.Errorf("%q: got %q, want %q", test.file, got, test.want)
		}
	}
}

func TestEveryWayOfWritingTaxGivesTheSameItemsOrAQuestion(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	rates := []string{"20", "10", "5.5"}
	headers := []string{"Prix HT;TVA", "Prix HT;TVA", "Prix HT;Prix TTC", "Prix HT;TVA;Prix TTC", "Prix TTC;TVA", "Prix TTC;Taux"}
	const runs = 120
	asked := 0
	for range runs {
		layout := random.IntN(len(headers))
		file := "Réf;" + headers[layout]
		var want []catalog.Item
		for i := range 3 + random.IntN(4) {
			net, rate := decimal.New(int64(2*(5+random.IntN(200))), 0), decimal.RequireFromString(rates[random.IntN(3)])
			tax := net.Mul(rate).Shift(-2)
			cells := [][]decimal.Decimal{
				{net, rate}, {net, tax}, {net, net.Add(tax)}, {net, tax, net.Add(tax)}, {net.Add(tax), rate}, {net.Add(tax), tax},
			}[layout]
			file += fmt.Sprint("\nA-", i)
			for _, cell := range cells {
				file += ";" + cell.StringFixed(2)
			}
			want = append(want, catalog.Item{Reference: fmt.Sprint("A-", i), UnitPrice: net, VATRate: rate})
		}
		s := catalogStore(t)
		report, err := importer.Import(t.Context(), s, strings.NewReader(file), importer.Options{})
		if _, isQuestion := errors.AsType[table.Questions](err); isQuestion {
			asked++
			continue
		}
		if err != nil || report.Added != len(want) {
			t.Fatalf("%q: got %+v, %v", file, report, err)
		}
		for _, item := range want {
			got, err := catalog.New(s).Get(t.Context(), item.Reference)
			if err != nil || !got[0].UnitPrice.Equal(item.UnitPrice) || !got[0].VATRate.Equal(item.VATRate) {
				t.Fatalf("%q: got %+v, %v; want %+v", file, got[0], err, item)
			}
		}
	}
	if asked > runs/3 {
		t.Errorf("%d of %d files were asked about", asked, runs)
	}
}
