"""Marks the sheets of a class, several at a time, and saves each one as it is finished."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Event, current_thread, main_thread

import psutil
from tqdm import tqdm

from blackjack.classroom.collecting.hand_in import read_hand_in
from blackjack.classroom.collecting.notebook import Notebook
from blackjack.classroom.collecting.notes import MachineFault, Unusable
from blackjack.classroom.gradebook.handing_in import Job, SheetRun, digest_of, save_outcome
from blackjack.classroom.gradebook.record import Record
from blackjack.classroom.limits import WorkerLimits
from blackjack.classroom.running.supervisor import Cancelled, check_notebook
from blackjack.course.course import Course
from blackjack.words import Text, _


def mark_all(
    jobs: list[Job], record: Record, course: Course, limits: WorkerLimits, cancel: Event
) -> list[str]:
    """Return the faults of the machine. Only this thread writes to the record."""
    finished: SimpleQueue[tuple[Job, str, SheetRun]] = SimpleQueue()

    def mark(job: Job) -> None:
        left = set(job.sheets)
        with suppress(Cancelled):
            try:
                for digest, notebook in _notebooks(job, course, cancel):
                    finished.put((job, digest, _outcome(notebook, course, limits, cancel)))
                    left.remove(digest)
            except MachineFault as fault:
                for digest in left:
                    finished.put((job, digest, fault))

    faults = []
    count = sum(len(job.sheets) for job in jobs)
    pool = ThreadPoolExecutor(_workers(limits))
    try:
        running = [pool.submit(mark, job) for job in jobs]
        with tqdm(total=count, desc=_("Marking"), unit="", disable=None, leave=False) as bar:
            while not all(each.done() for each in reversed(running)) or not finished.empty():
                with suppress(Empty):  # on Windows, Ctrl-C gets through only between two waits
                    job, digest, outcome = finished.get(timeout=0.05)
                    save_outcome(record, job, digest, outcome)
                    faults += [str(outcome)] if isinstance(outcome, MachineFault) else []
                    bar.update()
        for each in running:
            each.result()
    except BaseException:
        cancel.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return faults


def _notebooks(job: Job, course: Course, cancel: Event) -> Iterator[tuple[str, Notebook]]:
    if cancel.is_set():
        raise Cancelled
    found = {digest_of(each): each for file, each in read_hand_in(job.student, course).sheets}
    if not found.keys() >= job.sheets.keys():
        raise MachineFault(Text("The file was changed while the class was being marked."))
    return ((digest, found[digest]) for digest in job.sheets)


def _outcome(notebook: Notebook, course: Course, limits: WorkerLimits, cancel: Event) -> SheetRun:
    try:
        return notebook, check_notebook(course, notebook, limits, cancel)
    except (Unusable, MachineFault) as problem:
        return problem
    except Cancelled:
        raise
    except Exception as error:  # it is not the student's, and the rest must be marked
        return MachineFault(Text("Marking failed: {error}", error=repr(error)))


def _workers(limits: WorkerLimits) -> int:
    """One for each core that we may use, as far as the memory goes round."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(1, min(cores or 1, psutil.virtual_memory().total // limits.memory))


@contextmanager
def ctrl_c_cancels() -> Iterator[Event]:
    """Ctrl-C only sets the event, so that no number of them cuts the saving short."""
    cancel = Event()

    def on_ctrl_c(*details: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        cancel.set()

    if current_thread() is not main_thread():
        yield cancel
        return
    before = signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, before)
