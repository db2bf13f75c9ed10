"""The rows of the benchmark about Parquet: exporting the log, and questions on the export."""

from dataclasses import replace

from .questions import CSV, PATH, duckdb, ours, top
from .timing import Command, Question

EXPORT = "export -o lake access.log"
LAKE = "'lake/*/*.parquet'"
# The columns that an export has.
PARSED = (
    "select strptime(stamp || zone, '[%d/%b/%Y:%H:%M:%S%z]') as time, client, b as user, "
    f"split_part(request, ' ', 1) as method, {PATH} as url, split_part(url, '?', 1) as path, "
    "nullif(split_part(url, '?', 2), '') as query, split_part(request, ' ', 3) as protocol, "
    f"status, coalesce(bytes, 0) as bytes, referer, agent, a as ident from {CSV}"
)
BROWSER = '(/googlebot/ ? "googlebot" : /bingbot/ ? "bingbot" : /Twitterbot/ ? "Twitterbot" : "Chrome")'


def totals(files: str) -> str:
    """Prints sums over a column of each type. The log's clock is seven hours behind UTC."""
    sums = "count(*), sum(bytes), sum(status), sum(length(path)), count(referer)"
    return duckdb(f"select {sums}, sum((epoch(time)::bigint // 3600 - 7) % 24) from {files}").run


def exporting() -> Question:
    sums = 'b += $10; s += $9; p += length($7); r += $11 != "\\"-\\""; h += substr($4, 14, 2)'
    truth = f"mawk '{{ {sums} }} END {{ printf \"{' '.join(['%.0f'] * 6)}\\n\", NR, b, s, p, r, h }}' access.log"
    smaller = "(($(du -sb lake | cut -f 1) < $(du -sb days-gzip | cut -f 1))) || echo larger than the gzip files"
    command = replace(ours(EXPORT), prepare="rm -rf lake", show=f"{totals(LAKE)}; {smaller}")
    copy = duckdb(f"copy ({PARSED}) to 'duckdb.parquet' (compression zstd); select 1")
    baseline = replace(copy, prepare="rm -f duckdb.parquet", show=totals("'duckdb.parquet'"))
    return Question("`export -o`", command, baseline, 1, truth, released=False)


def on_export(arguments: str, baseline: Command, target: float, truth: str, title: str = "") -> Question:
    """The export is made again whenever the jar is newer."""
    fresh = f"[[ lake/_SUCCESS -nt $CHECKOUT/cli/target/logtally.jar ]] || logtally {EXPORT} --overwrite"
    command = replace(ours(f"{arguments} lake"), prepare=fresh)
    return Question(f"{title or f'`{arguments}`'} on the export", command, baseline, target, truth, released=False)


def questions() -> list[Question]:
    paths = duckdb(f"select count(*) n, path from {LAKE} group by path order by n desc, path limit 10")
    packed = Command("the same on 30 gzip files", "logtally -f browser,status days-gzip")
    whole = Command("the same with no span", "logtally -f path lake", answers=False)
    quarter = "-f path --since 2020-05-15T12:00 --until 2020-05-15T12:14"
    in_quarter = r"rg '\[15/May/2020:12:(0.|1[0-4]):' access.log"
    return [
        exporting(),
        on_export("-f path", paths, 1.2, top("$7", "cat access.log")),
        on_export("-f browser,status", packed, 0.3, top(f'{BROWSER} " " $9', "cat access.log")),
        on_export(quarter, whole, 0.5, top("$7", in_quarter), "a quarter of an hour"),
    ]
