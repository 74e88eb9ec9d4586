"""Running a program on many cases, and shrinking the first that it fails."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from itertools import islice

from horsemill.judges.checking.running import Run, Runner
from horsemill.judges.checking.verdicts import Failure, judge
from horsemill.judges.problems.problem import Case, Problem
from horsemill.machine import Progress, thread_count

FURTHER_CASES = 300


@dataclass(frozen=True)
class Report:
    passed: int
    """The cases before the first that failed."""
    data: int
    """How many of all the cases are the problem's data. The rest are further generated ones."""
    first: Failure | None = None
    smallest: Failure | None = None


def check(
    problem: Problem,
    command: Sequence[str],
    *,
    seed: int = 0,
    count: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    progress: Progress = lambda stage, share: None,
) -> Report:
    """Run the program on `count` cases: by default the data and `FURTHER_CASES` more."""
    cases, data = problem.cases(seed, count, further=FURTHER_CASES)
    time_limit, threads = time_limit or problem.time_limit, thread_count(threads)
    with Runner(command, time_limit) as runner, ThreadPoolExecutor(threads) as pool:
        try:
            trial = _Trial(problem, runner, time_limit, pool, threads)
            for passed, failure in enumerate(trial.results(cases)):
                if failure:
                    progress("shrinking the input", passed / len(cases))
                    return Report(passed, data, failure, trial.shrink(failure))
                progress("running the cases", (passed + 1) / len(cases))
        finally:
            runner.stop()
            pool.shutdown(cancel_futures=True)
    return Report(len(cases), data)


class _Trial:
    def __init__(
        self, problem: Problem, runner: Runner, time_limit: float, pool: ThreadPoolExecutor, threads: int
    ) -> None:
        self._problem, self._runner, self._time_limit = problem, runner, time_limit
        self._pool, self._threads = pool, threads
        self._runs: dict[str, Future[Run]] = {}
        self._is_known_to_hang = False

    def results(self, cases: Iterable[Case]) -> Iterator[Failure | None]:
        """What is wrong with each case, in their order, whichever run ends first."""
        waiting = iter(cases)
        started = deque(map(self._start, islice(waiting, self._threads)))
        while started:
            case = started.popleft()
            failure = judge(self._problem, case, self._run_of(case), self._time_limit)
            yield failure
            started.extend(map(self._start, islice(waiting, 2 * self._threads - len(started))))

    def shrink(self, failure: Failure) -> Failure:
        """Take a smaller case that fails in the same way, for as long as there is one."""
        while True:
            results = self.results(self._problem.smaller(failure.case.input))
            smaller = next((one for one in results if one and one.verdict == failure.verdict), None)
            if smaller is None:
                return failure
            failure = smaller

    def _start(self, case: Case) -> Case:
        if case.input not in self._runs:
            self._runs[case.input] = self._pool.submit(self._runner.run, case.input)
        return case

    def _run_of(self, case: Case) -> Run:
        run = self._runs[case.input].result()
        if run.passed == "clock" and self._threads > 1 and not self._is_known_to_hang:
            # Our other runs may have kept it from the processor, so it gets a second run alone.
            wait(self._runs.values())
            run = self._runner.run(case.input)
            self._is_known_to_hang = run.passed == "clock"
        return run
