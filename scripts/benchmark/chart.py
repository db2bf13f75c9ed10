"""Draws the time of `-f 7` against the size of the log, for each number of threads, beside `wc -l`."""

import math
import os

from .questions import WC, ours, top
from .timing import Bench, Command, Question

SHARES = [0.001, 0.125, 0.25, 0.5, 1]
LINES = 13_300_000
COLOURS = ["#888888", "#d9822b", "#2b7bd9", "#2f9e63", "#9b59b6", "#c0392b"]
LEFT, TOP, WIDTH, HEIGHT = 50, 40, 480, 240

Series = dict[str, list[tuple[float, float]]]


def measure(bench: Bench) -> Series:
    """Gigabytes and seconds, by the name of the line."""
    widths = [width for width in (1, 2, 4, 8, 16) if width <= (os.cpu_count() or 1)]
    series: Series = {}
    for share in SHARES:
        lines = f"head -n {int(LINES * share)} access.log"
        bench.shell(f"{lines} > part.log; sync")
        commands = [Command("wc -l", "wc -l part.log", answers=False)]
        commands += [Command(f"logtally -w {width}", f"logtally -w {width} -f 7 part.log") for width in widths]
        question = Question("", ours(""), WC, 0, top("$7", lines))
        seconds = bench.medians([(command, bench.checked(command, question)) for command in commands])
        for command, median in zip(commands, seconds, strict=True):
            series.setdefault(command.name, []).append(((bench.data / "part.log").stat().st_size / 1e9, median))
    (bench.data / "part.log").unlink()
    return series


def draw(bench: Bench) -> str:
    series = measure(bench)
    most_bytes = max(size for points in series.values() for size, _ in points)
    half_seconds = math.ceil(2 * max(seconds for points in series.values() for _, seconds in points))

    def place(size: float, seconds: float) -> tuple[int, int]:
        return round(LEFT + WIDTH * size / most_bytes), round(TOP + HEIGHT * (1 - 2 * seconds / half_seconds))

    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" font-family="sans-serif" font-size="13">',
        '<rect width="640" height="320" fill="white"/>',
        '<text x="10" y="22" font-weight="bold">Seconds for -f 7, by the size of the log</text>',
    ]
    for step in range(half_seconds + 1):
        x, y = place(0, step / 2)
        parts.append(f'<path d="M{x} {y}h{WIDTH}" stroke="#dddddd"/>')
        parts.append(f'<text x="{x - 8}" y="{y + 4}" text-anchor="end">{step / 2}</text>')
    for size in range(int(most_bytes) + 1):
        x, y = place(size, 0)
        parts.append(f'<text x="{x}" y="{y + 20}" text-anchor="middle">{size} GB</text>')
    for (name, points), colour in zip(series.items(), COLOURS, strict=False):
        places = [place(*point) for point in points]
        path = " ".join(f"{x},{y}" for x, y in places)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in places]
        parts.append(f'<text x="{places[-1][0] + 8}" y="{places[-1][1] + 4}" fill="{colour}">{name}</text>')
    return "\n".join([*parts, "</svg>\n"])
