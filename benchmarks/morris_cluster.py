"""Two Dask workers beside two threads, and what more cores would gain.

    python benchmarks/morris_cluster.py DIR [--rules NAME] [--stones N] [--threads-only]

DIR must not exist yet. The gain is a projection: the measured time of each job is laid out on so many
workers, each job as soon as those that it reads are done. On a worker of more than two cores, only the part
of a job that kept both threads busy is taken to get quicker. It is a best case: Dask, the disk and the
memory bus are taken to cost nothing. DIR/steps.tsv has the measured times.
"""

import argparse
import heapq
import subprocess
import sys
import time
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import numpy as np
from distributed import LocalCluster

from horsemill import morris
from horsemill.morris.tables.build.cluster import jobs_of, prerequisites
from horsemill.morris.tables.build.plan import plan_steps
from horsemill.morris.tables.format.catalog import all_subspaces

THREADS = 2
CORES = 8, 32, 128
CORES_A_WORKER = 2, 8
WORKER_OPTIONS = "--memory-limit", "0", "--no-nanny", "--nthreads", "1", "--no-dashboard"


def finish_time(seconds, needs, workers):
    waiting, running, done, now = dict(enumerate(needs)), [], set(), 0
    while waiting or running:
        for job in [job for job in waiting if waiting[job] <= done][: workers - len(running)]:
            del waiting[job]
            heapq.heappush(running, (now + seconds[job], job))
        now, job = heapq.heappop(running)
        done.add(job)
    return now


def seconds_on(cores, wall, cpu):
    """By Amdahl's law, from the times on `THREADS` threads."""
    shared = min(max(0, (cpu - wall) / (THREADS - 1)), wall)
    return wall - shared + shared * THREADS / cores


def timed_solve(folder, **options):
    """The report, and the wall and CPU time of each step by the name that the progress gives it."""
    first, last = {}, {}

    def note(what, _):
        last[what] = time.perf_counter(), time.process_time()
        first.setdefault(what, last[what])

    report = morris.solve(folder, quiet_plies=None, progress=note, **options)
    return report, {what: np.subtract(last[what], first[what]) for what in first}


@contextmanager
def scheduler_with_workers():
    """The workers are started as docs/tables.md says, with a thread each."""
    with LocalCluster(n_workers=0, dashboard_address=None) as cluster:
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address, *WORKER_OPTIONS]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(THREADS)]
        try:
            cluster.wait_for_workers(THREADS, timeout=60)
            yield cluster.scheduler_address
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait()


def print_projection(jobs, step_times):
    times = [[step_times[f"solving {step.outputs[0]}"] for step in job] for job in jobs]
    measured, needs = sum(wall for job in times for wall, _ in job), prerequisites(jobs)
    for each in CORES_A_WORKER:
        seconds = [sum(seconds_on(each, *step) for step in job) for job in times]
        gains = [f"{measured / finish_time(seconds, needs, cores // each):.1f} on {cores}" for cores in CORES]
        print(f"{len(jobs)} jobs, {each} cores a worker, projected gain over {THREADS}: {', '.join(gains)}")
    on_workers = finish_time([sum(seconds_on(1, *step) for step in job) for job in times], needs, THREADS)
    print(f"{THREADS} workers of one core, projected: {on_workers / measured:.2f} times")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", type=morris.Rules, default=morris.CLASSIC)
    parser.add_argument("--stones", type=int)
    parser.add_argument("--threads-only", action="store_true", help="leave out the solve on two workers")
    given = parser.parse_args()
    given.folder.mkdir(parents=True)
    morris.solve(given.folder / "compiling", rules="classic,stones=4")
    game = {"rules": given.rules, "stones": given.stones}
    plain, step_times = timed_solve(given.folder / "threads", threads=THREADS, **game)
    cpu = sum(cpu for _, cpu in step_times.values())
    print(f"{THREADS} threads: {plain.seconds:.1f} s, {cpu:.0f} s of CPU, {plain.bytes / 1e9:.2f} GB")
    rows = (f"{what}\t{wall:.3f}\t{cpu:.3f}\n" for what, (wall, cpu) in step_times.items())
    (given.folder / "steps.tsv").write_text("step\twall\tcpu\n" + "".join(rows))
    steps = plan_steps(all_subspaces(given.rules, given.stones), (), lambda *_: False)
    print_projection(jobs_of(steps), step_times)
    if given.threads_only:
        return
    with scheduler_with_workers() as address:
        shared, _ = timed_solve(given.folder / "cluster", scheduler=address, **game)
    print(f"{THREADS} workers: {shared.seconds:.1f} s, {shared.seconds / plain.seconds:.2f} times")
    plain_files, shared_files = (
        {path.relative_to(folder): sha256(path.read_bytes()).digest() for path in folder.rglob("*.hmt")}
        for folder in (given.folder / "threads", given.folder / "cluster")
    )
    if plain_files != shared_files:
        raise SystemExit("the files differ")
    print(f"all {len(plain_files)} files have the same bytes")


if __name__ == "__main__":
    main()
