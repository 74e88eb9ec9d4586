"""What one request may ask of the server. docs/limits.md states each of these."""

BODY_BYTES = 1_000_000
ADDRESS_BYTES = 8_192
GAMES_IN_RECORD = 500
PLIES_IN_GAME = 2_000
SEARCH_SECONDS = 10.0
REVIEW_SECONDS = 20.0
PUZZLE_SECONDS = 20.0
MISTAKE_PUZZLES = 30
BOARD_SQUARES = 1_024
BOARD_SIDE = 64
CAP_PLIES = 10_000
JOB_SECONDS = 120.0


def seconds_a_ply(plies: int) -> float:
    """How long a review of so many plies may search each one that no table covers."""
    return min(0.1, REVIEW_SECONDS / max(1, plies))
