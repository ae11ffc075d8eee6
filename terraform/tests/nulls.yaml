reviewers: [dave@example.com]
people:
managers:
auditors:
