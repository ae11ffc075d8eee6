# Nothing is set yet.

# reviewers: [dave@example.com]
