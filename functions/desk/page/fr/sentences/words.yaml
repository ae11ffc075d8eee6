# The parts of which the rules build their sentences. A field has its article, and
# what is said of a field agrees with either gender.

"%s %v": "%v %v"
the %s %v: "%v %v"
"%s; %s": "%v ; %v"
"%s, %s": "%v, %v"
"%s and %s": "%v et %v"
"%s or %s": "%v ou %v"
"%s: %w": "%v : %v"
"%d (%q)": "%d (%q)"
"%d": "%d"
"%q": "%q"
"; ": " ; "

# Fields
amount: le montant
attributes: la liste des attributs
card: la carte
category: la catégorie
credit: le crédit
currency: la devise
date: la date
decision: la décision
description: la description
description or merchant: la description ou le fournisseur
direction: le sens
merchant: le fournisseur
notes: le commentaire
reference: la référence
receipts: les justificatifs
revision: la version
stand_in: le suppléant
submitter: le demandeur
from: la date de début
to: la date de fin
date-order: l’ordre des dates
decimal-mark: le séparateur décimal
separator: le séparateur
spending: le signe des dépenses
dmy: jour, mois, année
mdy: mois, jour, année
ymd: année, mois, jour

# Statuses
pending: en attente
approved: validée
rejected: refusée
invalid: invalide
Pending: En attente
Approved: Validée
Rejected: Refusée
Invalid: Invalide
returned: renvoyée
withdrawn: retirée
void: annulée
Returned: Renvoyée
Withdrawn: Retirée
Void: Annulée

# Steps of a history
Answered: Réponse apportée
Corrected: Corrigée
Receipt added: Justificatif ajouté
Receipt removed: Justificatif supprimé

# What the screen removes
SSN: Numéro de sécurité sociale américain
ITIN: Numéro fiscal américain
Credit Card: Carte bancaire
Bank Account: Compte bancaire
Passport: Passeport
NIR: Numéro de sécurité sociale
ID Number: Numéro d’identité
Date of Birth: Date de naissance
Secret: Mot de passe ou clé

# What is wrong with a field
is missing: manque
is empty: est vide
"%s is empty": "%v est vide"
is zero: vaut zéro
is longer than %d characters: dépasse %d caractères
is before the year %d: précède l’année %d
is not a calendar date written as YYYY-MM-DD: n’est pas un jour du calendrier au format AAAA-MM-JJ
is not an ISO 4217 code such as USD: n’est pas un code ISO 4217 tel que EUR
names more than one person: désigne plusieurs personnes
is not a number: n’est pas un nombre
has a fraction of a cent: comporte une fraction de centime
"has too many decimals: %s has %d": "a trop de décimales : la devise %s en compte %d"
is larger than 999,999,999.99: dépasse 999 999 999,99
"is ambiguous: its separator may mark thousands or decimals":
  "prête à confusion : son séparateur peut marquer les milliers ou les décimales"
"%s is given twice, with different values": "%v figure deux fois, avec des valeurs différentes"
"%s is not text": "%v n’est pas du texte"
