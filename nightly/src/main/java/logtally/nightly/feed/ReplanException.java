package logtally.nightly.feed;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.List;

/** Some files cannot be counted as planned. The run plans again: without them, or from a new listing if they moved. */
public final class ReplanException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Each has a {@link LogFile#fault}. */
    final transient List<LogFile> files;

    private ReplanException(List<LogFile> files) {
        this.files = files;
    }

    /** Throws if any of the files has a fault. */
    public static void checkAll(Collection<LogFile> files) {
        List<LogFile> faulty =
                files.stream().filter(file -> file.fault() != null).collect(toList());
        if (!faulty.isEmpty()) {
            throw new ReplanException(faulty);
        }
    }
}
