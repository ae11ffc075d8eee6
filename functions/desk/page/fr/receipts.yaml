# Receipts, in the form and on an expense's page.

Receipt: Justificatif
Receipts: Justificatifs
It has none.: Elle n’en a aucun.
Receipt %d: Justificatif %d
"%s, %s kB": "%s, %s ko"
Open the file (%s): Ouvrir le fichier (%s)
This browser cannot show the file here.: Ce navigateur ne peut pas afficher le fichier ici.
Remove: Supprimer
Remove…: Supprimer…
Delete this receipt: Supprimer ce justificatif

# Sending one
Add a receipt: Ajouter un justificatif
Add a photo or a PDF of the receipt: Ajoutez une photo ou un PDF du justificatif
Add to the expense: Joindre à la note de frais
A receipt is kept as it is. Cover any card or account number on it.:
  Un justificatif est conservé tel quel. Masquez-y tout numéro de carte ou de compte.
"%d receipt is kept with this form.": "%d justificatif est conservé avec ce formulaire."
"%d receipts are kept with this form.": "%d justificatifs sont conservés avec ce formulaire."
Sending %s…: Envoi de %s…
It is larger than 10 MiB.: Il dépasse 10 Mio.
An expense has at most 10 receipts.: Une note de frais compte au plus 10 justificatifs.
The desk did not answer. Choose the file again.: L’application n’a pas répondu. Choisissez de nouveau le fichier.
The receipt was added: Le justificatif a été ajouté
No receipt was added: Aucun justificatif n’a été ajouté
The receipt was removed: Le justificatif a été supprimé
The receipt was not removed: Le justificatif n’a pas été supprimé

# What the model read
Fill in from the receipt: Remplir d’après le justificatif
The model filled in what it read on the receipt. Check it before you submit.:
  Le modèle a rempli ce qu’il a lu sur le justificatif. Vérifiez avant d’envoyer.
"The model read:": "Le modèle a lu :"
tax %s: dont taxes %s
Claimed: Demandé
On the receipt: Sur le justificatif
What was read on a receipt: Ce qui a été lu sur un justificatif
