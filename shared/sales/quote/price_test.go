package quote

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/screen"
)

func euros(cents int64) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

func TestTotalsAgreeWithIntegerArithmetic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	permille := []int64{0, 21, 55, 100, 200, 230}
	for range 2000 {
		var wanted []Demand
		bases := map[int64]int64{}
		for i := range 1 + random.IntN(8) {
			// Prices in half cents make the ties that tell roundings apart.
			micros := (1 + random.Int64N(20000)) * []int64{1, 5000}[random.IntN(2)]
			rate, quantity, available := permille[random.IntN(len(permille))], 1+random.Int64N(3000), random.Int64N(6000)
			wanted = append(wanted, Demand{&catalog.Offer{
				Reference: strconv.Itoa(i), Available: available, UnitPrice: decimal.New(micros, -6), VATRate: decimal.New(rate, -1),
			}, quantity})
			bases[rate] += (micros*min(quantity, available) + 5000) / 10000
		}
		var net, tax int64
		for rate, base := range bases {
			net, tax = net+base, tax+(base*rate+500)/1000
		}
		got, err := Price(wanted)
		want := euros(net) + " " + euros(tax) + " " + euros(net+tax)
		if err != nil || got.Net.Plain()+" "+got.Tax.Plain()+" "+got.Gross.Plain() != want {
			t.Fatalf("got %+v, %v; want %s", got, err, want)
		}
	}
}

func TestNumbersSurviveTheScreen(t *testing.T) {
	for i := range 5000 {
		quote := NumberFor(strconv.Itoa(i), 0)
		for _, text := range []string{"J'accepte le devis n° " + quote, "Cancel order number " + OrderNumber(quote), OrderNumber(quote) + "-R1"} {
			if got := screen.Redact(text).String(); got != text {
				t.Fatalf("%q became %q", text, got)
			}
		}
		if got, ok := ParseNumber(OrderNumber(quote)); !ok || got != quote {
			t.Fatalf("%s was read as %q", quote, got)
		}
	}
}
