"""Searches on Dask and other executors. Dask listens on the loopback address only, with no dashboard."""

import itertools
import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import benares
from benares import Puzzle
from benares._cluster import Jobs

TOWER = Puzzle(11, 4)
LINE = Puzzle(11, 4, rules="linear")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Dask serves its health checks even with no dashboard, by default on a fixed port.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    # On a busy machine, a killed worker may take longer to come back than Dask usually waits.
    with dask.config.set({"distributed.deploy.lost-worker-timeout": "10m"}), cluster, Client(cluster) as client:
        yield client


def at_job(number, executor, action):
    """Make an executor do something just after it is given its job of that number. Gives the list of its futures."""
    submit, futures = executor.submit, []

    def counted(*arguments, **options):
        futures.append(submit(*arguments, **options))
        if len(futures) == number:
            action()
        return futures[-1]

    executor.submit = counted
    return futures


def assert_dask_forgets(client, earlier):
    """Dask soon holds no task but those that it had earlier."""
    deadline = time.monotonic() + 30
    while set(client.cluster.scheduler.tasks) - earlier:
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Manual(Executor):
    """Holds its jobs until a thread of the test runs them."""

    def __init__(self, cores):
        self._max_workers, self.held = cores, []

    def submit(self, function, job):
        self.held.append((Future(), function, job))
        return self.held[-1][0]


def test_dask_gives_the_layers_and_distances_of_one_process(client):
    executor, earlier = client.get_executor(), set(client.cluster.scheduler.tasks)
    found = TOWER.explore(farthest=True, executor=executor)
    assert found == TOWER.explore(farthest=True)
    assert "regions" in found.stats["method"]
    assert LINE.distance(executor=executor) == LINE.distance()
    pair = {"pegs": 4, "from_": "DABDBDBDABA", "to": "BCBDDBDADAA"}
    assert benares.count(**pair, executor=executor) == benares.count(**pair)
    assert_dask_forgets(client, earlier)


@posix
def test_a_worker_that_is_killed_halfway_changes_nothing(client):
    executor, before = client.get_executor(), set(client.run(os.getpid).values())
    futures = at_job(60, executor, lambda: os.kill(min(before), signal.SIGKILL))
    assert TOWER.explore(executor=executor) == TOWER.explore()
    assert len(futures) > 90
    client.wait_for_workers(2)
    assert set(client.run(os.getpid).values()) != before


COORDINATOR = """
import os, signal, sys, time
from distributed import Client
import benares

executor = Client(sys.argv[1]).get_executor()
submit, jobs = executor.submit, []

def slowly(*arguments, **options):
    jobs.append(arguments)
    # Die as soon as the checkpoint holds a fair part of the work.
    if len(jobs) > 30:
        time.sleep(0.1)
        if os.path.getsize(sys.argv[2] + "/regions.ckpt") > 10_000:
            os.kill(os.getpid(), signal.SIGKILL)
    return submit(*arguments, **options)

executor.submit = slowly
benares.Puzzle(11, 4).explore(executor=executor, checkpoint=sys.argv[2])
"""


@posix
def test_a_coordinator_that_is_killed_resumes_on_the_cluster_or_on_one_machine(client, command, tmp_path):
    killed = subprocess.run([sys.executable, "-c", COORDINATOR, client.scheduler.address, tmp_path], check=False)
    assert killed.returncode == -signal.SIGKILL
    saved = (tmp_path / "regions.ckpt").read_bytes()

    heard = []
    assert TOWER.explore(executor=client.get_executor(), checkpoint=tmp_path, progress=heard.append) == TOWER.explore()
    assert 0 < heard[0].done < 1

    (tmp_path / "regions.ckpt").write_bytes(saved)
    resumed = command("explore", "-p", 4, "-n", 11, "--checkpoint", tmp_path)
    assert resumed.stdout == command("explore", "-p", 4, "-n", 11).stdout
    assert "was already done" in resumed.stderr


def test_a_count_from_one_machine_resumes_on_the_cluster(client, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "benares/tests/data/checkpoint-2/count/regions.ckpt", tmp_path)
    executor = client.get_executor()
    futures = at_job(0, executor, None)
    found = Puzzle(10, 4, rules="linear").distance(executor=executor, checkpoint=tmp_path)
    assert found.moves == 342
    assert found.stats["solves"] > len(futures) > 0


@posix
def test_ctrl_c_cancels_what_is_outstanding_on_dask(client):
    # Results of earlier tests stay until Python collects their futures.
    earlier = set(client.cluster.scheduler.tasks)
    # No worker has this resource, so the jobs wait for ever.
    executor = client.get_executor(resources={"absent": 1})
    timer = threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT])
    futures, handler = at_job(2, executor, timer.start), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            LINE.distance(executor=executor)
    finally:
        signal.signal(signal.SIGINT, handler)
    assert futures
    assert all(future.cancelled() for future in futures)
    assert_dask_forgets(client, earlier)


def test_the_jobs_in_flight_follow_dasks_workers(client):
    jobs = Jobs(client.get_executor())
    assert jobs.capacity()[0] == 2
    client.retire_workers(list(client.nthreads())[:1], close_workers=True)
    time.sleep(1.1)
    assert jobs.capacity()[0] == 1


def test_a_client_is_not_taken_for_an_executor(client):
    with pytest.raises(benares.InputError, match=r"client\.get_executor"):
        TOWER.explore(executor=client)


def test_a_process_pool_works_too():
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert TOWER.explore(executor=pool) == TOWER.explore()
        assert benares.count(11, 4, rules="linear", executor=pool) == 449


def test_results_that_are_shuffled_doubled_failed_or_cancelled_change_nothing():
    executor, dice, is_over, tried = Manual(8), random.Random(1), threading.Event(), set()

    def run():
        for turn in itertools.takewhile(lambda _: not is_over.is_set(), itertools.count()):
            if not executor.held:
                time.sleep(0.001)
                continue
            future, function, job = executor.held.pop(dice.randrange(len(executor.held)))
            if turn % 5 == 0 and job not in tried:
                tried.add(job)
                future.cancel() if turn % 2 else future.set_exception(OSError("lost"))
            elif future.set_running_or_notify_cancel():
                future.set_result(function(job))
                future._invoke_callbacks()

    thread = threading.Thread(target=run)
    thread.start()
    try:
        assert TOWER.explore(executor=executor) == TOWER.explore()
    finally:
        is_over.set()
        thread.join()
    assert tried


def test_a_job_that_always_fails_raises_with_the_reason():
    class Broken(ThreadPoolExecutor):
        def submit(self, function, job):
            return super().submit(function, job[1:])

    with Broken(1) as pool, pytest.raises(benares.ClusterError, match=r"failed 3 times.*the job is damaged"):
        TOWER.explore(executor=pool)


def test_progress_tells_the_time_left():
    heard = []
    with ThreadPoolExecutor(1) as pool:
        at_job(60, pool, lambda: time.sleep(1.1))
        TOWER.explore(executor=pool, progress=heard.append)
    assert (heard[0].done, heard[0].seconds_left) == (0, None)
    assert 0 < heard[-1].done <= 1
    assert str(heard[-1]).endswith(" left")


def test_what_regions_cannot_do_is_refused(tmp_path):
    with pytest.raises(benares.InputError, match="cannot count solutions"):
        LINE.distance(solutions=True, checkpoint=tmp_path)
    with ThreadPoolExecutor(1) as pool, pytest.raises(benares.InputError, match="at most 8 pegs"):
        Puzzle(3, 9).explore(executor=pool)
