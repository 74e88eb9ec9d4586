"""The routes of the Puzzles tab. The page keeps the puzzle and the moves, and the library grades them."""

from itertools import islice

from starlette.routing import Route

from horsemill.errors import InputError, LimitError
from horsemill.morris.analysis.practice.mistakes import MistakePuzzle, mistake_puzzles
from horsemill.morris.analysis.practice.sheet import puzzle_sheet
from horsemill.morris.analysis.puzzles.grading import Grader
from horsemill.morris.analysis.puzzles.hunt import find_puzzles, puzzle_at
from horsemill.morris.analysis.puzzles.puzzle import THEMES, Puzzle
from horsemill.morris.rules.draws import NO_DRAWS
from horsemill.morris.rules.game import Game
from horsemill.morris.tables import Tablebase
from horsemill.web import limits, morris_json
from horsemill.web.fields import Fields
from horsemill.web.jobs import Job, Jobs

_ON_A_SHEET = 6


class PuzzleRoutes:
    def __init__(self, tables: Tablebase, jobs: Jobs) -> None:
        self._tables = tables
        self._jobs = jobs

    def routes(self) -> list[Route]:
        answers = (self._puzzle, self._grade, self._answer, self._sheet, self._mistakes, self._mistake_sheet)
        return [self._jobs.route("morris", answer) for answer in answers]

    def _puzzle(self, fields: Fields, job: Job) -> object:
        """A new puzzle; or, for a bookmark, the one at its start, with those of its moves that were right."""
        game = morris_json.read_line(fields)
        if fields.has("start") and (puzzle := self._bookmarked(game, job)):
            return _setting(puzzle) | self._replay(puzzle, [str(move) for move in game.moves], job)
        if not fields.has("seed"):
            raise InputError("no puzzle can be proven in the address's position: were its tables removed?")
        return _setting(self._find(fields, 1, job)[0])

    def _bookmarked(self, game: Game, job: Job) -> Puzzle | None:
        # A bookmark of version 0.1 may hold a win that is too long for the move limit.
        found = (
            puzzle_at(game.start, self._tables, draws=draws, stop=job.stop)
            for draws in (game.draws, NO_DRAWS)
        )
        return next(filter(None, found), None)

    def _replay(self, puzzle: Puzzle, moves: list[str], job: Job) -> dict[str, object]:
        """The moves before the solver's last right one, and that one's grade."""
        grader, reached = Grader(puzzle, self._tables, stop=job.stop), {}
        for ply in range(0, min(len(moves), puzzle.plies or 1), 2):
            grade = grader.grade(moves[:ply], moves[ply])
            if grade.verdict not in ("right", "solved"):
                break
            # A reply that was played stands, though another may defend as well.
            played = (
                {"reply": moves[ply + 1], "text": "Keep going."} if grade.reply and moves[ply + 1 :] else {}
            )
            reached = {"played": moves[:ply], "grade": grade.to_json() | {"move": moves[ply]} | played}
        return dict(reached)

    def _find(self, fields: Fields, count: int, job: Job) -> list[Puzzle]:
        found = find_puzzles(
            self._tables,
            rules=morris_json.read_rules(fields),
            draws=morris_json.read_draws(fields.inner("draws")),
            count=count,
            theme=fields.choice("theme", THEMES) if fields.has("theme") else None,
            seed=fields.integer("seed", 0, 0, 2**32),
            seconds=limits.PUZZLE_SECONDS,
            progress=job,
            stop=job.stop,
        )
        if not (puzzles := list(found)):
            raise LimitError(
                f"no such puzzle turned up within {limits.PUZZLE_SECONDS:g} seconds; "
                "try again or choose another theme"
            )
        return puzzles

    def _grade(self, fields: Fields, job: Job) -> object:
        move = fields.text("move")
        return self._grader(fields, job).grade(fields.texts("played"), move).to_json() | {"move": move}

    def _answer(self, fields: Fields, job: Job) -> object:
        return {"line": [str(move) for move in self._grader(fields, job).answer(fields.texts("played"))]}

    def _grader(self, fields: Fields, job: Job) -> Grader:
        return Grader(Puzzle.from_json(fields.inner("puzzle").values), self._tables, stop=job.stop)

    def _sheet(self, fields: Fields, job: Job) -> object:
        return {"html": puzzle_sheet(self._find(fields, _ON_A_SHEET, job))}

    def _mistakes(self, fields: Fields, job: Job) -> object:
        return {"puzzles": [_second_try(puzzle) for puzzle in self._collect(fields, job)]}

    def _mistake_sheet(self, fields: Fields, job: Job) -> object:
        return {"html": puzzle_sheet(self._collect(fields, job), "Mistakes to mend")}

    def _collect(self, fields: Fields, job: Job) -> list[MistakePuzzle]:
        games = [morris_json.read_record(Fields(record)) for record in fields.items("games")]
        seconds = limits.seconds_a_ply(sum(len(game.moves) for game in games))
        player = fields.text("player", "") or None
        found = mistake_puzzles(
            games, self._tables, player=player, seconds=seconds, progress=job, stop=job.stop
        )
        if not (puzzles := list(islice(found, limits.MISTAKE_PUZZLES))):
            raise InputError("the open games have no mistake that makes a puzzle")
        return puzzles


def _second_try(puzzle: MistakePuzzle) -> dict[str, object]:
    standing = puzzle.standing
    return puzzle.to_json() | {
        "header": morris_json.header(standing.position, standing.draws, standing.quiet_plies),
        "objections": {str(move): puzzle.objection(move) for move in standing.position.legal_moves()},
    }


def _setting(puzzle: Puzzle) -> dict[str, object]:
    header = morris_json.header(puzzle.position, puzzle.draws)
    return {"puzzle": puzzle.to_json(), "header": header, "played": [], "grade": None}
