package logtally.parse.proxy;

import java.util.ArrayList;
import java.util.List;
import logtally.parse.logfmt.LtsvFormat;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

public final class ProxyFormats {
    private ProxyFormats() {}

    public static List<LogFormat> all() {
        List<LogFormat> formats = new ArrayList<>(logtally.parse.access.ProxyFormats.all());
        formats.add(new LtsvFormat());
        return formats;
    }

    public static @Nullable String formatOfPasted(String option) {
        return logtally.parse.access.ProxyFormats.formatOfPasted(option);
    }
}
