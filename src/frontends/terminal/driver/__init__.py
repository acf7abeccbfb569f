"""The real terminal: curses, keys and signals."""
