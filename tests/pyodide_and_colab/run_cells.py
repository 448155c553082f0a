"""A script for a stand-in's Python: run the cells given as JSON, and write what each showed and raised.

With --browser, there are no threads, processes or processor time, as in Pyodide.
"""

import _thread
import json
import os
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest.mock import Mock

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
from traitlets.config import Config


class ShowResult(DisplayHook):
    def __call__(self, result=None):
        if result is not None and not self.quiet():
            display(result)


class Shell(InteractiveShell):
    kernel = Mock()

    def enable_gui(self, gui=None):
        pass


def become_a_browser():
    # The first import looks for fonts, with a thread and a process. Pyodide's build does not.
    import matplotlib.font_manager  # noqa: F401

    from evallib import layout

    layout.IN_BROWSER = True
    threading.Thread.start = _thread.start_new_thread = Mock(
        side_effect=RuntimeError("can't start new thread")
    )
    subprocess.Popen.__init__ = os.fork = Mock(side_effect=OSError("emscripten does not support processes"))
    del time.thread_time


def run_cell(shell, source):
    with capture_output() as shown:
        result = shell.run_cell(source, store_history=True)
    error = result.error_before_exec or result.error_in_exec
    return {
        "error": error and f"{type(error).__name__}: {error}",
        "text": shown.stdout + "".join(output.data.get("text/plain", "") for output in shown.outputs),
        "kinds": sorted({kind for output in shown.outputs for kind in output.data}),
        "warnings": shown.stderr,
    }


if __name__ == "__main__":
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    cells, results, *options = sys.argv[1:]
    shell = Shell.instance(
        displayhook_class=ShowResult, config=Config({"HistoryManager": {"enabled": False}})
    )
    sys.path[0] = ""
    if options == ["--browser"]:
        become_a_browser()
    shown = [run_cell(shell, source) for source in json.loads(Path(cells).read_bytes())]
    Path(results).write_text(json.dumps(shown), encoding="utf-8")
