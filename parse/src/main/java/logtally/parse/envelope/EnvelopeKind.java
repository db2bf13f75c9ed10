package logtally.parse.envelope;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import logtally.core.query.Parsing;
import logtally.parse.spi.LineScanner;
import org.jspecify.annotations.Nullable;

/** The table of envelopes, in order of detection. */
enum EnvelopeKind {
    CRI(Evidence.ITS_SHAPE, null),
    KUBECTL(Evidence.ITS_SHAPE, null),
    DOCKER(Evidence.ITS_SHAPE, "json"),
    JOURNALD(Evidence.ITS_SHAPE, "json"),
    /** Fluent Bit's and Fluentd's records of a container's lines. */
    FLUENT(Evidence.KNOWN_CONTENT, "json"),
    CLOUDWATCH(Evidence.KNOWN_CONTENT, "json"),
    CLOUDWATCH_INSIGHTS(Evidence.KNOWN_CONTENT, "json"),
    GOOGLE_CLOUD(Evidence.KNOWN_CONTENT, "json"),
    COMPOSE(Evidence.KNOWN_CONTENT, null),
    SYSLOG_TAG(Evidence.KNOWN_CONTENT, null),
    GREP_N(Evidence.KNOWN_CONTENT, null),
    GREP(Evidence.KNOWN_CONTENT, null),
    SYSLOG(Evidence.KNOWN_CONTENT, "syslog"),
    AWS_LOGS_TAIL(Evidence.NOTHING_ELSE, null),
    STAMP(Evidence.NOTHING_ELSE, null);

    /** What it takes to believe in an envelope that the lines fit. */
    enum Evidence {
        ITS_SHAPE,
        /** A format is detected inside it. */
        KNOWN_CONTENT,
        /** That, and none is detected in the lines as they are. */
        NOTHING_ELSE
    }

    private static final Set<String> NO_NAMES = Set.of();

    final Evidence evidence;
    /** The format that reads such lines by itself, if there is one. */
    final @Nullable String outerFormat;

    EnvelopeKind(Evidence evidence, @Nullable String outerFormat) {
        this.evidence = evidence;
        this.outerFormat = outerFormat;
    }

    /** {@code outer} makes a scanner of {@link #outerFormat}. */
    Envelope create(Parsing parsing, Supplier<LineScanner> outer) {
        switch (this) {
            case CRI:
                return new CriEnvelope(parsing);
            case KUBECTL:
                return new KubectlEnvelope(parsing);
            case DOCKER:
                return new DockerEnvelope(outer.get());
            case JOURNALD:
                return new FieldEnvelope(
                        outer.get(),
                        "MESSAGE",
                        List.of("_HOSTNAME", "SYSLOG_IDENTIFIER", "_PID"),
                        Set.of("time", "level", "logger", "thread", "message"));
            case FLUENT:
                return new FieldEnvelope(
                        outer.get(), "log", List.of("stream", "container_id", "kubernetes.docker_id"), NO_NAMES);
            case CLOUDWATCH:
                return new FieldEnvelope(outer.get(), "message", List.of("logStreamName"), NO_NAMES);
            case CLOUDWATCH_INSIGHTS:
                return new FieldEnvelope(outer.get(), "@message", List.of("@logStream"), NO_NAMES);
            case GOOGLE_CLOUD:
                return new FieldEnvelope(
                        outer.get(),
                        "textPayload",
                        List.of("logName", "resource.labels.pod_name", "resource.labels.container_name"),
                        Set.of("level", "logger", "thread", "message"));
            case COMPOSE:
                return new ComposeEnvelope(parsing);
            case SYSLOG_TAG:
                return new TagEnvelope(parsing);
            case GREP_N:
            case GREP:
                return new GrepEnvelope(parsing, this == GREP_N);
            case SYSLOG:
                return new FieldEnvelope(outer.get(), "message", List.of("host", "program", "pid"), NO_NAMES);
            default:
                return new StampEnvelope(parsing, this == AWS_LOGS_TAIL);
        }
    }

    boolean splitsLines() {
        return this == CRI || this == DOCKER;
    }

    /** As {@code --sample} shows it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
