"""Runs one question: checks the answers, times the commands with hyperfine, and makes a row of the table."""

import hashlib
import json
import math
import operator
import os
import shlex
import shutil
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import logs, slow_server

SCRIPTS = Path(__file__).resolve().parent.parent
TEXT, NUMBER = "---", "--:"
COLUMNS = {"question": TEXT, "seconds": NUMBER, "peak MB": NUMBER, "baseline": TEXT, "its seconds": NUMBER}
COLUMNS |= {"ratio": NUMBER, "target": TEXT, "other tools, seconds": TEXT}
OTHER_JAVA_COLUMNS = {"other Java, seconds": NUMBER, "its ratio": NUMBER}
RELEASE_COLUMNS = {"release, seconds": NUMBER, "ratio to it": NUMBER}
# A slow command is timed three times. A very slow one is run only to check it, and that time counts.
SLOW_SECONDS = 4
SLOW_RUNS = 3
VERY_SLOW_SECONDS = 20
# The run that checks a command is timed in hundredths of a second, which is fine enough from here on.
CHECK_COUNTS_FROM_SECONDS = 1


class WrongAnswer(Exception):
    pass


@dataclass(frozen=True)
class Command:
    """A shell command, run in the data directory."""

    name: str
    run: str
    prepare: str = "true"
    # Prints the answer, for a command that leaves it in files.
    show: str = ""
    answers: bool = True
    # Replaces the question's test of an answer, for a tool whose estimates are rougher than ours.
    agrees: Callable[[str, str], bool] | None = None


@dataclass(frozen=True)
class Question:
    title: str
    ours: Command
    baseline: Command
    # The most that ours may take, as a multiple of the baseline. A row with none is only reported.
    target: float | None
    # Prints the right answer by independent means.
    truth: str
    agrees: Callable[[str, str], bool] = operator.eq
    max_megabytes: int | None = None
    # Whether the last release can answer it.
    released: bool = True
    peers: list[Command] = field(default_factory=list)
    # Whether its seconds are the CPU time of the whole process tree, and not the time on the clock.
    by_cpu: bool = False


@dataclass(frozen=True)
class Trial:
    answer: str
    seconds: float
    megabytes: int


def ratio(seconds: float, baseline: float) -> str:
    return f"{seconds / baseline:.3g}" if seconds < baseline / 10 else f"{seconds / baseline:.2f}"


class Bench:
    def __init__(self, data: Path, runs: int, release: Path | None = None, other_java: Path | None = None) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.data = data
        self.runs = runs
        path = f"{SCRIPTS}:{data}/tools/bin:{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path, "LC_ALL": "C", "CHECKOUT": str(SCRIPTS.parent)}
        self.env |= {"SERVER": slow_server.start(data), "no_proxy": "127.0.0.1"}
        self.cache = data / "cache"
        self.env |= {"LOGTALLY_CACHE": str(self.cache)}
        self.release = release
        self.other_java = other_java
        # Builds it, and its two class archives.
        build = Command("", "logtally --version; logtally --engine hadoop --version")
        self.shell(build.run)
        if release:
            self.shell(self.released(build).run)
        if other_java:
            self.shell(self.on_other_java(build).run)

    def on_other_java(self, command: Command) -> Command:
        prefix = f"export JAVA_HOME={shlex.quote(str(self.other_java))}; "
        return replace(command, run=prefix + command.run, prepare=prefix + command.prepare)

    def released(self, command: Command) -> Command:
        """The same command, with the release for `logtally`. Its answer may predate a correction, so is not checked."""
        assert self.release
        prefix = f'logtally() {{ {shlex.quote(str(self.release.absolute()))} "$@"; }}; '
        return replace(command, run=prefix + command.run, prepare=prefix + command.prepare, show="", answers=False)

    def header(self) -> str:
        columns = COLUMNS | (OTHER_JAVA_COLUMNS if self.other_java else {})
        columns |= RELEASE_COLUMNS if self.release else {}
        return f"| {' | '.join(columns)} |\n|{'|'.join(columns.values())}|"

    def shell(self, script: str, *wrapper: str) -> str:
        logs.make(self.data, script)
        done = subprocess.run([*wrapper, "bash", "-c", script], cwd=self.data, env=self.env, capture_output=True)
        if done.returncode != 0:
            raise WrongAnswer(f"{script} failed: {done.stderr.decode(errors='replace')[-500:]}")
        return done.stdout.decode()

    def truth(self, script: str) -> str:
        """The inputs never change, so a right answer is worked out once."""
        kept = self.data / f"truth-{hashlib.sha256(script.encode()).hexdigest()[:16]}"
        if not kept.exists():
            answer = self.shell(script)
            if not answer.strip():
                raise WrongAnswer(f"{script} printed nothing to check against")
            kept.write_text(answer)
        return kept.read_text()

    def warm(self, command: Command) -> None:
        for name in logs.RECIPES:
            if name in command.run + command.prepare:
                self.shell(f"find {name} -type f -exec cat {{}} + > /dev/null")

    def prepare(self, command: Command) -> None:
        """A command finds no remembered spans but those that its own preparation leaves."""
        shutil.rmtree(self.cache / "spans", ignore_errors=True)
        self.shell(command.prepare)

    def trial(self, command: Command, by_cpu: bool = False) -> Trial:
        """One run for the answer and the peak memory."""
        self.prepare(command)
        self.warm(command)
        answer = self.shell(command.run, "/usr/bin/time", "-o", "trial", "-f", "%e %U %S %M")
        elapsed, user, system, kilobytes = map(float, (self.data / "trial").read_text().split())
        answer = self.shell(command.show) if command.show else answer
        return Trial(answer, user + system if by_cpu else elapsed, int(kilobytes) // 1000)

    def checked(self, command: Command, question: Question) -> Trial:
        trial = self.trial(command, question.by_cpu)
        truth = self.truth(question.truth)
        if command.answers and not (command.agrees or question.agrees)(trial.answer, truth):
            raise WrongAnswer(f"{command.run} printed\n{trial.answer[:600]}but the answer is\n{truth[:600]}")
        return trial

    def once(self, command: Command, by_cpu: bool) -> float:
        hyperfine = ["hyperfine", "--runs", "1", "--shell", "bash", "--output", "pipe", "--export-json", "times.json"]
        self.prepare(command)
        subprocess.run([*hyperfine, command.run], cwd=self.data, env=self.env, check=True, capture_output=True)
        result = json.loads((self.data / "times.json").read_text())["results"][0]
        return float(result["user"] + result["system"] if by_cpu else result["median"])

    def medians(self, tried: list[tuple[Command, Trial]], by_cpu: bool = False) -> list[float]:
        """The commands take turns, so that a slow spell of the machine falls on all of them."""
        times = [[trial.seconds] if trial.seconds >= CHECK_COUNTS_FROM_SECONDS else [] for _, trial in tried]
        for _ in range(self.runs):
            for (command, trial), own in zip(tried, times, strict=True):
                if len(own) < self.runs_of(trial):
                    own.append(self.once(command, by_cpu))
        return [statistics.median(own) for own in times]

    def runs_of(self, trial: Trial) -> int:
        if trial.seconds >= VERY_SLOW_SECONDS:
            return 1
        return min(self.runs, SLOW_RUNS) if trial.seconds >= SLOW_SECONDS else self.runs

    def row(self, question: Question, with_peers: bool) -> str:
        commands = [question.ours, question.baseline]
        commands += [self.on_other_java(question.ours)] if self.other_java else []
        commands += [self.released(question.ours)] if self.release and question.released else []
        tried = [(command, self.checked(command, question)) for command in commands]
        ours, baseline, *others = self.medians(tried, question.by_cpu)
        megabytes = tried[0][1].megabytes
        target = f"{question.target:.3g}" if question.target else ""
        target += f", {question.max_megabytes} MB" if question.max_megabytes else ""
        if ours / baseline > (question.target or math.inf) or megabytes > (question.max_megabytes or megabytes):
            target += " **missed**"
        peers = ", ".join(self.peer(peer, question) for peer in question.peers if with_peers)
        cells = [question.title, f"{ours:.2f}", str(megabytes), question.baseline.name, f"{baseline:.2f}"]
        cells += [ratio(ours, baseline), target, peers]
        if self.other_java:
            seconds = others.pop(0)
            cells += [f"{seconds:.2f}", ratio(seconds, baseline)]
        if self.release:
            cells += [f"{others[0]:.2f}", ratio(ours, others[0])] if others else ["", ""]
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    def peer(self, command: Command, question: Question) -> str:
        trial = self.trial(command)
        right = not command.answers or question.agrees(trial.answer, self.truth(question.truth))
        return f"{command.name} {trial.seconds:.1f}" + ("" if right else " (wrong answer)")
