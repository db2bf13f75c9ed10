package logtally.job.options;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table of options, for the command line, a nightly config, the help, the reference, the man page and completion. */
public enum Option {
    FIELDS(
            Topic.ASKING,
            "-f --fields",
            "LIST",
            "the key, as names or numbers between commas; by default the whole line"),
    NUMBER(Topic.ASKING, "-n --number", "N", "rows per result (default 10, and 0 is all)"),
    GREP(Topic.ASKING, "-g --grep", "RE", "keep only lines that match; repeatable"),
    VGREP(Topic.ASKING, "-v --vgrep", "RE", "drop lines that match; repeatable"),
    SED(Topic.ASKING, "-s --sed", "RE REPL", "replace every match in the key; repeatable"),
    WHERE(
            Topic.ASKING,
            "--where",
            "CONDITION",
            "keep lines that meet it, such as 'status>=500'; it has = != < <= > >= ~ !~ and [not] in LIST, joined by and, or, not; repeatable"),
    PER(
            Topic.ASKING,
            "--per",
            "PERIOD",
            "one result for each day, week, month, hour or 5m; any length that divides a day will do, and with no key gives a timeline"),
    BY(Topic.ASKING, "--by", "LIST", "one result for each value of these fields"),
    SINCE(
            Topic.ASKING,
            "--since",
            "WHEN",
            "from 2025-03-10T14:05, yesterday or 15m before now; also a date, today, or a stamp pasted from a log"),
    UNTIL(Topic.ASKING, "--until", "WHEN", "up to and including that day, minute or second"),
    COMPARE(Topic.ASKING, "--compare", "LENGTH", "set the span of --since beside the same span 15m, 1d or 7d earlier"),
    MEASURE(
            Topic.ASKING,
            "-m --measure",
            "LIST",
            "more columns, such as sum:F, p95:F, distinct:F; also min:F, max:F, mean:F, uniques:F, rate:CONDITION, count:CONDITION, peak:1m, and count for the total; NAME= before one names it; repeatable"),
    SORT(Topic.ASKING, "--sort", "ORDER", "rank by a measure or by key, not by count; also by the change of --compare"),
    MIN_COUNT(Topic.ASKING, "--min-count", "N", "drop keys with fewer lines"),
    FAIL_IF(
            Topic.ASKING,
            "--fail-if",
            "ALARM",
            "exit with 3 if MEASURE OP NUMBER holds for any key, as in 'count>100'; repeatable"),
    APPROX(Topic.ASKING, "--approx", "", "keep only the heavy keys, in fixed memory, and show the error"),

    OVERLAP(Topic.ASKING, "--overlap", "FIELD", "how many of its values each two periods or groups share"),
    COHORTS(Topic.ASKING, "--cohorts", "FIELD", "how many values of each first period came back in each later one"),
    QUOTED(Topic.FIELDS, "-q --quotedfields", "", "a \"quoted string\" is one field"),
    SEPARATOR(Topic.FIELDS, "-p --fieldseparator", "RE", "split on this pattern, not on spaces and tabs; not with -q"),
    LOG_FORMAT(
            Topic.FIELDS,
            "--log-format",
            "FORMAT",
            "a name such as combined, json, csv, syslog, haproxy, log4j or lines; regex:RE; or a format string of nginx, Apache, HAProxy, log4j, logback or Python (default: detected)"),
    NO_HEADER(Topic.FIELDS, "--no-header", "", "the CSV or TSV has no header row"),
    ALIAS(Topic.FIELDS, "--alias", "NAME=FIELD", "give a field another name; repeatable"),
    EXTRACT(Topic.FIELDS, "--extract", "FIELD~RE", "make fields of the pattern's named groups; repeatable"),
    LET(
            Topic.FIELDS,
            "--let",
            "NAME=EXPRESSION",
            "work out a field with + - * /, bucket, round, length, lower, coalesce and if; repeatable"),
    TIME_FIELD(Topic.FIELDS, "--time-field", "FIELD", "the field that holds the time"),
    TIME_FORMAT(Topic.FIELDS, "--time-format", "PATTERN", "the time's java.time pattern, such as dd.MM.yyyy"),
    TZ(Topic.FIELDS, "--tz", "ZONE", "convert times to this zone, such as Europe/Berlin (default: as written)"),
    INPUT_TZ(Topic.FIELDS, "--input-tz", "ZONE", "the zone of the stamps that name none"),
    LOOKUP(Topic.FIELDS, "--lookup", "FILE", "join a CSV table of values or address ranges; repeatable"),
    GEOIP(
            Topic.FIELDS,
            "--geoip",
            "FILE",
            "a MaxMind database, for country, region and city, or asn and org; repeatable"),

    FORMATS(Topic.READING, "--formats", "FILE|DIR", "log formats of your own, in TOML; repeatable"),
    CONFIG(
            Topic.READING,
            "--config",
            "FILE",
            "take the options at the top of a nightly config, and its inputs if none are given"),
    CONFIG_REPORT(Topic.READING, "--report", "NAME", "with --config, ask what this report asks"),
    ENCODING(Topic.READING, "--encoding", "NAME", "decode the inputs from this charset"),
    MAX_LINE(Topic.READING, "--max-line", "SIZE", "reject longer lines (default 16m, at most 512m)"),
    MAX_BAD(Topic.READING, "--max-bad", "PERCENT", "with names or --per, fail if more lines are rejected (default 5)"),
    SALVAGE(Topic.READING, "--salvage", "", "keep the whole lines of a damaged archive"),

    INPUTS_FROM(Topic.READING, "--inputs-from", "FILE", "read the inputs from this list, one a line; repeatable"),
    CONNECTIONS(Topic.READING, "--connections", "N", "parallel requests for URLs (default 8, at most 256)"),
    RATE(Topic.READING, "--rate", "N", "at most this many requests a second"),
    HEADER(Topic.READING, "--header", "NAME:VALUE", "send this header with each request; repeatable"),
    SKIP_FORBIDDEN(
            Topic.READING,
            "--skip-forbidden",
            "",
            "pass over the URLs of a range that get a 403, as missing keys of S3 do"),
    OUTPUT(Topic.WRITING, "-o --output", "DIR", "write one file for each period and group"),
    PARTITIONED(Topic.WRITING, "--partitioned", "", "name the files of -o as Hive does: day=2025-03-10/part.csv"),
    OUTPUT_FORMAT(
            Topic.WRITING,
            "--output-format",
            "text|table|csv|jsonl|prometheus|parquet",
            "default: table on a terminal, text in a pipe, csv with -o; for export, jsonl, or parquet with -o"),
    OVERWRITE(Topic.WRITING, "--overwrite", "", "let -o replace an earlier result"),
    SUMMARY(Topic.WRITING, "--summary", "FILE", "write what became of the lines, as JSON"),
    LINES(Topic.WRITING, "--lines", "", "print the lines that would be counted, and count nothing"),
    SAMPLE(Topic.WRITING, "--sample", "", "show each line's fate, key and fields; count nothing"),
    PER_DAY_FILES(Topic.WRITING, "--per-day-files", "", "for reduce: print lines for the per-day output format"),

    FOLLOW(Topic.LIVE, "--follow", "", "keep reading files and pipes as they grow, and keep the result up to date"),
    EVERY(Topic.LIVE, "--every", "LENGTH", "time between results, from 50ms (default 2s; 0 is only the last)"),
    WINDOW(Topic.LIVE, "--window", "LENGTH", "count only the lines within this time of the newest, such as 5m"),
    ENGINE(
            Topic.RUNNING,
            "--engine",
            "threads|hadoop",
            "default: hadoop under hadoop jar, with -fs, or for remote paths other than URLs; else threads"),
    WIDTH(Topic.RUNNING, "-w --width", "N", "threads, or local Hadoop tasks (default: one per core)"),
    MEMORY(
            Topic.RUNNING,
            "--memory",
            "SIZE",
            "memory for keys; the rest goes to disk (default: a quarter of the machine or container)"),
    TEMP_DIR(Topic.RUNNING, "--temp-dir", "DIR", "where keys go on disk (default: $TMPDIR, or /tmp)"),
    NO_CACHE(Topic.RUNNING, "--no-cache", "", "neither use nor remember the times that each part of a file spans"),
    REDUCERS(Topic.RUNNING, "--reducers", "N", "reducers of the Hadoop job"),
    PROPERTY(Topic.RUNNING, "-D", "NAME=VALUE", "a Hadoop property; repeatable"),
    CONF(Topic.RUNNING, "-conf", "FILE", "a Hadoop configuration file; repeatable"),
    FILE_SYSTEM(Topic.RUNNING, "-fs", "URI", "Hadoop's default file system"),
    RESOURCE_MANAGER(Topic.RUNNING, "-jt", "HOST:PORT", "YARN's resource manager, or local"),
    LIB_JARS(Topic.RUNNING, "-libjars", "JAR,...", "jars for Hadoop's class path, here and in the tasks"),
    FILES(Topic.RUNNING, "-files", "FILE,...", "files to put in each task's directory"),
    ARCHIVES(Topic.RUNNING, "-archives", "FILE,...", "archives to unpack in each task's directory"),
    TOKEN_FILE(Topic.RUNNING, "-tokenCacheFile", "FILE", "Hadoop's delegation tokens, in place of a Kerberos ticket"),
    EXPLAIN(Topic.RUNNING, "--explain", "", "print the plan, and run nothing"),
    DEBUG(Topic.RUNNING, "--debug", "", "show stack traces and Hadoop's log"),

    REBUILD(Topic.REPORT, "--rebuild", "", "compute again the days whose logs are all still there"),
    FORCE(Topic.REPORT, "--force", "", "compute days whose logs are partly gone, from what remains"),

    PRINT_DEFAULTS(Topic.REPORT, "--print-defaults", "", "print the built-in reports, to add to a config and edit"),

    LOGS(Topic.REPORT, "--logs", "", "for serve: explore the INPUTs themselves, with no config"),
    LISTEN(
            Topic.REPORT,
            "--listen",
            "ADDRESS",
            "where a server listens, as HOST:PORT or PORT (default: 127.0.0.1:8377)"),
    HELP(Topic.OTHER, "-h -help --help", "", "show the help"),
    VERSION(Topic.OTHER, "--version", "", "show the version");

    /** What an option is about: a heading of the reference, and a guide to which commands take it. */
    public enum Topic {
        ASKING("Asking"),
        FIELDS("Finding fields"),
        READING("Reading"),
        WRITING("Writing"),
        LIVE("Following"),
        RUNNING("Running"),
        REPORT("Nightly reports"),
        OTHER("Other");

        public final String title;

        Topic(String title) {
            this.title = title;
        }
    }

    public final Topic topic;
    /** What it takes, a word for each value; empty for a switch. */
    public final String values;

    /** What it does. The short help shows only what stands before the first semicolon. */
    public final String help;

    private final String spellings;

    Option(Topic topic, String spellings, String values, String help) {
        this.topic = topic;
        this.spellings = spellings;
        this.values = values;
        this.help = help;
    }

    /** The option spelled like this, dashes included. */
    public static @Nullable Option spelled(String word) {
        for (Option option : values()) {
            if (option.spellings().contains(word)) {
                return option;
            }
        }
        return null;
    }

    public List<String> spellings() {
        return List.of(spellings.split(" "));
    }

    public int arity() {
        return values.isEmpty() ? 0 : values.split(" ", -1).length;
    }

    /** Whether it is one of those that every Hadoop tool takes. */
    public boolean isHadoops() {
        return compareTo(PROPERTY) >= 0 && compareTo(TOKEN_FILE) <= 0;
    }

    /** Its longest spelling. */
    @Override
    public String toString() {
        return spellings.substring(spellings.lastIndexOf(' ') + 1);
    }
}
