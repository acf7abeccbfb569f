"""Finding damage in a store, and salvaging the games in it."""
