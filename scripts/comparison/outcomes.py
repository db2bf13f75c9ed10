"""Runs a build, and says how what it did differs from what the release did."""

import difflib
import json
import re
import subprocess
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

SUMMARY = "summary.json"
TIMEOUT_SECONDS = 300
SHOWN_LINES = 12
SHOWN_CHARACTERS = 300
# --sample lists every field that there is, and a later build may know more of them.
FIELD_LISTING = re.compile(rb"^ *(FIELD|DERIVED): .*\n", re.MULTILINE)
# A message is a line and the indented lines below it.
MESSAGE = re.compile(rb".*\n?(?:[ \t].*\n?)*")
# The error for an unknown field lists those that there are, and a later build may know more.
KNOWN_FIELDS = b"known fields: "
WARNING = b"logtally: warning: "


@dataclass(frozen=True)
class Outcome:
    status: int
    output: bytes
    messages: list[bytes]
    accounts: dict[str, int]

    def rejected_all_it_selected(self) -> bool:
        """The release let dropped lines excuse such a run, and later builds fail it."""
        return not self.accounts.get("counted") and all(self.accounts.get(fate) for fate in ("rejected", "filtered"))


def run(launcher: Path, arguments: list[str], directory: Path, piped: bytes = b"") -> Outcome:
    summary = directory / SUMMARY
    summary.unlink(missing_ok=True)
    command = [str(launcher), *arguments]
    done = subprocess.run(command, cwd=directory, input=piped, capture_output=True, timeout=TIMEOUT_SECONDS)
    output = FIELD_LISTING.sub(b"", done.stdout) if "--sample" in arguments else done.stdout
    accounts = json.loads(summary.read_text()) if summary.exists() else {}
    return Outcome(done.returncode, output, [text for text in MESSAGE.findall(done.stderr) if text], accounts)


def differences(old: Outcome, new: Outcome) -> list[str]:
    """New warnings, new fields and new keys in the summary are no difference."""
    found = [f"exit status: {old.status} became {new.status}"] if old.status != new.status else []
    found += [
        f"summary: {key} {value} became {new.accounts.get(key)}"
        for key, value in old.accounts.items()
        if new.accounts.get(key) != value
    ]
    known = [text for text in new.messages if text in old.messages or not text.startswith(WARNING)]
    if len(known) != len(old.messages) or not all(map(says_the_same, old.messages, known)):
        found += difference("standard error", b"".join(old.messages), b"".join(new.messages))
    return found + difference("standard output", old.output, new.output)


def says_the_same(old: bytes, new: bytes) -> bool:
    if old.startswith(KNOWN_FIELDS):
        return set(re.findall(rb"[\w.]+", old)) <= set(re.findall(rb"[\w.]+", new))
    return old == new


def difference(title: str, old: bytes, new: bytes) -> list[str]:
    if old == new:
        return []
    sides = ([repr(line)[2:-1] for line in text.split(b"\n")] for text in (old, new))
    lines = islice(difflib.unified_diff(next(sides), next(sides), n=0, lineterm=""), 2, 2 + SHOWN_LINES)
    return [f"{title} (- release, + checkout):", *(f"  {line[:SHOWN_CHARACTERS]}" for line in lines)]
