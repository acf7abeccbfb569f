"""Ctrl-C never lands inside an executor, where it could leave a lock taken."""

import multiprocessing
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from slide2048 import simulate
from slide2048._util.interrupts import ctrl_c_held
from slide2048.solver.training.training import Training


def press():
    signal.raise_signal(signal.SIGINT)


def play():
    simulate(50_000, threads=2)


def train():
    list(Training.fresh(0).run(1000, seed=0, threads=1, rate=1))


@pytest.mark.parametrize("work", [play, train])
def test_ctrl_c_waits_for_the_executor_and_then_stops_the_work(work, monkeypatch):
    submit, submitted = ThreadPoolExecutor.submit, []

    def interrupted_submit(*arguments):
        press()
        submitted.append(submit(*arguments))
        return submitted[-1]

    monkeypatch.setattr(ThreadPoolExecutor, "submit", interrupted_submit)
    with pytest.raises(KeyboardInterrupt):
        work()
    assert [future.done() for future in submitted] == [True]
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_second_ctrl_c_acts_at_once():
    with ctrl_c_held():
        press()
        with pytest.raises(KeyboardInterrupt):
            press()


def test_a_program_s_own_handler_is_called_and_put_back():
    events = []
    before = signal.signal(signal.SIGINT, lambda *_: events.append("handled"))
    try:
        with ctrl_c_held():
            press()
            events.append("held")
        press()
    finally:
        signal.signal(signal.SIGINT, before)
    assert events == ["held", "handled", "handled"]


def test_a_simulation_can_start_outside_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        there = pool.submit(simulate, 20_000, seed=1, threads=2).result()
    assert there.mean == simulate(20_000, seed=1).mean


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_worker_forked_meanwhile_still_stops_on_ctrl_c():
    worker = multiprocessing.get_context("fork").Process(target=press)
    with ctrl_c_held():
        worker.start()
    worker.join(60)
    assert worker.exitcode == 1
