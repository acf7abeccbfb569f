"""The full-screen game. `loop.run` shows a screen; only `driver/` knows of curses."""
