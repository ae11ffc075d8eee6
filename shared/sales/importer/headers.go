package importer

import (
	"regexp"
	"sync"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// This file has every word that the import looks for in a header.

// The fields of a row, as Options.Columns, questions and reports name them.
const (
	FieldReference = "reference"
	FieldLabel     = "label"
	FieldStock     = "stock"
	FieldPrice     = "price"
	FieldVAT       = "vat"
	FieldCurrency  = "currency"
	FieldBreaks    = "breaks"
	FieldFrom      = "from"
)

var fields = []table.Field{
	{Name: FieldReference, Required: true, Headers: []string{
		"reference", "réf", "référence article", "réf article", "référence produit", "réf produit",
		"code article", "code produit", "référence interne", "internal reference", "sku", "variant sku",
		"item code", "product code", "part number", "part no", "item number", "item no", "stock code", "code",
	}},
	{Name: FieldLabel, Headers: []string{
		"désignation", "libellé", "label", "libellé article", "désignation article", "product name", "item name",
		"nom du produit", "name", "nom", "intitulé", "title", "description", "item description", "product description",
		"produit", "product", "article", "item",
	}},
	{Name: FieldStock, Headers: []string{
		"stock", "stock physique", "stock réel", "quantité en stock", "qté en stock", "qté stock", "en stock",
		"on hand", "qty on hand", "quantity on hand", "stock quantity", "stock qty", "quantity in stock", "qty in stock",
		"stock level", "in stock", "inventory", "stock disponible", "quantité disponible", "quantité", "qté", "quantity", "qty",
	}},
	{Name: FieldPrice, Headers: []string{
		"prix de vente ht", "prix vente ht", "pv ht", "prix unitaire ht", "pu ht", "prix ht", "tarif ht",
		"unit price ht", "price ht", "unit price excl vat", "unit price ex vat", "price excl vat", "price ex vat",
		"price excl tax", "net price", "sales price", "selling price", "prix de vente",
		"unit price", "prix unitaire", "pu", "price", "prix", "tarif",
	}},
	{Name: FieldVAT, Headers: []string{"taux de tva", "taux tva", "vat rate", "tax rate", "tva", "vat", "taxe", "tax"}},
	{Name: FieldCurrency, Headers: []string{"currency", "devise"}},
	{Name: FieldBreaks, Headers: []string{
		"breaks", "price breaks", "quantity breaks", "tiers",
		"paliers", "paliers de prix", "prix dégressifs", "tarif dégressif", "tarifs dégressifs",
	}},
	{Name: FieldFrom, Headers: []string{
		"à partir de", "from", "from quantity", "from qty", "palier", "quantité min", "quantité minimum",
		"qté min", "qté mini", "min qty", "min quantity", "minimum quantity",
	}},
}

var stockHint = importing.Hint{
	Field:  FieldStock,
	Words:  []string{"stock"},
	Except: []string{"code", "min", "mini", "minimum", "max", "maxi", "maximum", "alerte", "value", "valeur"},
}

var vatHint = importing.Hint{
	Field:  FieldVAT,
	Words:  []string{"tva", "vat"},
	Except: []string{"prix", "price", "tarif"},
}

// tierHeader matches "Prix 100+", "Price >= 100" and "Prix HT à partir de 100
// pièces", once in lower case. It does not match "Prix x100" or "Prix 2026".
var tierHeader = sync.OnceValue(func() *regexp.Regexp {
	const (
		price    = `(?:(?:unit )?price|prix|tarif|p\.?u\b)`
		from     = `(?:>=|≥|from|d[eè]s|partir de)[\p{Zs}_]*`
		quantity = `(\d[\d\p{Zs},.]*)`
		orMore   = `(?:\+|et plus|ou plus|or more|and up)`
	)
	return regexp.MustCompile(`^` + price + `\D*?(?:` + from + quantity + `|` + quantity + orMore + `)`)
})

// otherPrices mark a tier's header as a price with tax, or a buying price.
var otherPrices = []string{"ttc", "achat"}
