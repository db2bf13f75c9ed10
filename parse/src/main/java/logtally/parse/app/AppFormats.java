package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** The formats of applications' logs, for the table of all formats. */
public final class AppFormats {
    private AppFormats() {}

    public static List<LogFormat> layouts() {
        List<LogFormat> formats = new ArrayList<>();
        formats.add(new AppFormat(Layouts.LOG4J, AppFormat.Detection.AT_FIRST_LINE));
        for (String name : List.of(
                Layouts.PYTHON,
                Layouts.GLOG,
                Layouts.NGINX_ERROR,
                Layouts.APACHE_ERROR,
                Layouts.POSTGRESQL,
                Layouts.MYSQL,
                Layouts.REDIS,
                Layouts.RAILS,
                AppFormat.PASTED)) {
            formats.add(new AppFormat(name, AppFormat.Detection.NONE));
        }
        return formats;
    }

    public static List<LogFormat> lastResorts() {
        return List.of(new AppFormat(Layouts.APP, AppFormat.Detection.LAST_RESORT));
    }

    /** The name of the spelled-out format that this value of {@code --log-format} is written in, or null. */
    public static @Nullable String formatOfPasted(String option) {
        return PastedPattern.isUsedIn(option) ? AppFormat.PASTED : null;
    }
}
