"""Each contest problem as a `Problem`: its cases, and how to shrink and explain an input.

A mutant is a solution with one small slip, such as an edge too many. A problem's default data is long enough
to fail every mutant, whatever the seed.
"""

from horsemill.judges.problems.boards import COWBOY_CHECKERS
from horsemill.judges.problems.knights import HORSEMEET

PROBLEMS = {problem.name: problem for problem in (HORSEMEET, COWBOY_CHECKERS)}
