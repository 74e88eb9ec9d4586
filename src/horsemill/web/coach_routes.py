"""The routes of the Openings, Endings and Report tabs."""

from dataclasses import asdict

from starlette.routing import Route

from horsemill.errors import LimitError
from horsemill.morris.analysis.openings.explorer import openings
from horsemill.morris.analysis.openings.recall import lines_of, twins
from horsemill.morris.analysis.openings.repertoire import repertoire
from horsemill.morris.analysis.practice.drills import Drill, ending_drill
from horsemill.morris.analysis.practice.sparring import Sparring
from horsemill.morris.analysis.report import sections
from horsemill.morris.analysis.report.adding import report
from horsemill.morris.analysis.report.page import report_page
from horsemill.morris.analysis.report.totals import Slip
from horsemill.morris.rules.game import Game
from horsemill.morris.rules.node import GameNode
from horsemill.morris.tables import Tablebase
from horsemill.web import limits, morris_json
from horsemill.web.fields import Fields
from horsemill.web.jobs import Job, Jobs

_EXPLORING_SECONDS = 1.5
_REPERTOIRE_SIZE = 20
_SECONDS_A_MOVE = 0.1


class CoachRoutes:
    def __init__(self, tables: Tablebase, jobs: Jobs) -> None:
        self._tables = tables
        self._jobs = jobs

    def routes(self) -> list[Route]:
        answers = self._openings, self._repertoire, self._drill, self._spar, self._report
        return [self._jobs.route("morris", answer) for answer in answers]

    def _openings(self, fields: Fields, job: Job) -> object:
        game, games = morris_json.read_line(fields), _games(fields) or None
        return openings(game, self._tables, games=games, seconds=_EXPLORING_SECONDS, stop=job.stop).to_json()

    def _repertoire(self, fields: Fields, job: Job) -> object:
        tree = repertoire(
            "white" if fields.choice("colour", ("white", "black")) == "white" else "black",
            self._tables,
            start=morris_json.read_line(fields),
            games=_games(fields),
            size=_REPERTOIRE_SIZE,
            progress=job,
            stop=job.stop,
        )
        lines = [[_step(node) for node in line] for line in lines_of(tree)]
        return {"record": morris_json.record(tree), "pgn": tree.pgn(), "lines": lines}

    def _drill(self, fields: Fields, job: Job) -> object:
        drill = ending_drill(
            fields.text("ending"),
            self._tables,
            rules=morris_json.read_rules(fields),
            draws=morris_json.read_draws(fields.inner("draws")),
            seed=fields.integer("seed", 0, 0, 2**32),
            stop=job.stop,
        )
        return {"drill": drill.to_json(), "header": morris_json.header(drill.position, drill.draws)}

    def _spar(self, fields: Fields, job: Job) -> object:
        """The answer to a move, or without one a hint."""
        game = morris_json.read_line(fields)
        is_win = fields.choice("goal", ("win", "hold")) == "win"
        drill = Drill(game.start, "win" if is_win else "hold", draws=game.draws)
        sparring = Sparring(drill, self._tables, stop=job.stop)
        if fields.has("move"):
            return sparring.answer(game.moves, fields.text("move")).to_json()
        return {"hint": str(sparring.hint(game.moves))}

    def _report(self, fields: Fields, job: Job) -> object:
        games = _games(fields)
        searched = sum(not self._tables.covers(each) for game in games for each in game.positions)
        totals = report(
            games,
            self._tables,
            player=fields.text("player", "") or None,
            seconds=min(_SECONDS_A_MOVE, limits.JOB_SECONDS / 3 / max(1, searched)),
            progress=job,
            stop=job.stop,
        )

        def lesson(slip: Slip, heading: str) -> dict[str, object]:
            game = games[slip.game - 1]
            return {
                "heading": heading,
                "example": sections.example(slip),
                "header": morris_json.header(game.start, game.draws, game.root.quiet_plies),
                "moves": [str(move) for move in game.moves[: slip.move.ply - 1]],
                "mistake": slip.move.to_json(),
            }

        return {
            "title": sections.title(totals),
            "warning": None if totals.proven else sections.ESTIMATED,
            "figures": sections.figures(totals),
            "tables": [asdict(table) for table in sections.tables(totals)],
            "repeated": [
                lesson(slips[0], sections.repeat_heading(slips))
                for slips in totals.repeated[: sections.MOST_BOARDS]
            ],
            "forms": [asdict(each) for each in totals.accuracy_over_time],
            "practise": [
                lesson(each.slips[0], sections.advice_heading(each, totals))
                | {"text": each.text, "stones": each.stones}
                for each in totals.practise
            ],
            "html": report_page(totals),
        }


def _games(fields: Fields) -> list[Game]:
    records = fields.items("games")
    if len(records) > limits.GAMES_IN_RECORD:
        raise LimitError(f"{len(records):,} games are past the page's limit of {limits.GAMES_IN_RECORD:,}")
    return [morris_json.read_record(Fields(record)) for record in records]


def _step(node: GameNode) -> dict[str, object]:
    assert node.parent is not None and node.move is not None
    position = node.parent.position
    same = [str(move) for move in twins(position, node.move)]
    return {"move": str(node.move), "side": position.turn, "twins": same, "comment": node.comment}
