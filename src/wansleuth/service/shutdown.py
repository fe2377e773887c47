"""Ends the process in time after SIGTERM or Ctrl-C, whatever it is waiting for."""

import logging
import os
import signal
import socket
import threading
import time

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after it has asked it to stop.
EXIT_SECONDS = 9.0


def exit_in_time() -> None:
    """A thread that waits for a locked database cannot be interrupted. Nothing is lost, as nothing is by `kill -9`."""
    # The signal's number arrives here even while the main thread is blocked, and whichever handler is installed.
    reading, writing = socket.socketpair()
    writing.setblocking(False)
    signal.set_wakeup_fd(writing.fileno())

    def watch() -> None:
        with reading, writing:
            while reading.recv(1)[0] not in (signal.SIGTERM, signal.SIGINT):
                pass
            time.sleep(EXIT_SECONDS)
            log.warning("Stopped without waiting longer for a database or a call. Unfinished work resumes later.")
            os._exit(0)

    threading.Thread(target=watch, name="shutdown", daemon=True).start()
