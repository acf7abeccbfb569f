"""Play by lines of text: in words for people, and in JSON for programs."""
