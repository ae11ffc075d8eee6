# An expense's questions, corrections and ending.

# The Decision card
A second approver is needed.: Un second valideur est nécessaire.
An approver will decide this expense.: Un valideur traitera cette note de frais.
Assigned to %s.: Attribuée à %s.
It waits for its owner’s answer.: Elle attend la réponse de son bénéficiaire.
Its owner withdrew it, so your decision was not recorded:
  Son bénéficiaire l’a retirée ; votre décision n’a donc pas été enregistrée
Approve for less…: Valider en partie…
Amount to pay, in %s: Montant à payer, en %s
Approve this amount: Valider ce montant
Approved for less than the %s claimed: Validée en partie, pour %s demandés
Reason: Motif
Reason, which the expense’s owner can read: Motif, que le bénéficiaire pourra lire
Return with a question…: Renvoyer avec une question…
Question for the expense’s owner: Question pour le bénéficiaire
Return expense: Renvoyer la note de frais
"Return: write a question, then %s %s": "Renvoyer : écrivez une question, puis %s %s"
Withdraw…: Retirer…
Withdraw expense: Retirer la note de frais
Void the approval…: Annuler la validation…
Void the approval: Annuler la validation
This cannot be undone. If the expense was already paid, tell finance too.:
  C’est définitif. Si la note a déjà été payée, prévenez aussi la comptabilité.

# Answering and correcting
Your answer: Votre réponse
Your answer or note, for the approver: Votre réponse ou votre commentaire, pour le valideur
Send to the approver: Envoyer au valideur
Correct the expense: Corriger la note de frais
A changed claim is checked and approved again.: Une note modifiée est de nouveau contrôlée et validée.
Cancel: Abandonner

# The history
"%s by %s, standing in for %s": "%s par %s, en remplacement de %s"
Voided: Annulée
Revision: Version
was: était
is now: est maintenant
nothing: rien
A note in the history: Un commentaire de l’historique

# What came of a change
Returned %s: "Renvoyée : %s"
Your note was sent: Votre commentaire a été envoyé
Your correction was sent: Votre correction a été envoyée
The expense was withdrawn: La note de frais a été retirée
The approval was voided: La validation a été annulée
The expense now waits for an approver.: La note de frais attend maintenant un valideur.
Nothing was changed: Rien n’a été modifié
That could not be confirmed; it is safe to try again:
  L’opération n’a pas pu être confirmée ; vous pouvez la refaire sans risque
