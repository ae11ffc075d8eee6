# The names of a row that adds up others. Case, accents and punctuation do not matter.

# Alone or beside the name of a group. It may also be a payee, as in "Total Energies".
total: total, totals, totaux, totale, totales, totaal, totalt, sum, somme, summe, gesamt, suma, summa, razem, 合计, 合計
# Anywhere in a short text.
subtotal: subtotal, subtotals, sous total, subtotale, subtotaal, zwischensumme, 小计, 小計
# As the whole text.
totals: >-
  grand total, total général, total ttc, total ht, total amount, montant total, total expenses, gesamtsumme, gesamtbetrag,
  totale generale
