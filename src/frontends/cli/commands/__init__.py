"""One module for each command, with `add_arguments(parser)` and `run(args) -> exit status`."""

COMMANDS = {
    "play": "resume or start a game (the default)",
    "hint": "show the best move for a board, or for the saved game",
    "stats": "show best scores, totals and past games",
    "resume": "make an earlier game the current one",
    "delete": "remove a game, after asking",
    "export": "write a game as JSON, or as a 2048verse replay",
    "import": "read games played here or elsewhere, or a board",
    "replay": "step through a game",
    "review": "say where a game went wrong",
    "practice": "try your own mistakes again, or take a lesson on a habit",
    "explore": "try moves on any board, and see their chances",
    "config": "show or change the language, the keys and other settings",
    "simulate": "play many games and sum them up",
    "watch": "see a bot of your own play",
    "train": "train the solver's evaluator",
    "rules": "print the rules and some advice",
}
"""Each command and its line of help."""
