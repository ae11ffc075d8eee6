package importer_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/importing/importtest"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/importer"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

func catalogStore(t testing.TB) store.Store { return storetest.SQLite(t, schema.AgentDatabase)() }

// importItem imports a file, and returns the item A-1 as it then stands, or
// the first reason for which a row was left out.
func importItem(t *testing.T, s store.Store, file string) string {
	t.Helper()
	return importItemWith(t, s, file, importer.Options{})
}

func importItemWith(t *testing.T, s store.Store, file string, options importer.Options) string {
	t.Helper()
	report, err := importer.Import(t.Context(), s, strings.NewReader(file), options)
	if report == nil {
		return err.Error()
	}
	if len(report.LeftOut) > 0 {
		return report.LeftOut[0].Reasons[0].Message
	}
	items, err := catalog.New(s).Get(t.Context(), "A-1")
	if err != nil || items[0] == nil {
		t.Fatalf("%q: got %v, %v", file, items, err)
	}
	item := items[0]
	return fmt.Sprintf("%s: %d at %s, VAT %s, %v", item.Label, item.Stock, item.UnitPrice, item.VATRate, item.Breaks)
}

func TestVATRatesAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"20": "20", "20%": "20", "0.2": "20", "0,20": "20", "5,5 %": "5.5", "0.055": "5.5", "2,1": "2.1",
		"0.9": "0.9", "0,2 %": "0.2", "0": "0", "Exonéré": "0",
		"20% (FR)": "20", "TVA collectée (vente) 5,5 %": "5.5", "USt19": "19", "No VAT": "0", "T1": "", "5% ou 20%": "",
		"16,5%": "16.5", "1": "", "10,57": "", "20 €": "", "-20": "", "high": "",
	} {
		rate, err := importer.ParseVATRate(written)
		if (err != nil) != (want == "") || err == nil && rate.String() != want {
			t.Errorf("%q: got %s, %v; want %q", written, rate, err, want)
		}
	}
}

func TestRowsBecomeItems(t *testing.T) {
	const tiered = ": 0 at 2, VAT 20, [{100 1.5} {1000 1.25}]"
	for file, want := range map[string]string{
		"ref;prix;Prix dès 1000;Prix HT 100 et plus;Prix TTC 100+\nA-1;2;1,25;1,5;9": tiered,
		"sku,Price 1+,Price >= 100,\"Price 1,000+\"\nA-1,2,1.5,1.25":                 tiered,
		"ref;prix;paliers\nA-1;2;100: 1,5 € | 1 000+ = 1,25":                         tiered,
		"sku,price,price breaks\nA-1,2,\"100@1.5, 1,000@1.25\"":                      tiered,
		"ref;qté min;prix\nA-1;1000;1,25\nA-1;1;2\nA-1;100;1,5":                      tiered,
		"ref;qté min;prix\nA-1;1;2\nA-1;100;n/a":                                     "the same reference is on lines 2, 3, which disagree",
		"ref;prix;paliers\nA-1;2;ask us":                                             "the list of price breaks is not written like",
		"ref;prix;stock\nA-1;8,3333333333;-4":                                        ": -4 at 8.333333, VAT 20, []",
		"ref;prix;stock\nA-1;0,08;1.200":                                             ": 1200 at 0.08, VAT 20, []",
		"ref;prix;stock\nA-1;2;1.200":                                                `line 2: "1.200" is ambiguous`,
		"ref;prix;stock\nA-1;2;1,5":                                                  "the stock is not a whole number",
		"ref;prix\nA-1;$2":                                                           "the price is not in euros",
		"ref;Price (GBP)\nA-1;2":                                                     "the price is not in euros",
		"ref;prix\nA-1;0":                                                            "the price is not above zero",
		"ref;prix\nA-1":                                                              "the price is empty",
		"ref;prix ttc\nA-1;2":                                                        `the prices in column 2 ("prix ttc") include tax`,
		"ref;stock\nA-1;2":                                                           "the item is new",
		"ref;prix;TVA applicable\nA-1;2;5,5":                                         ": 0 at 2, VAT 5.5",
		"ref;prix;Stock Lyon\nA-1;2;5":                                               `column 3 ("Stock Lyon") may be the stock`,
		"ref;prix;tva\nA-1;2;":                                                       "the VAT rate is empty",
		"ref;prix\n3,01234E+12;2":                                                    "the reference was rounded by a spreadsheet",
		"ref;nom;prix\nA-1;Total Quartz;2":                                           "Total Quartz: 0 at 2",
		"ref;nom;prix\n;Total Quartz;2\nB-1;Lime;3":                                  "the reference is empty",
	} {
		if got := importItem(t, catalogStore(t), file); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestAnItemKeepsWhatAFileLacks(t *testing.T) {
	storetest.Each(t, schema.AgentDatabase, func(t *testing.T, open storetest.Opener) {
		s := open()
		for _, step := range [][2]string{
			{"ref;nom;stock;prix;tva;prix 10+\nA-1;Vis;5;2;10;1", "Vis: 5 at 2, VAT 10, [{10 1}]"},
			{"ref;stock\na-1;7", "Vis: 7 at 2, VAT 10, [{10 1}]"},
			{"ref;prix\nA-1;3", "Vis: 7 at 3, VAT 10, []"},
		} {
			if got := importItem(t, s, step[0]); got != step[1] {
				t.Errorf("%q: got %q, want %q", step[0], got, step[1])
			}
		}
	})
}

func TestNothingIsKeptOfTheDemonstration(t *testing.T) {
	s := catalogStore(t)
	products := catalog.New(s)
	if err := products.SeedDemo(t.Context()); err != nil {
		t.Fatal(err)
	}
	importItem(t, s, "ref;prix\nA-1;1\nVIS-M6;1")
	if items, err := products.Get(t.Context(), "VIS-M6"); err != nil || items[0].Stock != 0 || items[0].Label != "" {
		t.Errorf("got %+v, %v", items[0], err)
	}
}

func TestARowSaysWhichSettingWouldMendIt(t *testing.T) {
	for file, want := range map[string]string{
		"ref;stock\nA-1;2":     "column of price, among [{1 ref} {2 stock}]",
		"ref;prix;tva\nA-1;2;": "default of vat, among []",
	} {
		report, err := importer.Import(t.Context(), catalogStore(t), strings.NewReader(file), importer.Options{})
		if !errors.Is(err, importing.ErrNothingTaken) || len(report.LeftOut) != 1 {
			t.Fatalf("%q: got %+v, %v", file, report, err)
		}
		q := report.LeftOut[0].Reasons[0].Question
		if got := fmt.Sprintf("%s of %s, among %v", q.Setting, q.Field, q.Choices); got != want {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}

func catalogFile(rows int) string {
	var file strings.Builder
	file.WriteString("Référence,Désignation,Stock,Prix HT,TVA\n")
	for i := range rows {
		fmt.Fprintf(&file, "VIS-%06d,Vis inox M%d longueur %d,%d,%d.%02d,20\n", i, i%24, i%300, i%5000, 1+i%40, i%100)
	}
	return file.String()
}

func BenchmarkCatalog(b *testing.B) {
	importtest.Benchmark(b, catalogFile, func(b *testing.B, file string) int {
		report, err := importer.Import(b.Context(), catalogStore(b), strings.NewReader(file), importer.Options{})
		if err != nil {
			b.Fatal(err)
		}
		return report.Added
	})
}
