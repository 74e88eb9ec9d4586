"""An engine for the match tests. It plays the first legal action, or fails in the way that it is told to."""

import subprocess
import sys
import time

from horsemill.morris import CLASSIC, Game
from horsemill.morris.protocol.actions import ActionGame
from horsemill.morris.protocol.settings import Options

fault, options, games = sys.argv[1], Options(CLASSIC), 0
if fault in ("stall", "orphan"):
    helper = subprocess.Popen(
        [sys.executable, "-c", "import time; time.sleep(600)"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    print("helper", helper.pid, file=sys.stderr, flush=True)
for line in sys.stdin:
    name, *words = line.split()
    if name == "quit":
        break
    if name == "uci" and fault != "mute":
        print("id name Fake\nuciok", flush=True)
    elif name == "isready":
        print("readyok", flush=True)
    elif name == "ucinewgame":
        games += 1
    elif name == "setoption":
        options.set(words[1], words[3])
    elif name == "position":
        state = ActionGame(Game(rules=options.variant.rules))
        for action in words[2:]:
            state.play(action)
    elif name == "go":
        if fault in ("die", "orphan"):
            sys.exit(3)
        if fault == "stall" and games == 2:
            print("stalling", file=sys.stderr, flush=True)
            time.sleep(600)
        while fault in ("hang", "flood"):
            print("info depth 1", flush=True) if fault == "flood" else time.sleep(60)
        action = {"illegal": "a1-g7", "resign": "none"}.get(fault) or next(iter(state.turns()))[0]
        print(f"info string no bestmove yet\ninfo depth 1 score cp 0 nodes 1 bestmove {action}", flush=True)
