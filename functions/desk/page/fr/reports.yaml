# The overview
Expenses dated %s to %s.: Notes de frais de la période %s – %s.
Period: Période
Earlier: Avant
Later: Après
Approved spending: Dépenses validées
of %s: sur %s
"%s of %s": "%s sur %s"
Mean time to decision: Délai moyen de décision
None yet: Aucun
Still waiting: Encore en attente
Nothing has been approved.: Rien n’a été validé.
No expenses in these months: Aucune note de frais sur cette période
Totals follow the date on each expense.: Les totaux suivent la date de chaque dépense.
Show the latest: Afficher les derniers mois
"%s. The table that follows has the figures.": "%s. Les chiffres figurent dans le tableau qui suit."
Show as a table: Afficher le tableau
Spending by month: Dépenses par mois
Spending by category: Dépenses par catégorie
Approved, in %s: Validées, en %s
Month: Mois
"%d others": "%d autres"
Share auto-approved: Part validée d’office
Of each month’s expenses: Sur les notes de frais du mois
Time to decision: Délai de décision
Expenses that people decided: Notes traitées par un valideur
Time: Délai
Decisions: Décisions
Within %s: En %s au plus
Over %s: Plus de %s
More: Plus
bn: Md

# The export
A CSV file for the ledger, with exact amounts, who decided and when.:
  Un fichier CSV pour la comptabilité, avec les montants exacts, l’auteur et la date de chaque décision.
First day: Du
Last day: Au
The days are optional, in %s, and those of the decision or else of receipt.:
  Les dates sont facultatives. Ce sont celles de la décision, à défaut de la réception (fuseau %s).
Download CSV: Télécharger le CSV
Nothing was exported: Rien n’a été exporté
