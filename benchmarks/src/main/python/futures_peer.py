"""The empty tasks of TimedWork through mpi4py.futures. Prints the seconds and a checksum."""

import time

from mpi4py.futures import MPIPoolExecutor

TASKS = 100_000


def task(index: int) -> int:
    return index


if __name__ == "__main__":
    with MPIPoolExecutor() as pool:
        pool.bootup()
        start = time.perf_counter()
        checksum = sum(pool.map(task, range(TASKS)))
        print(time.perf_counter() - start, checksum)
