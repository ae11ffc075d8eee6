# What the expense rules say.

# Holds
Security alert: Alerte de sécurité
Its text tries to give orders to the reviewer, so it was kept from the model.:
  Son texte cherche à donner des ordres au valideur ; il n’a donc pas été transmis au modèle.
Personal data: Données personnelles
It held personal data, which was removed.: Elle contenait des données personnelles, qui ont été retirées.
Unclear submitter: Demandeur incertain
Its submitter is not plainly one person, so the limits on that person cannot be checked.:
  Son demandeur ne désigne pas clairement une seule personne ; ses plafonds ne peuvent donc pas être vérifiés.
Unread field: Champ non lu
Its merchant or reference could not be read, or its message may name another currency.:
  Son fournisseur ou sa référence n’a pas pu être lu, ou son message indique peut-être une autre devise.
Over threshold: Seuil atteint
Its amount is at or above the threshold for automatic approval.:
  Son montant atteint ou dépasse le seuil de validation automatique.
Refund: Avoir
"Its amount is negative: a refund or a credit.": "Son montant est négatif : un remboursement ou un avoir."
May not be spending: Dépense incertaine
In its file it reads like money coming in, or like the repayment of a card.:
  Dans son fichier, elle ressemble à une entrée d’argent ou au règlement d’une carte.
Other currency: Autre devise
It is not in the home currency, and amounts are never converted.:
  Elle n’est pas dans la devise de l’entreprise, et les montants ne sont jamais convertis.
Future date: Date future
It is dated after the day on which it was received.: Sa date est postérieure au jour de sa réception.
Too old: Trop ancienne
It is older than the policy allows.: Elle dépasse le délai prévu par la politique de frais.
Possible duplicate: Doublon possible
Another claim looks like the same purchase, by its owner, amount and date, or by its transaction id.:
  Une autre note semble porter sur le même achat, d’après son bénéficiaire, son montant et sa date, ou son identifiant d’opération.
After a rejection: Après un refus
A claim by the same person for the same date was rejected.:
  Une note de la même personne, à la même date, a été refusée.
Possible split: Fractionnement possible
With it, the submitter's small claims in this category on this date reach twice the threshold.:
  Avec elle, les petites dépenses du demandeur dans cette catégorie, à cette date, atteignent deux fois le seuil.
Monthly cap: Plafond mensuel
With it, the submitter's automatic approvals this month pass twenty times the threshold.:
  Avec elle, les validations automatiques du demandeur dépassent ce mois-ci vingt fois le seuil.

# What is stored with an expense
"Auto-approved: below the threshold, and no rule holds it.":
  "Validée d’office : elle est sous le seuil, et aucune règle ne la retient."
Scored %d of %d by fixed rules, without a model. %s:
  Risque de %d sur %d d’après des règles fixes, sans modèle. %v
"The amount is large: %d times %s.": "Le montant est élevé : %d fois %v."
The amount is round, as an estimate would be.: Le montant est rond, comme le serait une estimation.
It mentions %q.: Elle mentionne %q.

# Submitting
amount and currency name different currencies: le montant et la devise indiquent deux devises différentes
an attribute is longer than %d bytes: un attribut dépasse %d octets
the message has more than %d attributes: le message compte plus de %d attributs
the expense is larger than %d bytes: la note de frais dépasse %d octets
the message holds more than one expense, so send each on its own:
  le message contient plusieurs notes de frais ; envoyez-les une par une
the message is not a JSON object: le message n’est pas un objet JSON
the message is not a JSON object%s: le message n’est pas un objet JSON%v
": it is empty": " : il est vide"
": send one expense between { and }": " : envoyez une seule note de frais entre { et }"
": the JSON breaks or ends at line %d, column %d": " : le JSON est incorrect ou s’arrête à la ligne %d, colonne %d"
only a reviewer may submit an expense for someone else:
  seul un valideur peut envoyer une note de frais pour quelqu’un d’autre

# Deciding
there is no such expense: cette note de frais n’existe pas
only a reviewer may do this: cette action est réservée aux valideurs
a flagged expense must be opened and decided on its own: une note signalée doit être ouverte et traitée à part
a rejection needs notes that say why: un refus doit être motivé
nobody may decide an expense that is theirs or that they submitted:
  vous ne pouvez pas traiter une note de frais qui est la vôtre ou que vous avez envoyée
the amount is above your approval limit of %s: le montant dépasse votre plafond de validation de %v
the amount is above your approval limit under the policy %s:
  le montant dépasse votre plafond de validation selon la politique de frais %s
your approval limit is in %s, so an expense in %s needs a reviewer with no limit:
  votre plafond de validation est en %s ; une note en %s requiert donc un valideur sans plafond
the decision must be %q or %q: la décision doit être %q ou %q
the expense is at revision %d, which is not the one that you decided on:
  la note de frais en est à la version %d, qui n’est pas celle que vous avez examinée
"the expense was held under the policy %s: set EXPENSE_POLICY to approve it":
  "la note a été mise en attente selon la politique de frais %s : définissez EXPENSE_POLICY pour la valider"
the notes are longer than %d characters: le commentaire dépasse %d caractères
you have approved this expense, and it waits for a second person:
  vous avez validé cette note de frais, qui attend un second valideur
an invalid expense cannot be decided; correct it and send it again:
  une note de frais invalide ne peut pas être traitée ; corrigez-la et renvoyez-la
the expense was already %s by %s: la note de frais a déjà été %v par %s

# Lists and the export
"%s must be a date such as 2026-06-30 or an RFC 3339 time":
  "%v doit être une date telle que 2026-06-30, ou un horodatage RFC 3339"
from must come before to: la date de début doit précéder la date de fin
only a reviewer may list someone else's expenses:
  seul un valideur peut consulter les notes de frais de quelqu’un d’autre
the limit must be from 1 to %d: la limite doit être comprise entre 1 et %d
the status must be one of %v: le statut doit figurer parmi %s
