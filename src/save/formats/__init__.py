"""Game files: one reader for each format."""
