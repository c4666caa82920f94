"""Plays three months by mail and zips the campaign's whole folder: record.py HEXREEVE ZIP [LINE]

Each folder.zip in tests/fixtures was made by its own release. April's forms are out, and Ada's is back. LINE is an order
in plain words for Bo to give in March, which format 2 could not read.
"""

import email
import email.policy
import os
import shutil
import subprocess
import sys
import tempfile
import time
from email.message import EmailMessage
from pathlib import Path

import openpyxl

HEXREEVE, ZIP = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
TESTS = Path(__file__).resolve().parent.parent
TOP = Path(tempfile.mkdtemp())
FOLDER, POST = TOP / "westmark", TOP / "post"
FIRST_DAY = time.mktime((2031, 1, 1, 12, 0, 0, 0, 0, 0))


def run(day: int, *arguments: str) -> None:
    now = time.strftime("@%Y-%m-%d %H:%M:%S", time.localtime(FIRST_DAY + 86_400 * (day - 1)))
    variables = {**os.environ, "HEXREEVE_PASSWORD": "sesame", "NO_FAKE_STAT": "1"}
    subprocess.run(["faketime", "-f", now, HEXREEVE, *arguments], cwd=FOLDER, env=variables, check=True)


def edit(workbook: str, statements: str) -> None:
    subprocess.run([sys.executable, TESTS / "support/edit.py", FOLDER / workbook, statements], check=True)


def answer(day: int, month: int, player: str, words: str, *rows: str) -> None:
    """The player replies to their report, quoting it, with their form if there are rows to type on it."""
    stem = FOLDER / f"westmark-1247-{month:02}/westmark-1247-{month:02}-{player}"
    report = email.message_from_bytes(stem.with_suffix(".eml").read_bytes(), policy=email.policy.default)
    quoted = "".join(f"> {line}\n" for line in report.get_body(("plain",)).get_content().splitlines())
    mail = EmailMessage()
    mail["From"], mail["To"] = f"{player}@example.org", "referee@example.org"
    mail["Subject"] = f"Re: {report['Subject']}"
    mail.set_content(f"{words}\n\nOn 1 Jan 2031, at 12:00, <referee@example.org> wrote:\n\n{quoted}")
    if rows:
        fill = [sys.executable, TESTS / "commands/fill_form.py", stem.with_suffix(".xlsx"), TOP / "form.xlsx"]
        subprocess.run([*fill, "Orders", *rows], check=True)
        mail.add_attachment((TOP / "form.xlsx").read_bytes(), "application", "octet-stream", filename="orders.xlsx")
    path = POST / f"Maildir/new/{day}.{player}"
    path.write_bytes(mail.as_bytes())
    os.utime(path, (FIRST_DAY + 86_400 * (day - 1) - 60,) * 2)


def play(send: str, fetch: str) -> None:
    ada = "--player Ada --realm Avalon --email ada@example.org"
    bo = "--player Bo --realm Brill --email bo@example.org"
    rest = "--referee referee@example.org --start 1247-01 --map 12x10"
    run(1, "new", "Westmark", "--seed", "six random words of ours", *f"{ada} {bo} {rest}".split())
    servers = f"setting('Send server', 'localhost:{send}'); setting('Fetch server', 'localhost:{fetch}')"
    edit("westmark-1247-01.xlsx", f"{servers}; setting('Deadline', '2031-01-10'); setting('Days per turn', 10)")
    run(1, "send", "--yes")
    answer(3, 1, "ada", "Here is January.", "Avalon|Send||10||gold to Brill")
    answer(3, 1, "bo", "And mine.", "Brill|Research||100||Society")
    run(3, "run")

    # The release of format 2 marches the whole unit, whatever the Amount.
    book = openpyxl.load_workbook(FOLDER / "westmark-1247-02.xlsx")
    headers, *realms = book["Realms"].values
    capital = next(row[headers.index("Capital")] for row in realms if row[0] == "Avalon")
    goal = next(row[0] for row in book["Hexes"].values if "Avalon" in row and row[0] != capital)
    unit = next(row[0] for row in book["Units"].values if "Avalon" in row)
    answer(13, 2, "ada", "Only five are to go.", f"Avalon|March|{goal}|5|{unit}")
    answer(13, 2, "bo", "More study.", "Brill|Research||100||Society")
    run(13, "run")

    answer(23, 3, "ada", "May I dig a canal?", "Avalon|Send||30||gold to Brill")
    answer(23, 3, "bo", "\n\n".join(["I am away this month.", *sys.argv[3:]]))
    run(23, "fetch")
    run(23, "collect")
    edit("westmark-1247-03-orders.xlsx", "add('Orders', Realm='Brill', Order='Ruling', Detail='gain 7 resource')")
    run(23, "turn")
    run(23, "send", "--yes")

    answer(25, 4, "ada", "April's are here.", "Avalon|Send||40||gold to Brill")
    run(25, "run")


TOP.chmod(0o755)
FOLDER.mkdir()
POST.mkdir()
with subprocess.Popen(
    [sys.executable, "-W", "ignore", TESTS / "support/servers.py", POST, "sesame", "none"],
    stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
) as post:
    play(*post.stdout.readline().split())
shutil.make_archive(str(ZIP.with_suffix("")), "zip", FOLDER)
shutil.rmtree(TOP)
