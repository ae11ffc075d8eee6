package notifytest

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
)

// secretPath stands for the token in a real webhook's URL.
const secretPath = "/hooks/s3cret-path?token=s3cret-token"

// receiver is an HTTP server that keeps the messages that it accepts.
type receiver[T any] struct {
	url  string
	read func(http.Header, []byte) (T, error)

	mu       sync.Mutex
	failure  int // the status of every reply, or 0
	accepted []T
}

func newReceiver[T any](t testing.TB, read func(http.Header, []byte) (T, error)) *receiver[T] {
	r := &receiver[T]{read: read}
	server := httptest.NewServer(http.HandlerFunc(r.serve))
	t.Cleanup(server.Close)
	r.url = server.URL + secretPath
	return r
}

// Fail answers every request with an HTTP status, and keeps none, until Recover.
func (r *receiver[T]) Fail(status int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.failure = status
}

// Recover ends the failure that Fail began.
func (r *receiver[T]) Recover() {
	r.Fail(0)
}

func (r *receiver[T]) messages() []T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.accepted)
}

func (r *receiver[T]) serve(w http.ResponseWriter, request *http.Request) {
	message, err := r.parse(request)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.failure != 0:
		http.Error(w, "cannot serve "+request.RequestURI, r.failure)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		r.accepted = append(r.accepted, message)
		_, _ = io.WriteString(w, "ok")
	}
}

func (r *receiver[T]) parse(request *http.Request) (T, error) {
	var none T
	if request.Method != http.MethodPost || request.RequestURI != secretPath {
		return none, errors.New("not a POST to the webhook's URL")
	}
	mediaType, _, _ := mime.ParseMediaType(request.Header.Get("Content-Type"))
	if mediaType != "application/json" {
		return none, errors.New("not application/json")
	}
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return none, err
	}
	return r.read(request.Header, body)
}
