"""Runs the tests' scripts until its input closes, so that Python and openpyxl are loaded only once.

A request is a line of JSON: the working folder, the script, and then its arguments. The reply is a line of JSON too:
the exit status, the output and the errors. Each script runs in a fork, so none can affect the next.
"""

import email.policy  # for the scripts
import gc
import json
import os
import runpy
import sys
import traceback
from tempfile import TemporaryFile

import lxml.etree  # for the scripts
from openpyxl.worksheet.merge import MergedCellRange

# openpyxl spends most of its time on a player's workbook copying borders to the cells that a merge hides.
MergedCellRange.format = MergedCellRange._get_borders = lambda self: None


def run(folder: str, script: str, *arguments: str) -> int:
    """Runs a script as `python3` would, and returns its exit status."""
    try:
        os.chdir(folder)
        sys.argv, sys.path[0] = [script, *arguments], os.path.dirname(script)
        runpy.run_path(script, run_name="__main__")
    except SystemExit as end:
        if end.code not in (None, 0):
            print(end.code, file=sys.stderr)
            return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


def answer(request: list[str]) -> tuple[int, str, str]:
    with TemporaryFile() as out, TemporaryFile() as errors:
        if os.fork() == 0:
            os.dup2(out.fileno(), 1)
            os.dup2(errors.fileno(), 2)
            status = run(*request)
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)
        status = os.waitstatus_to_exitcode(os.wait()[1])
        out.seek(0)
        errors.seek(0)
        return status, out.read().decode(), errors.read().decode()


# No fork lives long enough to need its garbage collected.
gc.disable()
for line in sys.stdin.buffer:
    print(json.dumps(answer(json.loads(line))), flush=True)
