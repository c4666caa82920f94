"""Keeps a LibreOffice running until its input closes, and prints the argument that names its profile.

Any `soffice` that is given that argument hands its work to the running one and waits for it, which halves its cost.
"""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

with TemporaryDirectory(ignore_cleanup_errors=True) as name:
    folder = Path(name)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    # LibreOffice exits after a conversion unless some document is open.
    openpyxl.Workbook().save(folder / "open.xlsx")
    command = ["soffice", profile, "--headless", "--norestore", str(folder / "open.xlsx")]
    office = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while not (folder / ".~lock.open.xlsx#").exists():
            if office.poll() is not None or time.monotonic() > deadline:
                sys.exit("LibreOffice doesn't start")
            time.sleep(0.05)
        print(profile, flush=True)
        sys.stdin.read()
    finally:
        office.terminate()
        office.wait()
