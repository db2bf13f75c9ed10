package logtally.parse.app;

import java.util.List;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

public final class AppFormats {
    private AppFormats() {}

    public static List<LogFormat> layouts() {
        return List.of();
    }

    public static List<LogFormat> lastResorts() {
        return List.of();
    }

    /** The name of the spelled-out format that this value of {@code --log-format} is written in, or null. */
    public static @Nullable String formatOfPasted(String option) {
        return null;
    }
}
