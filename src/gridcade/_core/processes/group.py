"""Process groups, which ensure that a child process and its own children die with gridcade.

That has to hold when this one is killed outright while the other is stuck in C code, where no
thread of its own could notice. So something outside both does the killing.
"""

import os
import subprocess
import sys
from subprocess import PIPE
from typing import IO

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as it is laid out on 64 bits."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("other_limits", ctypes.c_int64 * 15),
        )

    def _check(succeeded: int) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())

    class ProcessGroup:
        """A Windows job object, whose processes are killed when its handle is closed."""

        def __init__(self, command: list[str], output: IO[bytes] | int | None) -> None:
            self._job = job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            place, size = ctypes.byref(limits), ctypes.sizeof(limits)
            _check(_kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, place, size))
            self.process = subprocess.Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=output,
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,  # Deaf to Ctrl-C.
            )
            handle = wintypes.HANDLE(vars(self.process)["_handle"])
            _check(_kernel.AssignProcessToJobObject(job, handle))

        def kill(self) -> None:
            _kernel.CloseHandle(self._job)
            self.process.wait()

else:
    import signal
    from contextlib import suppress

    class ProcessGroup:
        """A POSIX process group, led by a shell that kills it when gridcade's pipe closes."""

        def __init__(self, command: list[str], output: IO[bytes] | int | None) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", "read line; kill -s KILL 0"],
                stdin=PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.process = subprocess.Popen(
                command,
                stdin=PIPE,
                stdout=PIPE,
                stderr=output,
                process_group=self._guard.pid,
            )

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):  # All have ended already.
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()
            self.process.kill()  # In case it has left the group.
            self.process.wait()
