"""What a judge would say of one run, and why."""

import signal
from dataclasses import dataclass
from typing import Literal

from horsemill.judges.checking.running import MOST_OUTPUT_BYTES, Run, clock_limit
from horsemill.judges.problems.problem import Case, Problem
from horsemill.morris.rules.wording import listed

Verdict = Literal["wrong answer", "wrong format", "crash", "time-out"]


@dataclass(frozen=True)
class Failure:
    verdict: Verdict
    reason: str
    case: Case
    run: Run


def judge(problem: Problem, case: Case, run: Run, time_limit: float) -> Failure | None:
    """As on Kattis and DOMjudge, letter case and the amount of white space do not count."""
    answer = " ".join(run.output.lower().split())
    verdict: Verdict
    if run.passed == "cpu":
        verdict, reason = "time-out", f"It used more than {time_limit:g} s of CPU time."
    elif run.passed == "clock":
        waited = f"It had not ended after {clock_limit(time_limit):g} s"
        verdict, reason = "time-out", f"{waited}, though it used only {run.seconds:.1f} s of CPU time."
    elif run.passed == "output":
        verdict, reason = "wrong format", f"It printed more than {MOST_OUTPUT_BYTES >> 20} MB."
    elif run.status:
        verdict, reason = "crash", _ending(run.status)
    elif answer not in problem.answers:
        allowed = listed([f"'{one}'" for one in problem.answers])
        fault = "The output must be" if answer else "It printed nothing. The output must be"
        verdict, reason = "wrong format", f"{fault} {allowed}, with nothing else."
    elif answer != case.answer:
        verdict, reason = "wrong answer", problem.explain(case.input)
    else:
        return None
    return Failure(verdict, reason, case, run)


def _ending(status: int) -> str:
    if status > 0:
        return f"It ended with exit status {status}."
    return f"It was ended by signal {-status} ({signal.strsignal(-status)})."
