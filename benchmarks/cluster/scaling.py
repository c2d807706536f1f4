"""200 short runs on one Dask worker and on two, and the driver's memory as the runs grow."""

import statistics
import sys
import time

import ecotone
import psutil
from distributed import Client, LocalCluster

ROUNDS = 3
UNTIL = 1000


def cluster(workers: int) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def seconds(workers: int) -> float:
    with cluster(workers) as own, Client(own) as client:
        began = time.perf_counter()
        ecotone.experiment(
            "island", replicates=100, vary={"evolution": ["on", "off"]}, until=UNTIL, seed=1, client=client
        )
        return time.perf_counter() - began


def megabytes_by_runs(marks: list[int]) -> dict[int, float]:
    """The driver's resident memory, which here includes the scheduler's."""
    memory: dict[int, float] = {}

    def note(done: int, _: int) -> None:
        if done in marks:
            memory[done] = psutil.Process().memory_info().rss / 1e6

    with cluster(2) as own, Client(own) as client:
        ecotone.experiment(
            "wolf-sheep", scale=0.1, until=20, replicates=marks[-1], seed=1, client=client, progress=note
        )
    return memory


def main() -> None:
    memory = megabytes_by_runs([200, 1000, 2000, 4000])
    rounds = []
    for number in range(ROUNDS):
        print(f"round {number + 1} of {ROUNDS}", file=sys.stderr)
        rounds.append((seconds(1), seconds(2)))
    print(f"| workers | seconds for 200 runs of `island` to {UNTIL} s | speed |\n|--:|--:|--:|")
    one, two = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"| 1 | {one:.1f} | 1.00 |\n| 2 | {two:.1f} | {one / two:.2f} |")
    print(
        "\nThe driver's memory: " + ", ".join(f"{size:.0f} MB after {runs} runs" for runs, size in memory.items()) + "."
    )


if __name__ == "__main__":
    main()
