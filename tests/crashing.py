"""Kills and full disks, at a chosen point of a write."""

import errno
import itertools
import os
import signal
import sys

import pytest

resource = pytest.importorskip("resource")
CHANGES = ("open", "os.rename", "os.remove", "os.mkdir", "os.truncate")


def in_child(action):
    """Whether a signal killed the process that did it."""
    if not (child := os.fork()):
        code = 1
        try:
            action()
            code = 0
        finally:
            os._exit(code)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code <= 0, "it raised"
    return code < 0


def killed_before_file_operation(number, action):
    def run():
        operations = itertools.count()

        def watch(event, _):
            if event in CHANGES and next(operations) == number:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        action()

    return in_child(run)


def with_room_for(size, action, fatal):
    """The system cuts any file short at this size, and then kills the process or fails the write."""

    def run():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fatal else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        action()

    return in_child(run)


def fill_disk_at(monkeypatch, number):
    """From this write on, the disk is full."""
    writes = itertools.count()

    def fsync(_):
        if next(writes) >= number:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)
