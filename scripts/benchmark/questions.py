"""The rows of the benchmark: our command, its baseline, its target, and an independent way to the answer."""

import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace

from .timing import Command, Question

WC = Command("`wc -l`", "wc -l access.log", answers=False)
TOP = "sort -k1,1nr -k2 | head -n"
BOTS = "googlebot|bingbot|Twitterbot"
# One of each kind of everyday pattern, and its target: 5 if it has a literal to search for, else 8.
PATTERNS = {
    r"(?i)GOOGLEBOT": 5,
    r'" [45]\d\d ': 5,
    r"^10\.1\d\d\.": 5,
    r"POST .*\.png": 5,
    r'Safari/[0-9.]+"$': 5,
    r"[a-z]{6}\W[a-z]{6}\W\d{5}": 8,
    r"\d{6}": 8,
}

COLUMNS = "client a b stamp zone request status bytes referer agent".split()
CSV = (
    "read_csv('access.log', delim=' ', quote='\"', header=false, auto_detect=false, nullstr='-', "
    f"columns={dict.fromkeys(COLUMNS, 'varchar') | {'status': 'integer', 'bytes': 'bigint'}})"
)
PATH = "split_part(request, ' ', 2)"
LINES = "file('access.log', LineAsString)"


def count(key: str) -> str:
    return f"mawk '{{ n[{key}]++ }} END {{ for (k in n) print n[k], k }}'"


def top(key: str, source: str, number: int = 10) -> str:
    return f"{source} | {count(key)} | {TOP} {number}"


def ours(arguments: str) -> Command:
    return Command("logtally", f"logtally {arguments}")


def duckdb(sql: str) -> Command:
    show = "import duckdb, sys; duckdb.sql('set enable_progress_bar=false')\n"
    show += "for row in duckdb.sql(sys.argv[1]).fetchall(): print(*row)"
    return Command("DuckDB", f"python -c {shlex.quote(show)} {shlex.quote(sql)}")


def clickhouse(sql: str) -> Command:
    show = "import chdb, sys; print(str(chdb.query(sys.argv[1], 'TSVRaw')).replace('\\t', ' '), end='')"
    return Command("ClickHouse", f"python -c {shlex.quote(show)} {shlex.quote(sql)}")


def streaming_job(source: str) -> Command:
    """The usual job, on the same Hadoop with the same number of task slots."""
    prepare = r"""rm -rf job-out; echo '{ print "LongValueSum:" $7 "\t1" }' > map.awk"""
    run = 'java -cp "$CHECKOUT/cli/target/logtally.jar:$CHECKOUT/cli/target/lib/*"'
    run += " org.apache.hadoop.streaming.HadoopStreaming -D hadoop.tmp.dir=$PWD/job-tmp"
    run += " -D mapreduce.local.map.tasks.maximum=$(nproc) -D mapreduce.local.reduce.tasks.maximum=$(nproc)"
    run += f' -input {source} -output job-out -mapper "mawk -f $PWD/map.awk" -reducer aggregate'
    return Command("awk streaming job", run, prepare, f"mawk '{{ print $2, $1 }}' job-out/part-* | {TOP} 10")


def like_topfew(arguments: str, target: float, key: str, source: str = "", number: int = 10) -> Question:
    truth = top(key, source or "cat access.log", number)
    return Question(f"`{arguments}`", ours(f"{arguments} access.log"), WC, target, truth)


def days() -> Iterator[Question]:
    """Logs as they mostly lie: a file for each day, often packed."""
    for title, ours_read, theirs_read, whole, target in [
        ("30 gzip files", "days-gzip", "days-gzip/*", "access.log", 0.8),
        ("30 zstd files", "days-zstd", "days-zstd/*", "access.log", 0.85),
        ("30 plain files", "days-plain", "days-plain/*", "access.log", 0.8),
        ("one gzip file of 4 million lines", "one.gz", "one.gz", "4m.log", 1),
    ]:
        baseline = clickhouse(
            "select count() n, cutQueryString(splitByChar(' ', line, 7)[7]) path "
            f"from file('{theirs_read}', LineAsString) group by path order by n desc, path limit 10"
        )
        truth = top('substr($7, 1, index($7 "?", "?") - 1)', f"cat {whole}")
        yield Question(f"`-f path`, {title}", ours(f"-f path {ours_read}"), baseline, target, truth)


def counting() -> Iterator[Question]:
    truth = top("$7", "cat access.log")
    merge = "mawk '{ n[$2] += $1 } END { for (k in n) print n[k], k }'"
    in_parallel = f"parallel --pipepart -a access.log --block -1 {shlex.quote(count('$7'))} | {merge} | {TOP} 10"
    peers = [
        Command("mawk", truth),
        Command("parallel mawk", in_parallel),
        Command("sort and uniq", f"mawk '{{ print $7 }}' access.log | sort | uniq -c | sed 's/^ *//' | {TOP} 10"),
        Command("topfew crate", "tf -f 7 -n 10 access.log | mawk '{ print $1, $2 }'"),
    ]
    yield Question("`-f 7`", ours("-f 7 access.log"), WC, 2.5, truth, max_megabytes=300, peers=peers)
    yield like_topfew("-f 1", 3, "$1")
    bots = like_topfew(f"-f 7 -g '{BOTS}'", 3, "$7", f"rg '{BOTS}' access.log")
    yield bots
    yield replace(bots, title="the same", baseline=Command("`rg | mawk`", bots.truth), target=1.4)
    yield like_topfew("-f 1 -v googlebot -v bingbot", 4, "$1", "rg -v 'googlebot|bingbot' access.log")
    yield like_topfew(r"-f 1 -g '\[../May/2020'", 4, "$1", r"rg '\[../May/2020' access.log")
    yield like_topfew(r"-f 4 -s '\[[^:]*:' '' -s ':.*$' '' -n 24", 4, "substr($4, 14, 2)", number=24)
    for pattern, target in PATTERNS.items():
        yield like_topfew(f"-f 7 -g '{pattern}'", target, "$7", f"rg --no-unicode '{pattern}' access.log")
    one_thread = Command("`-w 1`", "logtally -w 1 -f 7 access.log")
    yield Question("`-f 7 -w 2`", ours("-w 2 -f 7 access.log"), one_thread, 1 / 1.7, truth)
    java = Command("`java -version`", "java -version", answers=False)
    yield Question("`-f 7`, 10,000 lines", ours("-f 7 10k.log"), java, 6, top("$7", "cat 10k.log"))
    zcat = Command("`zcat | wc -l`", "zcat small-files/* | wc -l", answers=False)
    yield Question("`-f 7`, 1,276 gzip files", ours("-f 7 small-files"), zcat, 0.5, top("$7", "zcat small-files/*"))


def within(percentile_error: float, uniques_error: float) -> Callable[[str, str], bool]:
    """Count, sum and key are exact. The percentile and the uniques may be off by these shares."""

    def row_agrees(got: list[str], want: list[str]) -> bool:
        return (
            (got[:2], got[4]) == (want[:2], want[4])
            and abs(float(got[2]) / float(want[2]) - 1) <= percentile_error
            and abs(float(got[3]) / float(want[3]) - 1) <= uniques_error
        )

    def agrees(answer: str, truth: str) -> bool:
        got, want = answer.splitlines(), truth.splitlines()
        return len(got) == len(want) and all(row_agrees(a.split(), b.split()) for a, b in zip(got, want, strict=True))

    return agrees


def paths_by_day() -> Question:
    truth = duckdb(
        "select d, n, path from (select strptime(day, '[%d/%b/%Y')::date d, sum(n) n, "
        f"{PATH} path from (select stamp[:12] as day, request, count(*) n from {CSV} group by all) group by all) "
        "qualify row_number() over (partition by d order by n desc, path) <= 10 order by d, n desc, path"
    )
    # Only the winners' days are parsed.
    baseline = clickhouse(
        "select toDate(parseDateTime(day, '%d/%b/%Y', 'UTC'), 'UTC') d, n, path from ("
        "with splitByChar(' ', line, 7) as f select substring(f[4], 2, 11) day, cutQueryString(f[7]) path, count() n "
        f"from {LINES} group by day, path order by day, n desc, path limit 10 by day) order by d, n desc, path"
    )
    command = ours("-f path --per day access.log")
    return Question("`-f path --per day`", command, baseline, 0.5, truth.run, peers=[truth])


def measures() -> Question:
    def measured(p95: str, uniques: str) -> Command:
        return duckdb(
            f"select count(*) n, sum(bytes), {p95}, {uniques}, {PATH} p from {CSV} "
            "group by p order by n desc, p limit 10"
        )

    truth = measured("quantile_disc(coalesce(bytes, 0), 0.95)", "count(distinct client)")
    sketched = measured("approx_quantile(coalesce(bytes, 0), 0.95)", "approx_count_distinct(client)")
    baseline = clickhouse(
        "with splitByChar(' ', line, 10) as f, toUInt32OrZero(f[10]) as bytes "
        "select count() n, sum(bytes), quantile(0.95)(bytes), uniq(f[1]), cutQueryString(f[7]) path "
        f"from {LINES} group by path order by n desc, path limit 10"
    )
    arguments = "-f path -m sum:bytes,p95:bytes,uniques:client"
    return Question(
        f"`{arguments}`",
        ours(f"{arguments} access.log"),
        # Its quantile is that of a random sample of 8,192 values.
        replace(baseline, agrees=within(0.15, 0.05)),
        0.8,
        truth.run,
        within(0.01, 0.02),
        max_megabytes=600,
        peers=[truth, Command("DuckDB, approximate", sketched.run, answers=False)],
    )


def named_fields() -> Iterator[Question]:
    yield paths_by_day()
    json = duckdb(
        "select count(*) n, request.path p from read_ndjson('access.jsonl', "
        "columns={request: 'struct(path varchar)'}) group by p order by n desc, p limit 10"
    )
    yield Question("`-f request.path`, JSON", ours("-f request.path access.jsonl"), json, 0.5, json.run)
    yield measures()


def beside(title: str, arguments: str, baseline: str, target: float, truth: str) -> Question:
    """A question of ours against another of ours, which lacks the feature that is measured."""
    other = Command(f"`{baseline}`", f"logtally {baseline}", answers=False)
    return Question(title, ours(arguments), other, target, truth, released=False)


def as_found() -> Iterator[Question]:
    by_day = "-f path --per day"
    yield beside(f"`{by_day}` in CRI", f"{by_day} cri.log", f"{by_day} access.log", 1.5, paths_by_day().truth)
    loggers = top('$3 " " substr($5, 1, length($5) - 1)', "rg '^2020' java.log")
    yield beside("`-f level,logger`, Java", "-f level,logger java.log", f"{by_day} 4m.log", 1.5, loggers)
    browsers = top('/googlebot/ ? "googlebot" : /bingbot/ ? "bingbot" : "Chrome"', "rg -v Twitterbot access.log", 1)
    yield beside("`-f browser`", "-f browser -n 1 access.log", "-f agent -n 1 access.log", 1.5, browsers)


def incident() -> Iterator[Question]:
    errors = "-m 'count:status>=500' access.log"
    period = 'sprintf("2020-05-%sT%s:%02d", substr($4, 2, 2), substr($4, 14, 2), int(substr($4, 17, 2) / 5) * 5)'
    timeline = f"mawk '{{ p = {period}; n[p]++; e[p] += $9 >= 500 }} END {{ for (p in n) print p, n[p], e[p] }}'"
    yield beside("a timeline, `--per 5m`", f"--per 5m {errors}", errors, 1.25, f"{timeline} access.log | sort")
    path = 'split($7, path, "?")'
    half = "-f path --since 2020-05-16 --until 2020-05-30 access.log"
    halves = f"{path}; if (substr($4, 2, 2) + 0 > 15) n[path[1]]++; else e[path[1]]++"
    changes = f"mawk '{{ {halves} }} END {{ for (k in n) printf \"%d %d %+d %s\\n\", n[k], e[k], n[k] - e[k], k }}'"
    yield beside("`--compare 15d`", f"--compare 15d {half}", half, 1.25, f"{changes} access.log | {TOP} 10")
    groups = f"mawk '{{ {path}; n[$9 \" \" path[1]]++ }} END {{ for (k in n) print n[k], k }}' access.log"
    groups += " | sort -k2,2n -k1,1nr -k3 | mawk '++shown[$2] <= 10 { print $2, $1, $3 }'"
    yield beside("`-f path --by status`", "-f path --by status access.log", "-f path access.log", 1.25, groups)
    sets = duckdb(
        "set memory_limit = '512MiB'; set preserve_insertion_order = false; "
        "select 'a', 'b', count_if(a), count_if(b), count_if(a and b), count(*) from (select bool_or(side = 'a') a, "
        "bool_or(side = 'b') b from read_csv('sets.csv', columns={side: 'varchar', id: 'varchar'}) group by id)"
    )
    overlap = ours("--overlap id --by side --memory 512m sets.csv")
    truth = "echo a b 20000000 20000000 5000000 35000000"
    yield Question("`--overlap`, 2 × 20 million ids", overlap, sets, 1, truth, max_megabytes=900, released=False)


def insight() -> Iterator[Question]:
    """The log's server errors are random, so `why` is asked of a copy in which one crawler's images fail too."""
    show = "import json, sys; fields = {f['name']: f for f in json.load(sys.stdin)['fields']}\n"
    show += "for row in fields['client']['top']: print(row['count'], row['value'])"
    described = f"describe --output-format jsonl access.log | python -c {shlex.quote(show)}"
    yield beside("`describe`", described, "-f path access.log", 5, top("$1", "cat access.log", 3))
    cause = "/bingbot/ && $7 ~ /\\.png$/"
    counts = f"mawk '{cause} {{ n++; bad += $9 >= 500 }} END {{ print bad, n }}' incident.log"
    asked = "why 'status>=500' -n 1 incident.log | cut -d ' ' -f 1,2"
    yield beside("`why 'status>=500'`", asked, "-f path incident.log", 6, counts)


def arriving() -> Iterator[Question]:
    fetch = "curl -sSf --parallel --parallel-max 8 $SERVER/small-files/[0000-1275].gz > /dev/null"
    curl = Command("`curl --parallel`", fetch, answers=False)
    urls = ours('-f 7 "$SERVER/small-files/{0000..1275}.gz"')
    truth = top("$7", "zcat small-files/*")
    yield Question("`-f 7`, 1,276 URLs at 30 ms", urls, curl, 1.1, truth, released=False)
    followed = Command("logtally", "cat access.log | logtally -f 7 --follow --every 0")
    piped = Command("without `--follow`", "cat access.log | logtally -f 7")
    truth = top("$7", "cat access.log")
    yield Question("`-f 7 --follow`, a pipe", followed, piped, 1 / 0.7, truth, released=False)


def bounded_memory() -> Iterator[Question]:
    bounded = ours("-f 7 --memory 128m unique.log")
    truth = f"mawk '{{ print $7 }}' unique.log | sort -S 2G | uniq -c | sed 's/^ *//' | {TOP} 10"
    roomy = Command("no bound", "logtally -f 7 unique.log")
    yield Question("`-f 7 --memory 128m`, 10 million keys", bounded, roomy, 2, truth, max_megabytes=330)
    tenth = Command("a tenth of the log", "logtally -f 7 --memory 128m unique-tenth.log", answers=False)
    yield Question("the same, against a tenth of it", bounded, tenth, 12, truth)


def hadoop() -> Iterator[Question]:
    for title, source, read, target in [
        ("", "access.log", "cat", 0.25),
        (", 1,276 gzip files", "small-files", "zcat -r", 0.2),
    ]:
        command = ours(f"--engine hadoop -f 7 {source}")
        yield Question(
            f"`--engine hadoop -f 7`{title}", command, streaming_job(source), target, top("$7", f"{read} {source}")
        )


def night(name: str, before: str, added: str) -> Command:
    """A run of the built-in reports that finds the log `added` after one that found `before`."""
    prepare = 'rm -rf night; mkdir -p night/logs; printf \'inputs = ["logs"]\\noutput = "out"\\n\' > night/n.toml'
    run = "logtally report night/n.toml"
    prepare += f"; ln {before} night/logs; {run}" if before else ""
    prepare += f"; ln {added} night/logs" if added else ""
    return Command(name, run, prepare, "logtally rollup night/n.toml clients -n 10 | mawk '{ print $1, $NF }'")


def nightly() -> Iterator[Question]:
    first = night("the first run", "", "4m.log")
    truth = top("$1", "cat 4m.log")
    goaccess = Command("GoAccess", "goaccess 4m.log --log-format=COMBINED --no-progress -o go.html", answers=False)
    yield Question("built-in reports, 4 million lines", first, goaccess, 0.09, truth)
    yield Question("built-in reports, nothing new", night("", "4m.log", ""), first, 0.1, truth)
    to_one = night("adding it to 1 day", "first-day.log", "next-day.log")
    yield Question(
        "built-in reports, adding a day to 30",
        night("", "4m.log", "next-day.log"),
        Command(to_one.name, to_one.run, to_one.prepare, answers=False),
        1.25,
        top("$1", "cat 4m.log next-day.log"),
    )


def questions() -> Iterator[Question]:
    for group in days, counting, named_fields, as_found, incident, insight, arriving, bounded_memory, hadoop, nightly:
        yield from group()
