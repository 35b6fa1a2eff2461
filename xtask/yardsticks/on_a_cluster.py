"""Complete searches on four pegs through an executor. Prints the times, the stats and the layers as JSON.

Usage: on_a_cluster.py PACKAGE_FOLDER DISKS REGION_DISKS WAY, where REGION_DISKS may be "auto" and WAY is one of:

- `threads`: by regions on two threads, with no executor.
- `dask`: on a local cluster of two workers with one thread each.
- a number: with so many jobs in flight, whose results come back in the order in which they went out.

The coordinator's seconds are processor time. Under Dask its process holds the scheduler too.
"""

import collections
import json
import struct
import sys
import tempfile
import time
import zlib
from concurrent.futures import Executor, Future
from pathlib import Path

sys.path.insert(0, sys.argv[1])

import benares
from benares import _cluster


class Delayed(Executor):
    """Solves a job only once the coordinator waits for it, so that all the others stay in flight."""

    def __init__(self, in_flight):
        self._max_workers, self.held, self.solving = in_flight // 2, collections.deque(), 0.0
        receive = _cluster.Jobs.receive
        _cluster.Jobs.receive = lambda jobs, timeout: self.solve_oldest() or receive(jobs, timeout)

    def submit(self, function, job):
        """Hold a job."""
        self.held.append((Future(), function, job))
        return self.held[-1][0]

    def solve_oldest(self):
        """Solve the job that has been held longest."""
        future, function, job = self.held.popleft()
        began = time.process_time()
        result = function(job)
        self.solving += time.process_time() - began
        future.set_result(result)


def begin_checkpoint(folder, disks, region_disks):
    """A checkpoint with no region yet, which is the one way to choose their size. See docs/checkpoints.md."""
    rules = bytes(source != target for source in range(4) for target in range(4))
    content = b"BENARES\n" + struct.pack("<IBBB", 2, 1, 4, disks) + rules + bytes(disks)
    content += struct.pack("<BBQQQ", 6, region_disks, 0, 0, 0)
    Path(folder, "regions.ckpt").write_bytes(content + struct.pack("<I", zlib.crc32(content)))


def measure(disks, region_disks, executor):
    """Run one search, and print its figures."""
    with tempfile.TemporaryDirectory() as folder:
        if region_disks != "auto":
            begin_checkpoint(folder, disks, int(region_disks))
        began, spent = time.perf_counter(), time.process_time()
        found = benares.Puzzle(disks, 4).explore(executor=executor, checkpoint=folder, threads=2)
        seconds, spent = time.perf_counter() - began, time.process_time() - spent
    solving = getattr(executor, "solving", 0.0)
    figures = {"seconds": seconds, "coordinator_seconds": spent - solving, "solving_seconds": solving}
    print(json.dumps({**figures, **found.stats, "layers": found.layers}))


def main(disks, region_disks, way):
    """Measure one way."""
    if way != "dask":
        return measure(int(disks), region_disks, None if way == "threads" else Delayed(int(way)))
    from distributed import Client, LocalCluster

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        return measure(int(disks), region_disks, client.get_executor())


if __name__ == "__main__":
    main(*sys.argv[2:])
