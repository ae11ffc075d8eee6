package importer

import (
	"slices"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// This file has every word that the import looks for in a header.

// The fields of a row, as Options.Columns, questions and reports name them.
const (
	FieldDate        = "date"
	FieldAmount      = "amount"
	FieldCredit      = "credit"
	FieldCurrency    = "currency"
	FieldSubmitter   = "submitter"
	FieldCategory    = "category"
	FieldDescription = "description"
	FieldMerchant    = "merchant"
	FieldReference   = "reference"
)

var fields = []table.Field{
	{Name: FieldDate, Required: true, Headers: []string{
		"expense date", "transaction date", "trans date", "txn date", "purchase date",
		"date de la dépense", "date de dépense", "date d'achat", "date de transaction", "date d'opération", "date opération",
		"date", "timestamp", "payment date", "posting date", "posted date", "post date",
	}},
	{Name: FieldAmount, Required: true, Headers: []string{
		"montant ttc", "total ttc", "ttc", "gross amount", "amount incl vat", "billing amount", "billed amount",
		"amount|montant|total|total amount|montant total",
		"expense amount", "transaction amount", "transaction amt", "amt", "value", "cost", "somme",
		"debit", "money out", "paid out",
	}},
	{Name: FieldCredit, Headers: []string{"credit", "money in", "paid in"}},
	{Name: FieldCurrency, Headers: []string{
		"billing currency", "currency", "currency code", "devise", "monnaie", "transaction currency", "trx currency", "ccy",
	}},
	{Name: FieldSubmitter, Headers: []string{
		"submitter", "submitter email", "employee email", "cardholder email", "user email", "email", "email address", "courriel",
		"submitted by", "claimant", "employee", "employee name", "cardholder", "cardholder name", "card member", "user",
		"demandeur", "salarié", "collaborateur", "employé", "titulaire",
		"employee id", "employee number", "staff number", "matricule",
	}},
	{Name: FieldCategory, Headers: []string{
		"category", "expense category", "category name", "catégorie", "catégorie de dépense",
		"expense type", "type de dépense", "type de frais", "nature", "nature de la dépense",
		"g/l account description", "merchant category", "merchant type description",
	}},
	{Name: FieldDescription, Headers: []string{
		"description", "expense description", "transaction description", "purpose", "business purpose",
		"libellé", "motif", "objet", "memo", "comment", "comments", "commentaire", "details", "détail",
		"narrative", "note", "notes",
	}},
	{Name: FieldMerchant, Headers: []string{
		"merchant", "merchant name", "vendor", "vendor name", "supplier", "supplier name", "payee",
		"commerçant", "marchand", "fournisseur",
	}},
	// "ID" and "No." are not here: they are as often a row's number or a person's.
	{Name: FieldReference, Headers: slices.Concat([]string{
		"transaction id", "txn id", "trans id", "trx id", "batch transaction id", "fitid",
		"transaction reference", "transaction reference number", "transaction ref", "transaction number", "transaction no",
		"id de transaction", "id de la transaction", "id transaction",
		"identifiant de transaction", "identifiant de la transaction", "numéro de transaction", "n° de transaction",
		"référence de transaction", "référence de la transaction", "référence de l'opération", "référence opération",
	}, vagueReferenceHeaders)},
}

// vagueReferenceHeaders may head a transaction's id, but also a project's code or
// the numbers of the rows. The cells decide.
var vagueReferenceHeaders = []string{"reference", "reference number", "reference no", "ref", "ref no"}

// lastResortHeaders count only if the options give no value for their field. On a
// bank statement "Name" is the payee and "Type" the means of payment.
var lastResortHeaders = map[string][]string{
	FieldSubmitter: {"name", "nom"},
	FieldCategory:  {"type"},
}

var currencyHint = importing.Hint{
	Field:  FieldCurrency,
	Words:  []string{"currency", "devise", "ccy", "cur", "curr"},
	Except: []string{"original", "origine", "foreign", "amount", "montant"},
}

// debitWords mark a column of amounts as money going out.
var debitWords = []string{"debit", "out"}

// A header whose key has dateWord, or ends in dateSuffix, may show the order of dates.
const (
	dateWord   = "date"
	dateSuffix = "dt"
)

// A file with both of these headers is one of Comptoir's own exports.
const (
	exportIDHeader       = "id"
	exportDecisionHeader = "decided_at"
)

// fieldsFor returns the fields to look for under some options.
func fieldsFor(options Options) []table.Field {
	wanted := slices.Clone(fields)
	for i, field := range wanted {
		if options.defaultFor(field.Name) == "" {
			wanted[i].Headers = slices.Concat(field.Headers, lastResortHeaders[field.Name])
		}
	}
	return wanted
}
