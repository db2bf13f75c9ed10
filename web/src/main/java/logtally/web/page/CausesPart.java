package logtally.web.page;

import java.util.ArrayList;
import java.util.List;
import logtally.core.Printable;
import logtally.job.insight.Cause;
import logtally.job.insight.CauseSearch;
import logtally.web.page.ExploreUrl.Part;

/** What {@code causes.mustache} shows of a {@link CauseSearch}. */
final class CausesPart {
    /** Empty where a span is compared with an earlier one. */
    final String condition;

    final String totals;
    final String command;
    final List<ShownCause> rows = new ArrayList<>();

    CausesPart(ExploreQuestion question, CauseSearch search) {
        condition = question.url.text(Part.WHY);
        command = question.command(condition.isEmpty() ? List.of("why") : List.of("why", condition));
        totals = condition.isEmpty()
                ? Numbers.counted(search.matched, "record") + " in this span, against "
                        + Numbers.grouped(search.earlier) + " in the span " + question.url.text(Part.COMPARE)
                        + " earlier."
                : Numbers.grouped(search.matched) + " of " + Numbers.counted(search.lines, "record")
                        + " meet the condition.";
        ExploreUrl back = question.url.without(Part.WHY, Part.COMPARE).with(Part.WHERE, condition);
        search.causes.forEach(cause -> rows.add(new ShownCause(cause, search, back)));
    }

    private static String share(long part, long whole) {
        return whole == 0 ? "–" : Numbers.share((double) part / (double) whole);
    }

    final class ShownCause {
        final String where;

        /** Leads to the records that are counted in {@link #matched}. */
        final String href;

        final String matched;
        final String share;
        final String bar;

        /** With a condition, its rate among these records and among the others. Else the earlier count and share. */
        final List<String> beside;

        ShownCause(Cause cause, CauseSearch search, ExploreUrl back) {
            where = Printable.of(cause.where.toString());
            List<String> parts = new ArrayList<>();
            cause.where.conjuncts().forEach(part -> parts.add(part.toString()));
            href = back.with(Part.WHERE, parts).toString();
            matched = Numbers.grouped(cause.matched);
            share = share(cause.matched, search.matched);
            bar = Numbers.bar((double) cause.matched, (double) search.matched);
            beside = condition.isEmpty()
                    ? List.of(Numbers.grouped(cause.earlier), share(cause.earlier, search.earlier))
                    : List.of(
                            share(cause.matched, cause.lines),
                            share(search.matched - cause.matched, search.lines - cause.lines));
        }
    }
}
