package logtally.parse.catalogue;

import java.util.List;
import java.util.Locale;
import logtally.core.toml.TomlSection;

/** The code that cuts a format's records into fields. */
public enum FormatEngine {
    /** A template of a server: nginx's, Apache's, HAProxy's, or fields in angle brackets. */
    TEMPLATE,
    /** A template of a logger: log4j's, logback's or Python's. Its records may have stack traces. */
    LAYOUT,
    PATTERN,
    JSON,
    /** Rows as JSON or as columns, to which no shape applies. */
    TABLE,
    LOGFMT,
    /** Pairs among the words of a message. */
    PAIRS,
    /** CEF and LEEF. */
    CEF,
    LTSV,
    CSV,
    TSV,
    W3C,
    SYSLOG,
    HIVE,
    VPC_FLOW,
    LINES,
    // These only take a prefix off a line, and so are envelopes.
    CRI,
    KUBECTL,
    COMPOSE,
    SYSLOG_TAG,
    GREP,
    GREP_N,
    STAMP,
    STAMP_AND_STREAM;

    private final String word = name().toLowerCase(Locale.ROOT).replace('_', '-');

    static FormatEngine named(String word, TomlSection place) {
        for (FormatEngine engine : values()) {
            if (engine.word.equals(word)) {
                return engine;
            }
        }
        throw place.wrong("engine", "there is no engine '" + word + "'; the engines are " + List.of(values()));
    }

    public boolean isPrefix() {
        return compareTo(CRI) >= 0;
    }

    /** Whether each record, or the header above it, names its fields. */
    public boolean hasNamesInFile() {
        return compareTo(JSON) >= 0 && compareTo(W3C) <= 0;
    }

    /** Such a format reads whole files, and cannot lie inside another. */
    public boolean needsHeader() {
        return compareTo(CSV) >= 0 && compareTo(W3C) <= 0;
    }

    /** As a format's file spells it. */
    @Override
    public String toString() {
        return word;
    }
}
