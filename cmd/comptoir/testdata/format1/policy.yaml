version: fixture
threshold: 100.00
people:
  alice@example.com: [Alice Martin, E-1042]
reviewers:
  alice@example.com:
    limit: 2000.00
  carol@example.com:
    limit: 10000.00
  dave@example.com:
  erin@example.com:
second_approver_above: 5000.00
remind_after_days: 3
