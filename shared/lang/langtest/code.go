package langtest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// Printed returns the messages that Go files give to a Printer's Text and Plural.
func Printed(t testing.TB, patterns ...string) []Text {
	t.Helper()
	return search(t, patterns, false, func(node ast.Node) ([]ast.Expr, bool) {
		name, args := callOf(node)
		switch {
		case strings.HasSuffix(name, ".Text") && len(args) > 0:
			return args[:1], true
		case strings.HasSuffix(name, ".Plural") && len(args) > 2:
			return args[1:3], true
		}
		return nil, true
	})
}

// Faults returns the messages that Go files give to fault.New and fault.Wrap, and
// their constants that are called message.
func Faults(t testing.TB, patterns ...string) []Text {
	t.Helper()
	return search(t, patterns, true, func(node ast.Node) ([]ast.Expr, bool) {
		if spec, isSpec := node.(*ast.ValueSpec); isSpec && spec.Names[0].Name == "message" {
			return spec.Values, true
		}
		switch name, args := callOf(node); name {
		case "fault.New":
			return args[1:2], true
		case "fault.Wrap":
			return args[2:3], true
		}
		return nil, true
	})
}

var (
	// Logs, panics and lists of words are shown to nobody.
	unshownCall = regexp.MustCompile(`^(slog\.\w+|panic|regexp\.\w+|strings\.(Fields|Contains\w*))$`)
	word        = regexp.MustCompile(`(^|[^%\pL])\pL\pL`)
)

// Phrases returns every string of several words in Go files. It is for rules, which
// build their sentences in too many ways to list.
func Phrases(t testing.TB, patterns ...string) []Text {
	t.Helper()
	return search(t, patterns, true, func(node ast.Node) ([]ast.Expr, bool) {
		if _, isField := node.(*ast.Field); isField {
			return nil, false // Its only string is its tag.
		}
		if name, _ := callOf(node); unshownCall.MatchString(name) {
			return nil, false
		}
		expr, isExpr := node.(ast.Expr)
		if isExpr && strings.Contains(formatOf(expr), " ") {
			return []ast.Expr{expr}, false
		}
		return nil, true
	})
}

// Constants returns the strings that Go files declare under names with a prefix.
func Constants(t testing.TB, prefix string, patterns ...string) []string {
	t.Helper()
	texts := search(t, patterns, false, func(node ast.Node) ([]ast.Expr, bool) {
		if spec, isSpec := node.(*ast.ValueSpec); isSpec && strings.HasPrefix(spec.Names[0].Name, prefix) {
			return spec.Values, false
		}
		return nil, true
	})
	var values []string
	for _, text := range texts {
		values = append(values, text.English)
	}
	return values
}

// picker returns the texts at a node, and whether to look inside it.
type picker func(ast.Node) (texts []ast.Expr, enter bool)

func search(t testing.TB, patterns []string, finished bool, pick picker) []Text {
	t.Helper()
	var texts []Text
	for _, name := range filesOf(t, patterns) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			picked, enter := pick(node)
			for _, expr := range picked {
				if english := formatOf(expr); word.MatchString(english) {
					texts = append(texts, Text{english, name, finished})
				}
			}
			return enter
		})
	}
	return texts
}

func callOf(node ast.Node) (name string, args []ast.Expr) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall {
		return "", nil
	}
	return types.ExprString(call.Fun), call.Args
}

// formatOf returns a string or a sum of strings, with %s for what is not written out.
func formatOf(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		if expr.Kind == token.STRING {
			text, _ := strconv.Unquote(expr.Value) // The parser has checked it.
			return text
		}
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			return formatOf(expr.X) + formatOf(expr.Y)
		}
	}
	return "%s"
}
