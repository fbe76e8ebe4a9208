"""The workers that play simulated fights off the page's thread. Forecast and Balance share them, and keep them warm."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from engine.analysis.batches import Batch
from ui.browser import device, dom
from ui.browser.workers import Worker, usable_cores
from ui.kit.actions import Action

_REDRAW_MS, _LONGEST_WAIT_MS = 250, 1_000
# A redraw takes processor time from the workers, so wait this many times its length, within the bounds above.
_REST = 20
# Each worker has a second batch queued, so that it need not wait for the page.
_BATCHES_EACH = 2
# Each worker holds a whole Python, so they are ended once they have been idle for this long.
_WARM_MS = 300_000


class Job(NamedTuple):
    """Work for the pool. `next_round` is called whenever its last batches are all in, and gives none at the end."""

    next_round: Callable[[], list[Batch]]
    on_progress: Action
    on_failure: Action


class Pool:
    """The workers, and the one `job` that they are on. Starting another job stops that one."""

    def __init__(self) -> None:
        self.job: Job | None = None
        # Each worker, with the number of batches that it has yet to answer, for this job or an earlier one.
        self._load: dict[Worker, int] = {}
        self._queue: list[Batch] = []
        # The batches of this round that are with a worker. A stopped job's are no longer in it.
        self._out: list[Batch] = []
        self._stops = 0
        self._draw_at = 0.0

    def start(self, job: Job) -> None:
        self.job, self._queue, self._out, self._draw_at = job, [], [], 0.0
        self._hand_out()

    def stop(self, job: Job | None) -> None:
        """Stop this job, if it is the one in progress. Answers that are on their way are dropped."""
        if job and job is self.job:
            self.job, self._queue, self._out = None, [], []
            stops = self._stops = self._stops + 1
            dom.later(lambda: None if self.job or self._stops != stops else self._end_workers(), _WARM_MS)

    def _end_workers(self) -> None:
        workers, self._load = self._load, {}
        for worker in workers:
            worker.end()

    def _hand_out(self) -> None:
        if self.job and not (self._queue or self._out):
            # Reversed, to pop from the end.
            self._queue = self.job.next_round()[::-1]
            if not self._queue:
                self.stop(self.job)
                return
        if self._queue and not self._load:
            self._load = {Worker(): 0 for _ in range(usable_cores())}
        while self._queue:
            worker = min(self._load, key=self._load.__getitem__)
            # A round's last batches go to whichever worker is free first, so that all finish together.
            if self._load[worker] >= (_BATCHES_EACH if len(self._queue) > len(self._load) else 1):
                return
            self._load[worker] += 1
            self._out.append(batch := self._queue.pop())
            dom.spawn(self._play(worker, batch, self._out))

    async def _play(self, worker: Worker, batch: Batch, out: list[Batch]) -> None:
        answer = await worker.ask(batch.request()) if worker in self._load else ""
        if worker not in self._load:
            return
        self._load[worker] -= 1
        job = self.job
        if not answer:
            self.stop(job)
            self._end_workers()
            if job:
                job.on_failure()
        elif job and out is self._out:
            out.remove(batch)
            batch.take(answer)
            self._hand_out()
            self._show_progress(job)
        else:
            self._hand_out()

    def _show_progress(self, job: Job) -> None:
        began = device.now()
        if began >= self._draw_at or job is not self.job:
            job.on_progress()
            self._draw_at = began + min(_LONGEST_WAIT_MS, max(_REDRAW_MS, _REST * (device.now() - began)))
