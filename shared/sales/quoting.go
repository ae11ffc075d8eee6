package sales

import (
	"context"
	"errors"
	"log/slog"

	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Draft is a request that is ready to be issued.
type Draft struct {
	// Issued is the sale that the request was given before, if it is a repeat.
	Issued *Sale

	number  string
	request quote.Request
	demands []quote.Demand
}

// Prepare checks a request and looks its lines up, in one read and one call to
// stock. It changes nothing. Its errors are those of quote.Request.Check, of
// stock and of quote.Match.
func (s Service) Prepare(ctx context.Context, request quote.Request) (Draft, error) {
	if err := request.Check(); err != nil {
		return Draft{}, err
	}
	number, issued, err := s.findNumber(ctx, request)
	if err != nil || issued != nil {
		return Draft{Issued: issued}, err
	}
	found, err := s.Stock.Resolve(ctx, request.Lines)
	if err != nil {
		return Draft{}, err
	}
	demands, err := quote.Match(request, found)
	if err != nil {
		return Draft{}, err
	}
	return Draft{number: number, request: request, demands: demands}, nil
}

// Issue prices a draft and stores its quote, in one commit. Copies of a request
// all get the quote that was stored first. It may return quote.ErrTotalTooLarge.
func (s Service) Issue(ctx context.Context, draft Draft) (*Sale, error) {
	if draft.Issued != nil {
		return draft.Issued, nil
	}
	priced, err := s.Policy.Issue(draft.number, draft.request, draft.demands, s.Now())
	if err != nil {
		return nil, err
	}
	sale := &Sale{Quote: priced}
	for {
		err := create(ctx, s.Store, sale)
		if err == nil {
			slog.InfoContext(ctx, "quote issued", "quote", sale.Quote.Number, "total_ttc", sale.Quote.Gross.Plain())
			return sale, nil
		}
		if !errors.Is(err, store.ErrConflict) {
			return nil, err
		}
		number, issued, err := s.findNumber(ctx, draft.request)
		if err != nil || issued != nil {
			return issued, err
		}
		sale.Quote.Number = number
	}
}

// findNumber returns the sale that a request was given before, or else a number
// that is free.
func (s Service) findNumber(ctx context.Context, request quote.Request) (string, *Sale, error) {
	for attempt := 0; ; attempt++ {
		number := quote.NumberFor(request.Key, attempt)
		sale, err := store.Load(ctx, s.Store, schema.Quotes.Key(number), decode)
		if err != nil || sale == nil {
			return number, nil, err
		}
		if sale.Quote.RequestKey == request.Key && sale.Quote.Owner == request.Caller {
			return number, sale, nil
		}
	}
}
