"""A bot that plays through `slide2048 --json`, as one in any language could.

`python json_bot.py [SEED]`
"""

import json
import subprocess
import sys

PREFERENCE = ("up", "left", "right", "down")

if __name__ == "__main__":
    seed = sys.argv[1] if len(sys.argv) > 1 else "1"
    command = [sys.executable, "-m", "slide2048", "--json", "--seed", seed]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as game:
        for line in game.stdout:
            state = json.loads(line)
            if state["over"]:
                print(f"Game over: {state['score']} points in {state['moves']} moves.")
                break
            move = next(move for move in PREFERENCE if move in state["legal"])
            print(move, file=game.stdin, flush=True)
    sys.exit(game.returncode)
