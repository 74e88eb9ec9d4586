"""A fixed piece of work whose node count is the same on every machine."""

from horsemill.morris.engine.driver import Engine
from horsemill.morris.rules.position import Position

POSITIONS = (
    Position.start(),
    Position.parse(".../.../.../..WWBW/.B./.../... b 6 7"),
    Position.parse("WWW/BB./.W./.B...W/.../.../..B w 4 4"),
    Position.parse(".../BWW/WW./.B.BW./.B./WWW/.B. b 1 2"),
    Position.parse("..B/WBW/.WB/WWBB.W/..B/BW./W.. w 0 0"),
    Position.parse(".WB/BW./.B./WBWWBW/.WB/BWB/.B. b 0 0"),
    Position.parse(".../..B/..W/.BBWB./..W/BWB/.W. w 0 0"),
    Position.parse("WB./.W./.B./B.B.../B../.B./BW. w 0 0"),
    Position.parse("WW./BB./.W./BBW.W./.../.../... b 4 5", rules="tournament"),
    Position.parse(".B./.B./BBB/.BW.../W../.WW/WB. w 0 0", rules="no-flying"),
)
_DEPTH = 8


def signature(engine: Engine) -> int:
    """It changes with the search's behaviour or the weights, and a refactoring leaves it alone."""
    engine.clear()
    return sum(engine.search(position, depth=_DEPTH).nodes for position in POSITIONS)
