// Package desk is ExpenseDesk: the JSON API and the pages with which people
// submit, find and decide expenses. Every rule is the expense package's, and
// the acting person is identity.Caller.
//
// A reply or a template is only ever given the Records that Service.Show returns,
// so one rule says what a person may read.
package desk

import (
	"context"
	"embed"
	"net/http"
	"sync"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

//go:embed templates
var templates embed.FS

type desk struct {
	service *expense.Service
}

// reports returns the lists and totals that the caller may see.
func (d *desk) reports(ctx context.Context) report.Reader {
	return report.For(d.service, identity.Caller(ctx))
}

// show returns what the caller may read of an expense.
func (d *desk) show(ctx context.Context, e *expense.Expense) *expense.Record {
	return d.service.Show(identity.Caller(ctx), e)
}

func (d *desk) showAll(ctx context.Context, expenses []*expense.Expense) []*expense.Record {
	return d.service.ShowAll(identity.Caller(ctx), expenses)
}

func (d *desk) isReviewer(ctx context.Context) bool {
	return d.service.Roles.IsReviewer(identity.Caller(ctx))
}

// site is the desk with its pages.
type site struct {
	*desk
	*page.Set
	// uploading has room for the one upload that an instance works on at a time.
	uploading chan struct{}
}

// New returns the desk, whose OpenAPI document also describes the given routes.
// The API and the pages are each built by the first request that needs them.
func New(service *expense.Service, elsewhere ...Elsewhere) http.Handler {
	d := &desk{service}
	api := onFirstUse(func() http.Handler { return d.api(elsewhere) })
	mux := http.NewServeMux()
	mux.Handle("/api/", api)
	mux.Handle(openAPIPath, api)
	mux.HandleFunc(page.AssetPattern, page.ServeAsset)
	mux.Handle("/", onFirstUse(d.pages))
	return page.Secure(mux)
}

func (d *desk) pages() http.Handler {
	s := site{d, page.NewSet(d.service, templates), make(chan struct{}, 1)}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", s.Handle(s.home))
	mux.Handle("POST /{$}", s.Handle(s.approveTicked))
	mux.Handle("GET /expenses", s.Handle(s.list))
	mux.Handle("GET /expenses/new", s.Handle(s.blankForm))
	mux.Handle("POST /expenses/new", s.Handle(s.submit))
	mux.Handle("GET /expenses/{id}", s.Handle(s.expense))
	mux.Handle("POST /expenses/{id}", s.Handle(s.decide))
	mux.Handle("GET /expenses/{id}/next", s.Handle(s.skip))
	mux.Handle("GET /overview", s.Handle(s.overview))
	mux.Handle("GET "+uploadPath, s.Handle(s.uploadForm))
	mux.Handle("POST "+uploadPath, s.Handle(s.upload))
	mux.Handle("GET /export", s.Handle(s.exportForm))
	mux.Handle("/", s.Handle(func(http.ResponseWriter, *http.Request) error {
		return fault.New(fault.NotFound, "there is no such page")
	}))
	return mux
}

func onFirstUse(build func() http.Handler) http.Handler {
	handler := sync.OnceValue(build)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler().ServeHTTP(w, r) })
}
