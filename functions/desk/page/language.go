package page

import (
	"context"
	"fmt"
	"html/template"
	"net/http"
	"slices"

	"example.com/comptoir/shared/lang"
	"example.com/comptoir/shared/money"
)

// Catalogue has the French for all that the desk can show. Its files are in fr/.
var Catalogue = lang.NewCatalogue(files)

type languageKey struct{}

// Printer writes in the language of the page being served. Outside Set.Handle it
// writes English.
func Printer(ctx context.Context) lang.Printer {
	language, chosen := ctx.Value(languageKey{}).(lang.Language)
	if !chosen {
		language = lang.English
	}
	return Catalogue.In(language)
}

func (s *Set) withLanguage(r *http.Request) *http.Request {
	if s.EnglishOnly {
		return r
	}
	language := lang.FromHeader(r.Header.Get("Accept-Language"))
	return r.WithContext(context.WithValue(r.Context(), languageKey{}, language))
}

// text is a template's t. If an argument is markup the result is markup too, with
// every other argument escaped.
func (w writer) text(english string, args ...any) any {
	if !slices.ContainsFunc(args, isMarkup) {
		return w.Text(english, args...)
	}
	escaped := make([]any, len(args))
	for i, arg := range args {
		switch arg.(type) {
		case template.HTML, money.Amount:
			escaped[i] = arg
		default:
			escaped[i] = template.HTMLEscapeString(fmt.Sprint(arg))
		}
	}
	return template.HTML(w.Text(english, escaped...))
}

func isMarkup(arg any) bool {
	_, is := arg.(template.HTML)
	return is
}

// element returns a template function that wraps text in a tag, as an argument for t.
func element(tag string) func(any) template.HTML {
	return func(content any) template.HTML {
		escaped := template.HTMLEscapeString(fmt.Sprint(content))
		return template.HTML("<" + tag + ">" + escaped + "</" + tag + ">")
	}
}
