"""Nine Men's Morris: rules, records, perfect play and an opponent.

Each name is imported on first use, so that the rules load quickly and without NumPy or Numba.
"""

# To add a name: one line in the table, one import for type checkers, one entry in __all__.
_MODULES = {
    "Analysis": "analysis.analyze",
    "analyze": "analysis.analyze",
    "ReviewedMove": "analysis.judgement",
    "LEVELS": "analysis.player",
    "Player": "analysis.player",
    "THEMES": "analysis.puzzle",
    "Puzzle": "analysis.puzzle",
    "find_puzzles": "analysis.puzzles",
    "Review": "analysis.review",
    "Summary": "analysis.review",
    "review": "analysis.review",
    "Evaluation": "analysis.values",
    "MoveValue": "analysis.values",
    "Game": "game",
    "GameResult": "game",
    "GameNode": "node",
    "perft": "counting",
    "read_games": "formats.games",
    "read_positions": "formats.positions",
    "POINT_NAMES": "board",
    "SYMMETRIES": "board",
    "Move": "move",
    "Outcome": "outcome",
    "Position": "position",
    "CLASSIC": "rules",
    "NO_FLYING": "rules",
    "TOURNAMENT": "rules",
    "Rules": "rules",
    "DoubleMill": "tactics",
    "Mill": "tactics",
    "OpenMill": "tactics",
    "Tablebase": "tables.tablebase",
    "Census": "tables.census",
    "solve": "tables.solver",
    "SolvePlan": "tables.solver",
    "SolveReport": "tables.solver",
    "verify": "tables.verification",
    "Verification": "tables.verification",
}

__all__ = [
    "CLASSIC",
    "LEVELS",
    "NO_FLYING",
    "POINT_NAMES",
    "SYMMETRIES",
    "THEMES",
    "TOURNAMENT",
    "Analysis",
    "Census",
    "DoubleMill",
    "Evaluation",
    "Game",
    "GameNode",
    "GameResult",
    "Mill",
    "Move",
    "MoveValue",
    "OpenMill",
    "Outcome",
    "Player",
    "Position",
    "Puzzle",
    "Review",
    "ReviewedMove",
    "Rules",
    "SolvePlan",
    "SolveReport",
    "Summary",
    "Tablebase",
    "Verification",
    "analyze",
    "find_puzzles",
    "perft",
    "read_games",
    "read_positions",
    "review",
    "solve",
    "verify",
]

TYPE_CHECKING = False  # Importing typing would take longer than all the rest.
if TYPE_CHECKING:
    from horsemill.morris.analysis.analyze import Analysis, analyze
    from horsemill.morris.analysis.judgement import ReviewedMove
    from horsemill.morris.analysis.player import LEVELS, Player
    from horsemill.morris.analysis.puzzle import THEMES, Puzzle
    from horsemill.morris.analysis.puzzles import find_puzzles
    from horsemill.morris.analysis.review import Review, Summary, review
    from horsemill.morris.analysis.values import Evaluation, MoveValue
    from horsemill.morris.board import POINT_NAMES, SYMMETRIES
    from horsemill.morris.counting import perft
    from horsemill.morris.formats.games import read_games
    from horsemill.morris.formats.positions import read_positions
    from horsemill.morris.game import Game, GameResult
    from horsemill.morris.move import Move
    from horsemill.morris.node import GameNode
    from horsemill.morris.outcome import Outcome
    from horsemill.morris.position import Position
    from horsemill.morris.rules import CLASSIC, NO_FLYING, TOURNAMENT, Rules
    from horsemill.morris.tables.census import Census
    from horsemill.morris.tables.solver import SolvePlan, SolveReport, solve
    from horsemill.morris.tables.tablebase import Tablebase
    from horsemill.morris.tables.verification import Verification, verify
    from horsemill.morris.tactics import DoubleMill, Mill, OpenMill
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = __import__(f"{__name__}.{_MODULES[name]}", fromlist=[name])
        globals()[name] = getattr(module, name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
