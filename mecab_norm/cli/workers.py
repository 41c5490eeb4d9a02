"""`-j`: blocks are dealt to the workers in turn and collected in the same turn, which keeps their order.

The standard pools share one pipe for results, and hang if a worker is killed while writing to it. Here each worker has
its own pipes: a death shows as an end of file, and a full pipe holds the reading back, which keeps memory flat.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import cycle
from multiprocessing.connection import Connection

from ..tagger import GenericTagger
from .converter import Converter, Result
from .files import Block
from .options import Options

# A forked worker would hold the others' pipes open.
_CONTEXT = multiprocessing.get_context("spawn")


class _Worker:
    def __init__(self, options: Options, tagger: GenericTagger) -> None:
        tasks, self.tasks = _CONTEXT.Pipe(duplex=False)
        self.results, results = _CONTEXT.Pipe(duplex=False)
        self.process = _CONTEXT.Process(target=_work, args=(options, tagger, tasks, results), daemon=True)
        # Ctrl-C reaches every process, and is the parent's to handle. A child inherits this from its first moment.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with tasks, results:
                self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)

    def receive(self) -> Result | None:
        try:
            answer = self.results.recv()
        except (EOFError, OSError):
            self.process.join()
            code = self.process.exitcode or 0
            fate = f"was killed by signal {-code}" if code < 0 else f"ended with status {code}"
            raise RuntimeError(f"a worker process {fate}, so the output is incomplete") from None
        if isinstance(answer, Exception):
            raise answer
        return answer


def convert_in_workers(
    blocks: Iterator[Block], options: Options, tagger: GenericTagger
) -> Generator[Result, None, None]:
    workers: list[_Worker] = []
    try:
        workers += (_Worker(options, tagger) for _ in range(options.jobs))
        # Reading has its own thread, so that answers go out while the next line is awaited.
        threading.Thread(target=_deal, args=(blocks, workers), daemon=True).start()
        for worker in cycle(workers):
            if (result := worker.receive()) is None:
                return
            yield result
    finally:
        for worker in workers:
            worker.process.kill()
            worker.process.join()


def _deal(blocks: Iterator[Block], workers: list[_Worker]) -> None:
    with suppress(OSError):  # A dead worker is reported when its turn comes to answer.
        for worker, task in zip(cycle(workers), _tasks(blocks)):
            worker.tasks.send(task)


def _tasks(blocks: Iterator[Block]) -> Iterator[Block | Exception | None]:
    """The blocks, then None or the error that ended them. A worker sends that back, so that it arrives in order."""
    try:
        yield from blocks
    except Exception as error:
        yield error
    else:
        yield None


def _work(options: Options, tagger: GenericTagger, tasks: Connection, results: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        converter = Converter(options, tagger)
        while True:
            task = tasks.recv()
            results.send(converter.convert(task) if isinstance(task, Block) else task)
    except Exception as error:
        with suppress(OSError):  # The parent is gone.
            results.send(error)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
