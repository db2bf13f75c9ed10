package logtally.web.page;

import java.math.BigDecimal;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A few values as a small line that starts from 0, and breaks where one is not known. */
final class Sparkline {
    /** More points than this would not show at the drawn width. */
    static final int MAX_POINTS = 62;

    private static final int WIDTH = 100;
    private static final int HEIGHT = 24;

    final String path;
    /** The values in words. */
    final String text;

    private Sparkline(String path, String text) {
        this.path = path;
        this.text = text;
    }

    /** Null unless two values are known. */
    static @Nullable Sparkline of(List<@Nullable BigDecimal> values, Unit unit) {
        double highest = 0;
        int known = 0;
        for (BigDecimal value : values) {
            highest = Math.max(highest, Chart.height(value));
            known += value == null ? 0 : 1;
        }
        if (known < 2) {
            return null;
        }
        StringBuilder path = new StringBuilder();
        StringJoiner text = new StringJoiner(" · ", "By day: ", "");
        for (int index = 0; index < values.size(); index++) {
            BigDecimal value = values.get(index);
            text.add(value == null ? "–" : unit.write(value));
            if (value != null) {
                boolean starts = index == 0 || values.get(index - 1) == null;
                long y = HEIGHT - (highest == 0 ? 0 : Math.round(HEIGHT * Chart.height(value) / highest));
                path.append(starts ? 'M' : 'L')
                        .append(WIDTH * index / (values.size() - 1))
                        .append(' ')
                        .append(y);
                path.append(starts ? "h0" : "");
            }
        }
        return new Sparkline(path.toString(), text.toString());
    }
}
