"""A runner of tasks as a browser would have: no threads, and nothing shared but bytes."""

import io
import pickle
from pathlib import Path
from pkgutil import resolve_name

from gridcade._ui.tasks import Task


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        found = super().find_class(module, name)
        assert {tuple, Path} & set(getattr(found, "__mro__", ())), f"{name} is not plain data"
        return found


def sent(value):
    """A copy by way of bytes, of built-in values, paths and named tuples only."""
    return _PlainUnpickler(io.BytesIO(pickle.dumps(value))).load()


class _Ended(BaseException):
    pass


class Listener:
    """A channel that is never cancelled. Its worker is ended after `most` reports."""

    def __init__(self, most=None):
        self.reports, self._most = [], most

    def is_set(self):
        return False

    def report(self, progress):
        self.reports.append(sent(progress))
        if len(self.reports) == self._most:
            raise _Ended


class Worker:
    """Tasks run only in `work`. One that is cancelled is ended, and never hears of it."""

    def __init__(self):
        self.names, self._queue = [], []

    def __call__(self, name, arguments):
        self.names.append(name.partition(":")[2])
        self._queue.append((task := Task(), sent((name, arguments))))
        return task

    def work(self, reports=None):
        """Run each task to its end, or for so many reports. It then hangs until it is cancelled."""
        queue, self._queue = self._queue, []
        for task, (name, arguments) in queue:
            if task.is_cancelled:
                task.finish()
                continue
            channel = Listener(reports)
            try:
                task.finish(sent(resolve_name(name)(channel, *arguments)))
            except _Ended:
                self._queue.append((task, (name, arguments)))
            task.progress = channel.reports[-1] if channel.reports else None
