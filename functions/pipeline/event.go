package pipeline

import (
	"cmp"
	"context"
	"errors"

	"github.com/cloudevents/sdk-go/v2/event"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
)

// Event is ExpensePipeline. It fails, and so asks for a redelivery, only when
// the expense could not be stored: an event that makes no sense is kept as invalid.
func Event(service *expense.Service) func(context.Context, event.Event) error {
	return func(ctx context.Context, e event.Event) error {
		sub, _ := readPush(e.Data())
		// Eventarc's event id is the message's.
		sub.Key = cmp.Or(sub.Key, e.ID())
		sub.Source = cmp.Or(sub.Source, lastPart(e.Source()))
		if _, err := service.Submit(ctx, sub); err != nil {
			return errors.New(fault.Report(ctx, err).Message)
		}
		return nil
	}
}
