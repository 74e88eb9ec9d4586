"""Two Dask workers beside two threads, and what more cores would gain.

    python benchmarks/morris_cluster.py DIR [--rules NAME] [--stones N]

DIR must not exist yet. The gain is a projection: the measured time of each job is laid out on so many
workers, each job as soon as those that it reads are done.
"""

import argparse
import heapq
import time
from pathlib import Path

from distributed import LocalCluster

from horsemill import morris
from horsemill.morris.tables.build.cluster import jobs_of, prerequisites
from horsemill.morris.tables.build.plan import plan_steps
from horsemill.morris.tables.format.catalog import all_subspaces

THREADS = 2


def finish_time(seconds, needs, workers):
    waiting, running, done, now = dict(enumerate(needs)), [], set(), 0
    while waiting or running:
        for job in [job for job in waiting if waiting[job] <= done][: workers - len(running)]:
            del waiting[job]
            heapq.heappush(running, (now + seconds[job], job))
        now, job = heapq.heappop(running)
        done.add(job)
    return now


def timed_solve(folder, **options):
    """The report, and the wall time of each step by the name that the progress gives it."""
    first, last = {}, {}

    def note(what, _):
        last[what] = time.perf_counter()
        first.setdefault(what, last[what])

    report = morris.solve(folder, quiet_plies=None, progress=note, **options)
    return report, {what: last[what] - first[what] for what in first}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", type=morris.Rules, default=morris.CLASSIC)
    parser.add_argument("--stones", type=int)
    given = parser.parse_args()
    given.folder.mkdir(parents=True)
    morris.solve(given.folder / "compiling", rules="classic,stones=4")
    game = {"rules": given.rules, "stones": given.stones}
    plain, step_seconds = timed_solve(given.folder / "threads", threads=THREADS, **game)
    print(f"{THREADS} threads: {plain.seconds:.1f} s", flush=True)
    jobs = jobs_of(plan_steps(all_subspaces(given.rules, given.stones), (), lambda *_: False))
    seconds = [sum(step_seconds[f"solving {step.outputs[0]}"] for step in job) for job in jobs]
    for cores in (8, 32, 128):
        gain = sum(seconds) / finish_time(seconds, prerequisites(jobs), cores // THREADS)
        print(f"projected for {cores} cores, {THREADS} a worker: {gain:.1f} times as fast as one worker")
    with LocalCluster(
        n_workers=THREADS, threads_per_worker=1, memory_limit=0, dashboard_address=None
    ) as cluster:
        shared, _ = timed_solve(given.folder / "cluster", scheduler=cluster.scheduler_address, **game)
    print(f"{THREADS} workers: {shared.seconds:.1f} s, {shared.seconds / plain.seconds:.2f} times")


if __name__ == "__main__":
    main()
