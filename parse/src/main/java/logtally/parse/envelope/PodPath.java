package logtally.parse.envelope;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import logtally.core.bytes.Span;
import logtally.core.input.Source;

/** The namespace, pod and container that the kubelet writes into the path of a container's log. */
final class PodPath {
    private final Span namespace;
    private final Span pod;
    private final Span container;
    private String path = "";

    PodPath(Function<String, Span> fieldByName) {
        namespace = fieldByName.apply("namespace");
        pod = fieldByName.apply("pod");
        container = fieldByName.apply("container");
    }

    void read(Source source) {
        if (source.name.equals(path)) {
            return;
        }
        path = source.name;
        Matcher match = Patterns.IN_PODS.matcher(path);
        boolean found = match.find() || match.usePattern(Patterns.IN_CONTAINERS).find(0);
        namespace.set(found ? Span.of(match.group("namespace")) : new Span());
        pod.set(found ? Span.of(match.group("pod")) : new Span());
        container.set(found ? Span.of(match.group("container")) : new Span());
    }

    /** Apart, so that detection does not compile them. */
    private static final class Patterns {
        static final Pattern IN_PODS = Pattern.compile("(?:^|/)(?<namespace>[^/_]+)_(?<pod>[^/_]+)_[0-9a-f-]{32,36}"
                + "/(?<container>[^/]+)/\\d+\\.log[^/]*$");
        static final Pattern IN_CONTAINERS = Pattern.compile(
                "(?:^|/)(?<pod>[^/_]+)_(?<namespace>[^/_]+)_(?<container>[^/_]+)-[0-9a-f]{64}\\.log[^/]*$");
    }
}
