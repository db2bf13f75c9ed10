package logtally.parse.proxy;

import java.util.List;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

public final class ProxyFormats {
    private ProxyFormats() {}

    public static List<LogFormat> all() {
        return List.of();
    }

    /** The name of the spelled-out format that this value of {@code --log-format} is written in, or null. */
    public static @Nullable String formatOfPasted(String option) {
        return null;
    }
}
