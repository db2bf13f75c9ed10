package logtally.report.page;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A row that is worth seeing before the tables: the most surprising of its report. */
final class Highlight implements Comparable<Highlight> {
    private static final int MAX_HIGHLIGHTS = 4;

    final ReportCard card;
    final ReportRow row;
    final Trend trend;

    private Highlight(ReportCard card, ReportRow row, Trend trend) {
        this.card = card;
        this.row = row;
        this.trend = trend;
    }

    /** The most surprising first, and at most one from each report. */
    static List<Highlight> of(List<ReportCard> cards) {
        List<Highlight> highlights = new ArrayList<>();
        for (ReportCard card : cards) {
            List<Highlight> candidates = new ArrayList<>();
            for (ReportRow row : card.rows) {
                if (row.trend != null && row.trend.standsOut) {
                    candidates.add(new Highlight(card, row, row.trend));
                }
            }
            if (!candidates.isEmpty()) {
                highlights.add(Collections.min(candidates));
            }
        }
        Collections.sort(highlights);
        return highlights.subList(0, Math.min(highlights.size(), MAX_HIGHLIGHTS));
    }

    @Override
    public int compareTo(Highlight other) {
        return Double.compare(other.trend.surprise, trend.surprise);
    }
}
