# What came of the last action
Expense submitted: Note de frais envoyée
It is %s.: Elle est %v.
Submit another: En créer une autre
Approved %s: "Note validée : %s"
Rejected %s: "Note refusée : %s"
First approval given to %s: "Première validation donnée : %s"
It now waits for a second approver.: Elle attend maintenant un second valideur.
View: Voir
Nothing was approved: Aucune note de frais n’a été validée
You approved %d expense: Vous avez validé %d note de frais
You approved %d expenses: Vous avez validé %d notes de frais
"%d expense has your approval and needs a second approver":
  "%d note de frais a votre accord et attend un second valideur"
"%d expenses have your approval and need a second approver":
  "%d notes de frais ont votre accord et attendent un second valideur"
"%[2]s; %[1]d more needs a second approver": "%[2]s ; %[1]d autre attend un second valideur"
"%[2]s; %[1]d more need a second approver": "%[2]s ; %[1]d autres attendent un second valideur"
"%s; %d left out": "%s ; %d en échec"
