package deploytest

import (
	"encoding/json"
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/firestore"
	"example.com/comptoir/shared/testenv"
)

var update = flag.Bool("update", false, "rewrite terraform/indexes.json from the schema")

const regenerate = "go test ./scripts/deploytest -run TestIndexes -update"

// indexFile is terraform/indexes.json. Terraform knows a resource by its key, so
// a key changes only with its index.
type indexFile struct {
	Comment   string               `json:"//"`
	Composite map[string]composite `json:"composite"`
	Single    map[string]single    `json:"single"`
}

type composite struct {
	Database   string       `json:"database"`
	Collection string       `json:"collection"`
	Fields     []indexField `json:"fields"`
}

type indexField struct {
	Path string `json:"path"`
	Mode string `json:"mode"`
}

type single struct {
	Database   string   `json:"database"`
	Collection string   `json:"collection"`
	Field      string   `json:"field"`
	Orders     []string `json:"orders"`
	TTL        bool     `json:"ttl"`
}

func schemaIndexes() indexFile {
	file := indexFile{"Generated from shared/store/schema by: " + regenerate, map[string]composite{}, map[string]single{}}
	for _, point := range entry.Points {
		for _, collection := range point.Database.Collections {
			file.add(point.Database.Name, collection)
		}
	}
	return file
}

func (f indexFile) add(database string, c *store.Collection) {
	prefix, alone := database+"/"+c.Name+"/", map[string][]string{}
	for _, index := range c.Indexes() {
		order := "ASCENDING"
		if index.Descending {
			order = "DESCENDING"
		}
		if len(index.Filters) == 0 {
			alone[index.OrderBy] = append(alone[index.OrderBy], order)
			continue
		}
		var fields []indexField
		for _, name := range index.Filters {
			field := indexField{name, "ASCENDING"}
			if c.IsList(name) {
				field.Mode = "CONTAINS"
			}
			fields = append(fields, field)
		}
		key := prefix + strings.Join(index.Filters, ",") + "/" + index.OrderBy + " " + strings.ToLower(order)
		f.Composite[key] = composite{database, c.Name, append(fields, indexField{index.OrderBy, order})}
	}

	if c.Format > 1 {
		// An upgrade finds the documents of earlier formats by this index.
		alone[firestore.FormatField] = []string{"ASCENDING"}
	}
	names := append(c.FieldNames(), firestore.FormatField, firestore.BodyField)
	if c.Counting {
		names = []string{firestore.FormatField, firestore.CountersField}
	}
	if c.Expiring {
		names = append(names, firestore.ExpiresField)
	}
	for _, name := range names {
		orders := append([]string{}, slices.Compact(slices.Sorted(slices.Values(alone[name])))...)
		f.Single[prefix+name] = single{database, c.Name, name, orders, name == firestore.ExpiresField}
	}
}

func TestIndexesAreThoseOfTheSchema(t *testing.T) {
	path, want := filepath.Join(testenv.Root(), "terraform", "indexes.json"), schemaIndexes()
	if *update {
		text, err := json.MarshalIndent(want, "", "  ")
		check(t, err)
		write(t, path, string(text)+"\n")
	}
	if diff := cmp.Diff(want, decode[indexFile](t, read(t, path))); diff != "" {
		t.Errorf("terraform/indexes.json differs from the schema (-schema +file). Run: %s\n%s", regenerate, diff)
	}
}

// The emulator does not hold queries to all of Firestore's limits.
func TestNoQueryFiltersOnTwoLists(t *testing.T) {
	for _, point := range entry.Points {
		for _, c := range point.Database.Collections {
			for _, shape := range c.Shapes {
				lists := slices.DeleteFunc(slices.Concat(shape.Required, shape.Optional), func(name string) bool { return !c.IsList(name) })
				if len(lists) > 1 {
					t.Errorf("%s can be filtered on %v at once, but Firestore takes one array-contains", c.Name, lists)
				}
			}
		}
	}
}
