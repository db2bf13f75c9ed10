"""The rows for logs that are asked more than once, and for what a cluster's job costs."""

from dataclasses import replace

from .questions import ours, paths_by_day, top
from .timing import Command, Question


def quarter_of_an_hour(title: str, source: str) -> Question:
    # Nothing is remembered of a log that has only just been made.
    settled = f"while [[ $(find {source} -newerct '3 seconds ago') ]]; do sleep 1; done"
    asked = Command(
        "logtally",
        f"logtally -f path --since 2020-05-14T10:00 --until 2020-05-14T10:14 {source}",
        prepare=f"{settled}; logtally -f status --per day {source}",
    )
    no_span = Command("with no span", f"logtally -f path {source}", answers=False)
    lines = r"rg '^\S+ \S+ \S+ \[14/May/2020:10:(0\d|1[0-4]):' access.log"
    truth = top('substr($7, 1, index($7 "?", "?") - 1)', lines)
    return Question(f"a quarter of an hour after another question, {title}", asked, no_span, 0.2, truth, released=False)


def job_against_threads() -> Question:
    """Blocks go through the task's pipe, as they do on a cluster. Neither run notes spans."""
    threads = paths_by_day()
    job = "--engine hadoop -D logtally.child.reads.files=false -f path --per day"
    baseline = replace(threads.ours, name="threads", run=f"{threads.ours.run} --no-cache")
    command = ours(f"{job} access.log --no-cache")
    return Question(f"CPU time of `{job}`", command, baseline, 3, threads.truth, released=False, by_cpu=True)


def questions() -> list[Question]:
    return [
        quarter_of_an_hour("one plain file", "access.log"),
        quarter_of_an_hour("30 gzip files", "days-gzip"),
        job_against_threads(),
    ]
