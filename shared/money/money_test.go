package money_test

import (
	"errors"
	"flag"
	"os"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/comptoir/shared/money"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func parse(text, currency string) (money.Amount, error) {
	value, err := money.ParseNumber(text)
	if err != nil {
		return money.Amount{}, err
	}
	return money.New(value, currency)
}

func TestAnAmountHasTheDecimalsOfItsCurrency(t *testing.T) {
	for _, c := range []struct{ text, currency, want string }{
		{"12.345", "TND", "12.345 TND"}, {"12.3", "KWD", "12.300 KWD"}, {"-1250", "JPY", "-1,250 JPY"},
		{"100.00", "JPY", "100 JPY"}, {"1.2345", "CLF", "1.2345 CLF"}, {"1250.5", "RSD", "1,250.50 RSD"}, {"9.99", "HRK", "9.99 HRK"},
		{"100.55", "JPY", "has too many decimals: JPY has 0"}, {"12.3456", "TND", "has too many decimals: TND has 3"},
		{"12.345", "EUR", "has a fraction of a cent"},
	} {
		amount, err := parse(c.text, c.currency)
		got := amount.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want || err != nil && !errors.Is(err, money.ErrFraction) {
			t.Errorf("%s %s gave %q, want %q", c.text, c.currency, got, c.want)
		}
	}
}

// Format 1 took two decimals in every currency.
func TestAStoredAmountKeepsDecimalsThatItsCurrencyLacks(t *testing.T) {
	stored := money.Amount{Value: 100*money.One + money.One/2, Currency: "JPY"}
	if got := stored.Plain(); got != "100.5" {
		t.Errorf("got %s", got)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]any{
		"75.5": "75.50", "100": "100.00", "-0.05": "-0.05", "1e2": "100.00", "12.3400": "12.34", "0e999": "0.00",
		"19.990000000000002": "19.99", "0.30000000000000004": "0.30", "99.99999999999999": "100.00",
		"999999999.99": "999999999.99", "123456789.12000001": "123456789.12",
		"10.005": money.ErrFraction, "0.001": money.ErrFraction, "99.999999": money.ErrFraction, "1e-999": money.ErrFraction,
		"1000000000": money.ErrTooLarge, "1e999": money.ErrTooLarge,
		"": money.ErrNotNumber, "true": money.ErrNotNumber, "NaN": money.ErrNotNumber, "0x10": money.ErrNotNumber,
		".-5": money.ErrNotNumber, "1.2.3": money.ErrNotNumber, strings.Repeat("1", 100): money.ErrNotNumber,
	} {
		got, err := parse(text, "USD")
		if wantErr, fails := want.(error); fails && !errors.Is(err, wantErr) || !fails && (err != nil || got.Plain() != want) {
			t.Errorf("Parse(%q) = %s, %v; want %v", text, got, err, want)
		}
	}
}

func TestParseWritten(t *testing.T) {
	for _, c := range []struct {
		text     string
		mark     rune
		want     string
		currency string
	}{
		{" 52,87 EUR", 0, "52.87", "EUR"}, {"1\u202f234,5 €", 0, "1234.5", "EUR"}, {"$1,234.50", 0, "1234.5", "$"},
		{"1.234.567", ',', "1234567", ""}, {"1.234.567", '.', "1234567", ""}, {"1'234.50 chf", 0, "1234.5", "CHF"},
		{"(12.00)", 0, "-12", ""}, {"12.00-", 0, "-12", ""}, {"-£3", 0, "-3", "GBP"}, {"0,125", 0, "0.125", ""}, {".5", 0, "0.5", ""},
		{"1,250", '.', "1250", ""}, {"1,250", ',', "1.25", ""}, {"1234,567", '.', "1234.567", ""},
		{"1,250", 0, money.ErrAmbiguous.Error(), ""},
		{"12 34", 0, money.ErrNotNumber.Error(), ""}, {"1,23,4.5", 0, money.ErrNotNumber.Error(), ""},
		{"--5", 0, money.ErrNotNumber.Error(), ""}, {"5 apples", 0, money.ErrNotNumber.Error(), ""},
		{"2026-06-26", 0, money.ErrNotNumber.Error(), ""},
	} {
		written, err := money.ParseWritten(c.text, c.mark)
		got := written.Value.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want || written.Currency != c.currency {
			t.Errorf("ParseWritten(%q, %q) = %s %q, want %s %q", c.text, c.mark, got, written.Currency, c.want, c.currency)
		}
	}
}

func TestEverySpellingOfAnAmountReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		currency := rapid.SampledFrom([]string{"EUR", "JPY", "TND"}).Draw(t, "currency")
		smallest := map[string]money.Number{"EUR": money.One / 100, "JPY": money.One, "TND": money.One / 1000}[currency]
		most := int64(money.MaxNumber / smallest)
		want := money.Amount{Value: money.Number(rapid.Int64Range(-most, most).Draw(t, "units")) * smallest, Currency: currency}

		noisy := strconv.FormatFloat(float64(want.Value)*0.0001, 'g', 17, 64)
		for _, text := range []string{want.Plain(), want.Value.String(), noisy} {
			if got, err := parse(text, currency); got != want || err != nil {
				t.Fatalf("%q gave %s, %v", text, got, err)
			}
		}
		finer := want.Value + money.Number(rapid.IntRange(1, 9).Draw(t, "tenths"))*smallest/10
		if _, err := parse(finer.String(), currency); !errors.Is(err, money.ErrFraction) {
			t.Fatalf("%s %s gave %v", finer, currency, err)
		}
		group := rapid.SampledFrom([]string{".", " ", "\u00a0", ""}).Draw(t, "group")
		continental := strings.NewReplacer(",", group, ".", ",").Replace(want.String())
		for mark, text := range map[rune]string{'.': want.Grouped(), ',': continental} {
			written, err := money.ParseWritten(text, mark)
			if got, _ := money.NumberOf(written.Value); got != want.Value || err != nil {
				t.Fatalf("ParseWritten(%q) = %s, %v", text, got, err)
			}
		}
	})
}
