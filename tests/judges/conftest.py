from functools import cache

import pytest

from horsemill.judges.package import writing
from horsemill.judges.problems.problem import Problem


@pytest.fixture(scope="session", autouse=True)
def _made_once():
    """Many tests want the same cases and figures, which take up to a second each."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Problem, "cases", cache(Problem.cases))
        patch.setattr(writing, "draw_figure", cache(writing.draw_figure))
        yield
