"""Runs one question: checks the answers, times the commands with hyperfine, and makes a row of the table."""

import hashlib
import json
import operator
import os
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from . import logs

SCRIPTS = Path(__file__).resolve().parent.parent
HEADER = (
    "| question | seconds | peak MB | baseline | its seconds | ratio | target | other tools, seconds |\n"
    "|---|--:|--:|---|--:|--:|---|---|"
)
# A slow command is timed three times. A very slow one is run only to check it, and that time counts.
SLOW_SECONDS = 4
SLOW_RUNS = 3
VERY_SLOW_SECONDS = 20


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


@dataclass(frozen=True)
class Question:
    title: str
    ours: Command
    baseline: Command
    # The most that ours may take, as a multiple of the baseline.
    target: float
    # Prints the right answer by independent means.
    truth: str
    agrees: Callable[[str, str], bool] = operator.eq
    max_megabytes: int | None = None
    peers: list[Command] = field(default_factory=list)


@dataclass(frozen=True)
class Trial:
    answer: str
    seconds: float
    megabytes: int


class Bench:
    def __init__(self, data: Path, runs: int) -> None:
        data.mkdir(parents=True, exist_ok=True)
        self.data = data
        self.runs = runs
        path = f"{SCRIPTS}:{data}/tools/bin:{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path, "LC_ALL": "C", "CHECKOUT": str(SCRIPTS.parent)}
        # Builds it, and its two class archives.
        self.shell("logtally --version; logtally --engine hadoop --version")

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

    def trial(self, command: Command) -> Trial:
        """One run for the answer and the peak memory."""
        self.shell(command.prepare)
        self.warm(command)
        answer = self.shell(command.run, "/usr/bin/time", "-o", "trial", "-f", "%e %M")
        seconds, kilobytes = (self.data / "trial").read_text().split()
        return Trial(self.shell(command.show) if command.show else answer, float(seconds), int(kilobytes) // 1000)

    def checked(self, command: Command, question: Question) -> Trial:
        trial = self.trial(command)
        truth = self.truth(question.truth)
        if command.answers and not question.agrees(trial.answer, truth):
            raise WrongAnswer(f"{command.run} printed\n{trial.answer[:600]}but the answer is\n{truth[:600]}")
        return trial

    def once(self, command: Command) -> float:
        hyperfine = ["hyperfine", "--runs", "1", "--shell", "bash", "--output", "pipe", "--export-json", "times.json"]
        self.shell(command.prepare)
        subprocess.run([*hyperfine, command.run], cwd=self.data, env=self.env, check=True, capture_output=True)
        return float(json.loads((self.data / "times.json").read_text())["results"][0]["median"])

    def medians(self, tried: list[tuple[Command, Trial]]) -> list[float]:
        """The commands take turns, so that a slow spell of the machine falls on all of them."""
        times: list[list[float]] = [[] for _ in tried]
        for turn in range(self.runs):
            for (command, trial), own in zip(tried, times, strict=True):
                if trial.seconds < (VERY_SLOW_SECONDS if turn < SLOW_RUNS else SLOW_SECONDS):
                    own.append(self.once(command))
        return [statistics.median(own or [trial.seconds]) for (_, trial), own in zip(tried, times, strict=True)]

    def row(self, question: Question, with_peers: bool) -> str:
        tried = [(command, self.checked(command, question)) for command in (question.ours, question.baseline)]
        ours, baseline = self.medians(tried)
        megabytes = tried[0][1].megabytes
        target = f"{question.target:.3g}" + (f", {question.max_megabytes} MB" if question.max_megabytes else "")
        if ours / baseline > question.target or megabytes > (question.max_megabytes or megabytes):
            target += " **missed**"
        peers = ", ".join(self.peer(peer, question) for peer in question.peers if with_peers)
        cells = [question.title, f"{ours:.2f}", str(megabytes), question.baseline.name, f"{baseline:.2f}"]
        cells += [f"{ours / baseline:.3g}" if ours < baseline / 10 else f"{ours / baseline:.2f}", target, peers]
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    def peer(self, command: Command, question: Question) -> str:
        trial = self.trial(command)
        right = question.agrees(trial.answer, self.truth(question.truth))
        return f"{command.name} {trial.seconds:.1f}" + ("" if right else " (wrong answer)")
