"""An engine for the match tests. It plays the first legal action, or fails in the way that it is told to."""

import sys
import time

from horsemill.morris import Game
from horsemill.morris.protocol.actions import ActionGame

fault, rules = sys.argv[1], "classic"
for line in sys.stdin:
    name, *words = line.split()
    if name == "quit":
        break
    if name == "uci" and fault != "mute":
        print("id name Fake\nuciok", flush=True)
    elif name == "isready":
        print("readyok", flush=True)
    elif words == ["name", "MayRemoveMultiple", "value", "true"]:
        rules = "tournament"
    elif name == "position":
        state = ActionGame(Game(rules=rules))
        for action in words[2:]:
            state.play(action)
    elif name == "go":
        if fault == "die":
            sys.exit(3)
        while fault in ("hang", "flood"):
            print("info depth 1", flush=True) if fault == "flood" else time.sleep(60)
        action = {"illegal": "a1-g7", "resign": "none"}.get(fault) or next(iter(state.turns()))[0]
        print(f"info string no bestmove yet\ninfo depth 1 score cp 0 nodes 1 bestmove {action}", flush=True)
