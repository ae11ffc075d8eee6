package desk

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"strconv"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/money"
)

const (
	openAPIPath = "/openapi.json"
	jsonType    = "application/json"
)

// Elsewhere is a POST route that another function serves to callers with an ID
// token. Request and Reply are values of the types of its bodies.
type Elsewhere struct {
	Function, ID, Path, Summary string
	Request, Reply              any
	Errors                      []fault.Kind
}

// api is the routes, and the OpenAPI document that huma derives from their types.
type api struct {
	huma.API
	mux *http.ServeMux
}

func newAPI() api {
	config := huma.Config{
		OpenAPI: &huma.OpenAPI{
			Info: &huma.Info{Title: "Comptoir expenses", Version: "1", Description: "Each tag names the function that serves the route."},
			Components: &huma.Components{SecuritySchemes: map[string]*huma.SecurityScheme{"googleIDToken": {
				Type: "http", Scheme: "bearer", BearerFormat: "JWT", Description: "In the cloud. A local run takes the X-Comptoir-User header on trust.",
			}}},
			Security: []map[string][]string{{"googleIDToken": {}}},
		},
		Formats: map[string]huma.Format{jsonType: huma.DefaultJSONFormat, "json": huma.DefaultJSONFormat},
	}
	config.AllowAdditionalPropertiesByDefault = true
	a := api{mux: http.NewServeMux()}
	a.API = humago.New(a.mux, config)
	a.OpenAPI().Components.Schemas.RegisterTypeAlias(reflect.TypeFor[money.Amount](), reflect.TypeFor[exactAmount]())
	return a
}

type reply[T any] struct{ Body T }

// route serves an operation. Its handler checks the parameters and reads the
// body, so that each has one set of rules, whose messages never quote it.
func route[I, O any](a api, handler func(context.Context, *I) (*O, error), op huma.Operation, errors ...fault.Kind) {
	body := op.RequestBody
	op.Tags, op.SkipValidateParams, op.RequestBody = []string{"ExpenseDesk"}, true, nil
	a.problems(&op, errors)
	huma.Register(a, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		exchangeOf(ctx).err = err
		return out, err
	})
	if body != nil {
		// Huma would consume a body that it knew of when the route was registered.
		described := *a.OpenAPI().Paths[op.Path].Post
		described.RequestBody = body
		a.OpenAPI().Paths[op.Path].Post = &described
	}
}

func (a api) describe(other Elsewhere) {
	op := &huma.Operation{
		OperationID: other.ID, Method: http.MethodPost, Path: other.Path, Summary: other.Summary, Tags: []string{other.Function},
		RequestBody: a.body(other.Request),
		Responses:   map[string]*huma.Response{"200": {Description: "OK", Content: a.content(jsonType, other.Reply)}},
	}
	a.problems(op, other.Errors)
	a.OpenAPI().AddOperation(op)
}

// Problem describes what fault.Write sends: RFC 9457 problem details.
type Problem struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"What went wrong. It never quotes the request."`
}

func (a api) problems(op *huma.Operation, kinds []fault.Kind) {
	if op.Responses == nil {
		op.Responses = map[string]*huma.Response{}
	}
	for _, kind := range append(kinds, fault.Unauthenticated, fault.Unavailable) {
		op.Responses[strconv.Itoa(int(kind))] = &huma.Response{
			Description: http.StatusText(int(kind)), Content: a.content("application/problem+json", Problem{}),
		}
	}
}

func (a api) body(value any) *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: a.content(jsonType, value)}
}

func (a api) content(mediaType string, value any) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: a.OpenAPI().Components.Schemas.Schema(reflect.TypeOf(value), true, "")}}
}

// handler serves the routes and the document.
func (a api) handler() http.Handler {
	a.refineSchemas()
	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(a.OpenAPI()) })
	a.mux.HandleFunc("GET "+openAPIPath, func(w http.ResponseWriter, r *http.Request) {
		text, err := document()
		if err != nil {
			fault.Write(exchangeOf(r.Context()).ResponseWriter, r, err)
			return
		}
		w.Header().Set("Content-Type", jsonType)
		_, _ = w.Write(text)
	})
	return withExchange(a.mux)
}

// refineSchemas adds what Go's types cannot say: no list is ever null, a review
// or an outcome can be, and statuses and holds come from fixed sets.
func (a api) refineSchemas() {
	schemas := a.OpenAPI().Components.Schemas.Map()
	for _, schema := range schemas {
		for _, property := range schema.Properties {
			property.Nullable = false
		}
	}
	record := schemas["Record"].Properties
	for _, name := range []string{"review", "outcome"} {
		record[name] = &huma.Schema{AnyOf: []*huma.Schema{record[name], {Type: "null"}}}
	}
	record["status"].Enum, record["holds"].Items.Enum = enum(expense.Statuses), enum(expense.Holds())
}

func enum[T ~string](values []T) (all []any) {
	for _, value := range values {
		all = append(all, string(value))
	}
	return all
}

type exactAmount struct{}

func (exactAmount) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeNumber, Description: "Exact, with two decimals."}
}

type writtenAmount struct{}

func (writtenAmount) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeNumber}, {Type: huma.TypeString}}, Examples: []any{75.5}}
}

type pageLimit string

func (pageLimit) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeInteger, Minimum: new(1.0), Maximum: new(float64(report.MaxLimit))}
}
