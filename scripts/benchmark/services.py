"""Figures of the commands that keep running, `--follow` and `serve`, which have limits and no baseline."""

import html
import os
import re
import statistics
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from .timing import Bench, WrongAnswer

HEADER = "| figure | measured | at most |\n|---|--:|--:|"
WARM_UP_SECONDS = 10
IDLE_SECONDS = 30
# A thousand lines for each second of log time, with keys that last ten seconds.
ENDLESS = r"""mawk 'BEGIN { for (s = 0; s < 100000; s++) {
  stamp = sprintf("%02d/May/2020:%02d:%02d:%02d", 1 + s / 86400, s / 3600 % 24, s / 60 % 60, s % 60)
  for (n = 0; n < 1000; n++) print "h - - [" stamp " +0000] \"GET /" int(s / 10) "/" n % 100 " HTTP/1.1\" 200 1" } }'"""

# What was measured, its value, its limit and their unit.
Figure = tuple[str, float, float, str]


@contextmanager
def running(bench: Bench, script: str) -> Iterator["subprocess.Popen[str]"]:
    """The script ends in `exec logtally`, so that the process is the JVM."""
    process = subprocess.Popen(["bash", "-c", script], cwd=bench.data, env=bench.env, stdout=subprocess.PIPE, text=True)
    try:
        yield process
    finally:
        process.terminate()
        process.communicate()


def megabytes(pid: int, field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1000 if found else 0


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def check(got: object, want: object) -> None:
    if got != want:
        raise WrongAnswer(f"got {got!r}, but the answer is {want!r}")


def idle_files(bench: Bench) -> Iterator[Figure]:
    bench.shell("rm -rf idle; mkdir idle; head -n 1000 10k.log | split -d -a 3 -l 1 - idle/")
    line = (bench.data / "idle/000").read_text()
    with running(bench, "exec logtally --follow --every 500ms -m count idle") as process:
        assert process.stdout
        time.sleep(WARM_UP_SECONDS)
        before = cpu_seconds(process.pid)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(process.pid) - before) / IDLE_SECONDS
        yield "`--follow`: CPU while 1,000 files are idle", 100 * share, 2, "%"
        delays = []
        for added in range(1, 11):
            time.sleep(0.05 * added)
            with (bench.data / f"idle/{added:03}").open("a") as log:
                log.write(line)
            start = time.monotonic()
            check(f"{1000 + added}\n" in process.stdout, True)
            delays.append(time.monotonic() - start)
        yield "`--follow --every 500ms`: until a new line shows, worst of 10", max(delays), 1, " s"


def long_window(bench: Bench) -> Iterator[Figure]:
    sizes = []
    with running(bench, f"exec logtally --follow --window 5m -f path -n 1 --memory 128m < <({ENDLESS})") as process:
        assert process.stdout
        for line in process.stdout:
            if line.strip():
                last = line
                sizes.append(megabytes(process.pid, "VmRSS"))
    check(last, "100 /9970/0\n")
    quarter = len(sizes) // 4
    growth = max(sizes[-quarter:]) / max(sizes[: 2 * quarter])
    yield f"`--window 5m` over 100 million lines: peak memory ({max(sizes):.0f} MB), late to early", growth, 1.1, ""


def stored_year(bench: Bench) -> Iterator[Figure]:
    config = 'inputs = ["year.csv"]\noutput = "year"\n[reports.keys]\nfields = ["id"]\n'
    (bench.data / "year.toml").write_text(config)
    bench.shell("logtally report year.toml # of year.csv")
    history = 'mawk -F, \'$2 == "/item/77777" { n[$1]++ } END { for (d in n) print d ",1,/item/77777," n[d] }\''
    month = "mawk -F, '/^2021-03/ { n[$2]++ } END { for (k in n) print n[k], k }' year.csv | sort -k1,1nr -k2 | head"
    with running(bench, "exec logtally serve year.toml --listen 0 --memory 128m") as process:
        assert process.stdout
        url = process.stdout.readline().strip()

        def timed(path: str) -> tuple[float, str]:
            start = time.monotonic()
            body = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + path).read().decode()
            return time.monotonic() - start, body

        first, rows = timed("key.csv?report=keys&key=/item/77777")
        check(rows.partition("\n")[2], bench.truth(f"{history} year.csv | sort"))
        yield "`serve`, 365 days of 100,000 keys: a key's history, first request", first, 1, " s"
        later = [timed(f"key?report=keys&key=/item/{key}")[0] for key in range(1000, 100_000, 20_000)]
        yield "the same, as a page, median of 5 other keys", statistics.median(later), 1, " s"
        seconds, page = timed("list?report=keys&since=2021-03-01&until=2021-03-31&n=10")
        check(re.findall(r'class="data">([^<]*)', page), bench.truth(month).split()[1::2])
        yield "`serve`: a month's top list", seconds, 2, " s"
        yield "`serve`: a month's page", timed("2021-04.html")[0], 2, " s"
        yield "`serve`: peak memory", megabytes(process.pid, "VmHWM"), 512, " MB"


def explored_log(bench: Bench, log: str = "access.log") -> Iterator[Figure]:
    """Each span is asked for once, and so is new to the server. Only the times of the slices are known by then."""
    bench.shell(f"logtally --per day -m count {log}")
    with running(bench, f"exec logtally serve --logs {log} --listen 0") as process:
        assert process.stdout
        url = process.stdout.readline().strip()
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())

        def timed(day: int, first: str, last: str) -> float:
            start = time.monotonic()
            span = f"&since=2020-05-{day:02}T{first}&until=2020-05-{day:02}T{last}"
            page = browser.open(url + span).read().decode()
            seconds = time.monotonic() - start
            within = f'$4 >= "[{day:02}/May/2020:{first}:00" && $4 <= "[{day:02}/May/2020:{last}:59"'
            totals = f"{within} {{ n++; e += $9 >= 500; c[$1]++; if (c[$1] > top) top = c[$1]; line = $0 }}"
            shown = re.findall(r'class="figure">([\d,]+)', page)
            shown += re.findall(r'(?s)data-field="client".*?<td title="[^"]*">([\d,]+)', page)
            newest = html.unescape(re.findall(r'<li><span class="data">([^<]*)', page)[0])
            truth = bench.truth(f"mawk '{totals} END {{ print n, e, top, line }}' {log}")
            check(f"{' '.join(shown).replace(',', '')} {newest}\n", truth)
            return seconds

        timed(2, "00:00", "23:59")  # As when the server is opened, which lets Java compile its code.
        quarter = statistics.median(timed(day, "14:00", "14:14") for day in (5, 15, 25))
        yield f"`serve --logs {log}`, with spans remembered: a quarter of an hour, median of 3", quarter, 1, " s"
        whole = statistics.median(timed(day, "00:00", "23:59") for day in (8, 18, 28))
        yield "the same, a day, median of 3", whole, 2, " s"


GROUPS: dict[str, Callable[[Bench], Iterator[Figure]]] = {
    "follow, idle": idle_files,
    "follow, window": long_window,
    "serve": stored_year,
    "serve, explore": explored_log,
}


def rows(bench: Bench, only: str) -> Iterator[str]:
    for name, group in GROUPS.items():
        for title, value, limit, unit in group(bench) if re.search(only, name) else []:
            yield f"| {title} | {value:.3g}{unit} | {limit}{unit}{' **missed**' if value > limit else ''} |"
