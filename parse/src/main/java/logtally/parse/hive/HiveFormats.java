package logtally.parse.hive;

import java.util.List;
import logtally.parse.spi.LogFormat;

public final class HiveFormats {
    private HiveFormats() {}

    public static List<LogFormat> all() {
        return List.of();
    }
}
