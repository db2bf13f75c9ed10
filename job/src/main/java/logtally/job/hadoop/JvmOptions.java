package logtally.job.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads {@code jvm.options}, which the launcher also reads, and which describes its own format. */
final class JvmOptions {
    private JvmOptions() {}

    /** The options for a task's child on the given feature release of Java. */
    static List<String> forChild(int java) {
        List<String> options = new ArrayList<>();
        for (String line : text().split("\n", -1)) {
            List<String> words = List.of(line.split(" +"));
            if (List.of("child", "both").contains(words.get(0)) && Integer.parseInt(words.get(1)) <= java) {
                options.addAll(words.subList(2, words.size()));
            }
        }
        return options;
    }

    private static String text() {
        try (InputStream in = requireNonNull(JvmOptions.class.getResourceAsStream("jvm.options"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
