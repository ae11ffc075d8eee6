package desk

import (
	"context"
	"io"
	"net/http"
	"strings"

	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/fault"
)

// exchange stands between huma and the caller, and answers every error itself
// through the fault package. Huma's own errors can quote the request.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	// err is what the handler returned, if one ran.
	err    error
	failed bool
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func withExchange(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		x := &exchange{ResponseWriter: w, request: r}
		next.ServeHTTP(x, r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x)))
	})
}

func (x *exchange) WriteHeader(status int) {
	if x.failed = status >= http.StatusBadRequest; !x.failed {
		x.ResponseWriter.WriteHeader(status)
		return
	}
	if x.err == nil {
		x.err = fault.New(fault.Kind(status), "%s; %s describes the routes", strings.ToLower(http.StatusText(status)), openAPIPath)
	}
	fault.Write(x.ResponseWriter, x.request, x.err)
}

func (x *exchange) Write(p []byte) (int, error) {
	if x.failed {
		return len(p), nil
	}
	return x.ResponseWriter.Write(p)
}

// readBody returns the request's bytes, whatever content type they claim:
// curl calls JSON a form unless it is told otherwise.
func readBody(ctx context.Context) ([]byte, error) {
	x := exchangeOf(ctx)
	body, err := io.ReadAll(http.MaxBytesReader(x.ResponseWriter, x.request.Body, decode.MaxBytes))
	if err != nil && !fault.Is(err, fault.TooLarge) {
		return nil, fault.New(fault.Malformed, "the body could not be read")
	}
	return body, err
}
