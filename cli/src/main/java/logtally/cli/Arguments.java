package logtally.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import logtally.core.Failure;

/** The process's arguments as the user typed them. */
final class Arguments {
    private Arguments() {}

    /**
     * Under {@code LC_ALL=C} Java turns every non-ASCII byte of an argument into U+FFFD. The launcher chooses a UTF-8
     * locale, but {@code hadoop jar} from cron does not; Linux still has the bytes.
     */
    static List<String> of(String[] decoded) {
        if (String.join("", decoded).indexOf('\uFFFD') < 0) {
            return List.of(decoded);
        }
        List<String> all;
        try {
            all = List.of(Files.readString(Path.of("/proc/self/cmdline")).split("\0", -1));
        } catch (IOException e) {
            throw new Failure(2, "an argument is not UTF-8, or the locale is not; set LC_ALL=C.UTF-8", e);
        }
        int end = all.size() - 1;
        return all.subList(end - decoded.length, end);
    }
}
