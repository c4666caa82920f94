"""Plays a stored campaign and zips all that comes of it: record.py HEXREEVE CAMPAIGN FORM ZIP MONTH...

Each MONTH, from 01 to 24, is kept as CSV. The zips in tests/fixtures were made by a release's own binary,
and the tests do the same with today's.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

MONTHS = 24


def play(hexreeve: Path, folder: Path, kept: tuple[str, ...]) -> None:
    def run(answer: str | None, *arguments: str) -> str:
        done = subprocess.run([hexreeve, *arguments, "--json"], cwd=folder, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        if answer:
            (folder / "record" / f"{answer}.json").write_text(done.stdout, encoding="utf-8")
        return done.stdout

    (folder / "record").mkdir()
    campaign = ["campaign.xlsx", "--orders", "form.xlsx"]
    run("check", "check", *campaign)
    run("forecast", "forecast", "campaign.xlsx", "--runs", "100", "--set", "Spoilage=20%")
    written: list[str] = json.loads(run("turn", "turn", *campaign, "--months", str(MONTHS)))["written"]
    months = [path for path in written if Path(path).parent == Path()]
    run("verify", "verify", *campaign, months[0])
    for number in kept:
        run(None, "convert", months[int(number) - 1], f"record/{number}")


def main(hexreeve: str, campaign: str, form: str, archive: str, *kept: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(campaign, folder / "campaign.xlsx")
        shutil.copy(form, folder / "form.xlsx")
        play(Path(hexreeve).resolve(), folder, kept)
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as record:
            for file in sorted((folder / "record").rglob("*.*")):
                record.write(file, file.relative_to(folder / "record"))


main(*sys.argv[1:])
