# Every way in which a policy can name someone.
People:
  Alice@Example.com: [Alice Martin, E-1042, 1042, alice@old.example.org]
  bob@example.com: Bob Stone
  gina@example.com:
  Hugo Petit: [hugo@example.com, hugo@old.example.org]
  Nobody Known: [E-7]
REVIEWERS:
  Carol@example.com:
  Dave <dave@example.com>: {limit: 500}
  Bob Stone: {limit: 100}
  group:finance@example.com:
managers:
  1042: mailto:erin@example.com
  alice@old.example.org: Bob Stone
  frank@branch.example.com: Not Listed
  ivan@example.com:
Auditors: [audit@example.org, books@other.iam.gserviceaccount.com, reviewer@localhost, 7, null]
