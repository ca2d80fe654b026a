"""Cardbase, killed just before the Nth SQL statement that holds some text: `N TEXT COMMAND...`."""

import itertools
import os
import signal
import sys

from django.db.backends.signals import connection_created

from cardbase.cli import main

nth, text, seen = int(sys.argv.pop(1)), sys.argv.pop(1), itertools.count(1)


def execute_or_die(execute, sql, *details):
    if text in sql and next(seen) == nth:
        os.kill(os.getpid(), signal.Signals[os.environ.get("DYING_SIGNAL", "SIGKILL")])
    return execute(sql, *details)


def watch(connection, **_):
    connection.execute_wrappers[:] = [execute_or_die]


connection_created.connect(watch)
main()
