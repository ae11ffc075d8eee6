# What every page has. lang.Catalogue explains the entries.
#
# An expense is a « note de frais », a reviewer a « valideur », a submitter a
# « demandeur », an owner a « bénéficiaire » and a receipt a « justificatif ».

Skip to the content: Aller au contenu
Main: Navigation principale
New: Créer
New expense: Nouvelle note
Queue: À valider
Expenses: Notes de frais
My expenses: Mes notes de frais
Overview: Synthèse
Import: Import
Export: Export
"%s: %s": "%s : %s"
optional: facultatif
No date: Sans date
No amount: Sans montant
under 1 min: "< 1 min"
"%d days": "%d jours"

# Shortcuts
Keyboard shortcuts: Raccourcis clavier
Enter: Entrée
Esc: Échap
Down and up a list; %s opens: Descendre ou monter dans une liste ; %s pour ouvrir
Select for bulk approval: Cocher pour une validation groupée
Approve: Valider
"Reject: say why, then %s %s": "Refuser : saisir le motif, puis %s %s"
Skip to the next expense: Passer à la note suivante
Filter; %s leaves a field: Filtrer ; %s pour quitter un champ
Queue, expenses, overview: À valider, notes de frais, synthèse
Use shortcuts: Activer les raccourcis
Close: Fermer

# The person, in a local run
Acting as: En tant que
Act as: Agir en tant que
Switch: Changer
This is a local run, so you can be anyone. Nobody decides an expense of their own.:
  En local, vous pouvez prendre n’importe quelle identité. Personne ne valide ses propres notes de frais.

# Errors
That did not work: L’opération a échoué
Not found: Introuvable
Not allowed: Accès refusé
This cannot be read: Données illisibles
The desk is waiting for an upgrade: L’application attend une mise à niveau
The desk is unavailable: L’application est indisponible
Expenses may be waiting, but none can be shown until this passes.:
  Des notes de frais sont peut-être en attente, mais aucune ne peut être affichée pour le moment.
Try again: Réessayer
Back to the desk: Retour à l’accueil
"%d expense cannot be read and is left out": "%d note de frais est illisible et n’est pas affichée"
"%d expenses cannot be read and are left out": "%d notes de frais sont illisibles et ne sont pas affichées"
"The stored data is damaged, or comes from a later release. Tell whoever runs Comptoir:":
  "Les données sont endommagées ou proviennent d’une version plus récente. Prévenez l’administrateur de Comptoir :"
