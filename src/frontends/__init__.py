"""The ways to play: curses, plain text, JSON lines, and the command line that picks one."""
