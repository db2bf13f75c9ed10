"""A nightly case: the checkout carries on from the release's `_state/`, and must publish what the release does."""

import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path
from random import Random

from . import logs, outcomes, questions
from .builds import Builds
from .cases import Verdict
from .events import Traffic
from .formats import COMBINED_LOG, FORMATS, NGINX_LOG, Format

CONFIG = "nightly.toml"
REPORTS = "reports"
UPGRADED = "reports-upgraded"
BUILT_IN = ["totals", "pages", "not-found"]
# Built-in reports that the release lacks. Their files, and their totals in _days, are additions.
ADDED = {"documents", "errors-by-hour", "slow-by-hour", "networks", "browsers", "systems"}


def write_config(rng: Random, log_format: Format, built_in: bool, directory: Path) -> list[str]:
    """Returns the names of some of its reports."""
    lines = ['inputs = ["logs"]', f'output = "{REPORTS}"', "max-bad = 100", 'own-hosts = ["example.com"]']
    lines += [f'tz = "{rng.choice(questions.ZONES)}"'] if rng.random() < 0.4 else []
    names = [] if built_in else [f"report{n}" for n in range(rng.randint(2, 8))]
    for name in names:
        asked = asdict(questions.question(rng, questions.askable(log_format)))
        lines.append(f"[reports.{name}]")
        for key, value in asked.items():
            if value or key == "number":
                lines.append(f"{key.replace('_', '-')} = {json.dumps(value)}")
    (directory / CONFIG).write_text("\n".join(lines) + "\n")
    return names or BUILT_IN


def published(directory: Path) -> dict[str, bytes]:
    """What programs read. Of a page, which is for people, only that of a day must still be there."""
    files = {}
    for path in (directory / REPORTS).rglob("*"):
        name = str(path.relative_to(directory))
        if not path.is_file() or "_state" in path.parts or path.parent.name in ADDED:
            continue
        if path.parent.name == "_days":
            facts = json.loads(path.read_bytes())
            facts["reports"] = {report: lines for report, lines in facts["reports"].items() if report not in ADDED}
            files[name] = json.dumps(facts).encode()
        elif path.suffix != ".html":
            files[name] = path.read_bytes()
        elif re.fullmatch(r"index|\d+-\d+-\d+", path.stem):
            files[name] = b"(a page)"
    return files


def upgrade(builds: Builds, report: list[str], directory: Path) -> list[str]:
    """Sets aside what the checkout makes of the release's reports with no new lines: new pages and added reports."""
    reports, kept = directory / REPORTS, directory / "reports-released"
    old_files = published(directory)
    shutil.copytree(reports, kept)
    status = outcomes.run(builds.checkout, report, directory).status
    found = differing_files(old_files, published(directory))
    reports.rename(directory / UPGRADED)
    kept.rename(reports)
    return found + ([f"exit status {status}"] if status != 0 and old_files else [])


def differing_files(old: dict[str, bytes], new: dict[str, bytes]) -> list[str]:
    absent = b"(no file)"
    return [
        line
        for name in sorted(old | new)
        for line in outcomes.difference(name, old.get(name, absent), new.get(name, absent))
    ]


def night(builds: Builds, commands: list[list[str]], directory: Path) -> tuple[bool, list[str]]:
    """Runs each build from the release's reports, and leaves the release's. Says if it had rows, and what differs."""
    reports, before = directory / REPORTS, directory / "reports-before"
    reports.mkdir(exist_ok=True)
    shutil.rmtree(before, ignore_errors=True)
    shutil.copytree(reports, before)
    if (directory / UPGRADED).exists():
        shutil.rmtree(reports)
        (directory / UPGRADED).rename(reports)
    new = [outcomes.run(builds.checkout, command, directory) for command in commands]
    new_files = published(directory)
    shutil.rmtree(reports)
    shutil.copytree(before, reports)
    old = [outcomes.run(builds.release, command, directory) for command in commands]
    old_files = published(directory)

    found = [line for pair in zip(old, new, strict=True) for line in outcomes.differences(*pair)]
    found += differing_files(old_files, new_files)
    return old[0].status == 0 and any(name.endswith(".csv") for name in old_files), found


def compare(rng: Random, number: int, builds: Builds, directory: Path) -> Verdict:
    built_in = number % 2 == 0
    log_format = rng.choice([COMBINED_LOG, NGINX_LOG] if built_in else FORMATS)
    names = write_config(rng, log_format, built_in, directory)
    report = ["report", CONFIG, "--summary", outcomes.SUMMARY, *log_format.options]
    traffic = Traffic(rng)
    log = directory / f"logs/access{log_format.suffix}"

    whole = logs.content(rng, log_format, traffic.events(4000, days=3))
    logs.write(log, whole[: whole.index(b"\n", len(whole) // 2) + 1])
    _, first = night(builds, [report], directory)
    first += [f"upgrade: {line}" for line in upgrade(builds, report, directory)]

    # The log grows and is rotated, and its successor has late lines as well as new days.
    logs.write(log.with_name(log.name + rng.choice([".1", ".1.gz"])), whole)
    logs.write(log, logs.content(rng, log_format, traffic.events(2500, first_day=1, days=5)))
    rollups = [["rollup", CONFIG, name, "-n", "0", *log_format.options] for name in rng.sample(names, 2)]
    has_rows, second = night(builds, [report, *rollups], directory)

    found = [f"first night: {line}" for line in first] + [f"second night: {line}" for line in second]
    return Verdict(f"nightly reports of {log_format.name}", has_rows, found)
