package logtally.parse.hive;

import java.util.List;
import logtally.parse.line.TextFormat;
import logtally.parse.spi.LogFormat;

public final class HiveFormats {
    private HiveFormats() {}

    public static List<LogFormat> all() {
        return List.of(TextFormat.of("hive", /* spelledOut= */ false, HiveScanner::new));
    }
}
