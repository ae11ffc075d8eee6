# The new-expense form
A small, clean expense is approved at once. Any other goes to a reviewer.:
  Une petite dépense sans anomalie est validée aussitôt. Les autres sont transmises à un valideur.
Amount: Montant
Currency: Devise
Category: Catégorie
Date: Date
Description: Description
Merchant: Fournisseur
Reference: Référence
Submitter: Demandeur
What was it for, and with whom?: Pour quel motif, et avec qui ?
Who was paid: Qui a été payé
Receipt no.: Nº de pièce
Meals: Repas
Travel: Déplacements
Lodging: Hébergement
Transport: Transport
Software: Logiciels
Supplies: Fournitures
Training: Formation
Submit expense: Envoyer la note de frais
The expense was not submitted: La note de frais n’a pas été envoyée
The expense could not be confirmed; it is safe to submit it again:
  L’envoi n’a pas pu être confirmé ; vous pouvez le renouveler sans risque
This is the draft that you had started.: Voici le brouillon que vous aviez commencé.
Start again: Recommencer
Type %s or %s.: Saisissez %s ou %s.
If you mean thousands, type %s.: S’il s’agit de milliers, saisissez %s.

Card, bank and identity numbers are removed from what you type before it is stored.:
  Les numéros de carte, de compte et d’identité sont retirés de votre saisie avant son enregistrement.
