# Managers, stand-ins and auditors.

My queue: Ma file
Expenses that it is your turn to decide.: Les notes de frais qu’il vous revient de traiter.
No expense is waiting for your decision.: Aucune note de frais n’attend votre décision.
Read only: Lecture seule

Stand-ins: Suppléants
You stand in for %s.: Vous remplacez %s.
"%s stands in for %s from %s to %s.": "%s remplace %s du %s au %s."
A stand-in sees and decides what you would, within your limit. The history names you both.:
  Un suppléant voit et traite ce que vous traiteriez, dans la limite de votre plafond. L’historique vous nomme tous les deux.
Nobody stands in now, or later.: Aucune suppléance n’est en cours ni prévue.
Who decides for you: Qui décide à votre place
The address that they sign in with: Son adresse de connexion
They can decide neither their own expenses nor yours.:
  Cette personne ne peut traiter ni ses notes de frais ni les vôtres.
Name the stand-in: Désigner le suppléant
