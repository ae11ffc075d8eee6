package trade

import (
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/phrase"
)

// Lines converts what the grammar read.
func Lines(read []phrase.Line) []Line {
	lines := make([]Line, len(read))
	for i, line := range read {
		lines[i] = Line{Reference: line.Item, Quantity: Quantity(line.Quantity)}
	}
	return lines
}

// CatalogLines returns lines as the catalogue takes them.
func CatalogLines(lines []Line) []catalog.Line {
	converted := make([]catalog.Line, len(lines))
	for i, line := range lines {
		converted[i] = catalog.Line{Reference: line.Reference, Quantity: int64(line.Quantity)}
	}
	return converted
}

// LookUpRequest returns the request that looks lines up.
func LookUpRequest(lines []catalog.Line) Request {
	request := Request{Lines: make([]Line, len(lines))}
	for i, line := range lines {
		request.Lines[i] = Line{Reference: line.Reference, Quantity: Quantity(line.Quantity)}
	}
	return request
}

// LookUpAnswer returns the answer to a look-up.
func LookUpAnswer(found catalog.Resolution) Answer {
	answer := Answer{Items: make([]*Offer, len(found.Offers))}
	for i, offer := range found.Offers {
		answer.Items[i] = (*Offer)(offer)
	}
	for _, offer := range found.Suggestions {
		answer.Suggestions = append(answer.Suggestions, offer.Reference)
	}
	return answer
}

// Resolution returns what a look-up found. Its suggestions have only a reference.
func (a Answer) Resolution() catalog.Resolution {
	found := catalog.Resolution{Offers: make([]*catalog.Offer, len(a.Items))}
	for i, offer := range a.Items {
		found.Offers[i] = (*catalog.Offer)(offer)
	}
	for _, reference := range a.Suggestions {
		found.Suggestions = append(found.Suggestions, &catalog.Offer{Reference: reference})
	}
	return found
}

// ActionRequest returns the request that carries a command.
func ActionRequest(command catalog.Command) Request {
	request := Request{Action: command.Action, Reservation: command.Reservation}
	for _, line := range command.Goods {
		request.Goods = append(request.Goods, Good(line))
	}
	return request
}

// Command returns the command that a request with an action carries.
func (r Request) Command() catalog.Command {
	command := catalog.Command{Action: r.Action, Reservation: r.Reservation}
	for _, good := range r.Goods {
		command.Goods = append(command.Goods, catalog.Line(good))
	}
	return command
}

// ActionAnswer returns the answer to a command.
func ActionAnswer(reservation catalog.Reservation) Answer {
	return Answer{State: reservation.State, Shortages: Shortages(reservation.Shortages)}
}

// Reservation returns where a command left its reservation.
func (a Answer) Reservation() catalog.Reservation {
	reservation := catalog.Reservation{State: a.State}
	for _, s := range a.Shortages {
		shortage := catalog.Shortage{Reference: s.Reference, Requested: s.Requested, Available: s.Available}
		reservation.Shortages = append(reservation.Shortages, shortage)
	}
	return reservation
}

// Shortages returns shortages as they are shown. The list is never nil.
func Shortages(shortages []catalog.Shortage) []Shortage {
	shown := make([]Shortage, len(shortages))
	for i, s := range shortages {
		shown[i] = Shortage{Reference: s.Reference, Requested: s.Requested, Available: s.Available}
		if !s.UnitPrice.IsZero() {
			shown[i].UnitPrice = Price(s.UnitPrice)
		}
	}
	return shown
}
