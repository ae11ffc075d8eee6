package orders

import (
	"strings"
	"time"

	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
)

// quoteText words a quote for people. Every figure is the stored one.
func (t *turn) quoteText(r *record) string {
	q := r.Quote
	var text strings.Builder
	if len(r.Shortages) > 0 {
		text.WriteString(t.shortageText(r.Shortages))
		text.WriteString(t.say("Je vous propose une livraison partielle : le devis porte sur ce qui est disponible.\n",
			"I propose a partial delivery: the quote covers what is available.\n"))
	}
	text.WriteString(t.say("Devis %s", "Quote %s", q.ID))
	if q.Customer != "" {
		name, _, _ := strings.Cut(q.Customer, "\n")
		text.WriteString(t.say(" pour %s", " for %s", name))
	}
	text.WriteString(t.say(", valable jusqu'au %s inclus :\n", ", valid through %s:\n", date(q.ValidUntil, t.language)))
	for _, line := range q.Lines {
		text.WriteString(t.say("- %d × %s à %s € HT : %s € HT\n", "- %d × %s at %s €: %s €\n",
			line.Quantity, trade.Name(line.Reference, line.Label), line.UnitPrice, line.TotalHT))
	}
	text.WriteString(t.say("Total HT : %s €\n", "Total before VAT (HT): %s €\n", q.TotalHT))
	for _, vat := range q.VAT {
		text.WriteString(t.say("TVA %s %% : %s €\n", "VAT %s%% (TVA): %s €\n", vat.Rate, vat.Amount))
	}
	text.WriteString(t.say("Total TTC : %s €\n", "Total with VAT (TTC): %s €\n", q.TotalTTC))
	switch {
	case r.order() != nil:
		text.WriteString(t.orderText(r))
	case t.hasExpired(q):
		text.WriteString(t.expiryText(q))
	default:
		text.WriteString(t.say("Pour commander, écrivez « J'accepte le devis %s ».", "To order, write “I accept quote %s”.", q.ID))
	}
	return text.String()
}

func (t *turn) shortageText(shortages []trade.Shortage) string {
	var text strings.Builder
	for _, s := range shortages {
		if s.Available == 0 {
			text.WriteString(t.say("%s est en rupture de stock : 0 disponible sur %d demandé(s).",
				"%s is out of stock: 0 available of %d requested.", s.Reference, s.Requested))
		} else {
			text.WriteString(t.say("Stock insuffisant pour %s : %d disponible(s) sur %d demandé(s).",
				"Not enough stock of %s: %d available of %d requested.", s.Reference, s.Available, s.Requested))
		}
		if s.UnitPrice != "" {
			text.WriteString(t.say(" Prix unitaire : %s € HT.", " Unit price: %s € before VAT.", s.UnitPrice))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (t *turn) expiryText(q Quote) string {
	return t.say("Le devis %s a expiré le %s : demandez-en un nouveau.", "Quote %s expired on %s: ask for a new one.",
		q.ID, date(q.ValidUntil, t.language))
}

func (t *turn) orderText(r *record) string {
	order := orderNumber(r.Quote.ID)
	switch r.Order.Status {
	case Reserving:
		return t.say("La commande %s n'est pas confirmée : acceptez de nouveau le devis %s pour la terminer, ou annulez-la.",
			"Order %s is not confirmed: accept quote %s again to finish it, or cancel it.", order, r.Quote.ID)
	case Confirmed:
		return t.say("La commande %s est confirmée au prix du devis %s, soit %s € TTC. Le stock est réservé.",
			"Order %s is confirmed at the price of quote %s, %s € with VAT. The stock is reserved.", order, r.Quote.ID, r.Quote.TotalTTC)
	case Refused:
		return t.shortageText(r.Order.Shortages) + t.say(
			"Rien n'est commandé ni réservé. Demandez un nouveau devis, ou acceptez %s après le réassort.",
			"Nothing is ordered or reserved. Ask for a new quote, or accept %s once stock is back.", r.Quote.ID)
	case Cancelling:
		return t.say("L'annulation de la commande %s n'est pas terminée : demandez-la de nouveau pour libérer le stock.",
			"The cancellation of order %s is not finished: ask for it again to free the stock.", order)
	case Cancelled:
		return t.say("La commande %s est annulée et son stock est libéré.", "Order %s is cancelled and its stock is freed.", order)
	case Delivering:
		return t.say("La livraison de la commande %s n'est pas enregistrée : signalez-la de nouveau.",
			"The delivery of order %s is not recorded: report it again.", order)
	}
	return t.say("La commande %s est livrée et sortie du stock.", "Order %s is delivered and has left the stock.", order)
}

// date spells a stored day for people.
func date(day string, language phrase.Language) string {
	parsed, _ := time.Parse(time.DateOnly, day) // It was written in this form.
	return parsed.Format(language.Pick("02/01/2006", "2 January 2006"))
}
