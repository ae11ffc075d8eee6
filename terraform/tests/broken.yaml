reviewers: [dave@example.com
