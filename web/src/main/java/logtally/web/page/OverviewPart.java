package logtally.web.page;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import logtally.core.Printable;
import logtally.core.query.Comparison;
import logtally.core.query.Condition;
import logtally.core.result.Row;
import logtally.job.insight.Overview;
import logtally.web.page.ExploreUrl.Part;
import org.jspecify.annotations.Nullable;

/** What {@code overview.mustache} shows of an {@link Overview}. */
final class OverviewPart {
    private static final int SLOW = Overview.PERCENTILES.indexOf("p95");

    final String againstReport;
    final boolean isEmpty;
    final String records;
    final String totalsCommand;
    final String linesCommand;
    final @Nullable Suspects errors;
    final @Nullable Suspects slow;
    final @Nullable SpanPart span;
    final List<FieldCard> fields = new ArrayList<>();

    /** The fields that have one value in all records, as conditions. */
    final List<String> constants = new ArrayList<>();

    final List<Link> otherFields = new ArrayList<>();
    final List<ShownRecord> newest = new ArrayList<>();

    private final ExploreQuestion question;

    /** The options that count the errors too. */
    private final List<String> countErrors;

    OverviewPart(ExploreQuestion question, Overview found) {
        this.question = question;
        ExploreUrl url = question.url;
        againstReport = question.againstReport(found.records, found.accounts.summary.total.rejected);
        isEmpty = found.records == 0;
        records = Numbers.grouped(found.records);
        countErrors = found.isError == null ? List.of() : List.of("-m", "count:" + found.isError);
        totalsCommand =
                question.command(List.of("-m", found.isError == null ? "count" : "count,count:" + found.isError));
        linesCommand = question.command(List.of("--lines"));
        errors = found.isError == null || isEmpty ? null : errorsOf(found, found.isError);
        slow = found.durations.isEmpty() ? null : slowOf(found.durations);
        span = found.timeline == null || found.timeline.bars().isEmpty()
                ? null
                : new SpanPart(question, found, found.timeline, countErrors);
        for (Overview.TopValues top : isEmpty ? List.<Overview.TopValues>of() : found.fields) {
            String only = top.distinct == 1 && top.rows.get(0).count == found.records
                    ? ReportRow.shown(top.rows.get(0).key).get(0)
                    : null;
            if (only == null || url.all(Part.FIELD).contains(top.field)) {
                fields.add(new FieldCard(top, found.records));
            } else if (!only.equals("-")) {
                constants.add(Printable.of(top.field) + "=" + only);
            }
        }
        found.otherFields.forEach(name ->
                otherFields.add(new Link(url.with(Part.FIELD, name) + "#values", Printable.of(name))));
        found.newest.forEach(record -> newest.add(new ShownRecord(record)));
        newest.stream().filter(record -> !record.rest.isEmpty()).limit(1).forEach(record -> record.isOpen = true);
    }

    private Suspects errorsOf(Overview found, Condition isError) {
        Suspects shown = new Suspects(isError, Numbers.grouped(found.errors), found.errors > 0);
        shown.detail = Numbers.share((double) found.errors / (double) found.records);
        return shown;
    }

    private Suspects slowOf(List<String> durations) {
        List<String> written = new ArrayList<>();
        durations.forEach(seconds -> written.add(Unit.SECONDS.write(new BigDecimal(seconds))));
        Comparison isSlow = Comparison.of(Overview.DURATION, Comparison.Operator.AT_LEAST, durations.get(SLOW));
        Suspects shown = new Suspects(new Condition(isSlow), written.get(SLOW), true);
        shown.detail = "p50 " + written.get(0) + " · p99 " + written.get(written.size() - 1);
        StringJoiner measures = new StringJoiner(",");
        Overview.PERCENTILES.forEach(word -> measures.add(word + ":" + Overview.DURATION));
        shown.command = question.command(List.of("-m", measures.toString()));
        return shown;
    }

    /** A figure about the errors or the slow records, with the ways to those and to their cause. */
    final class Suspects {
        final String value;
        final String condition;
        final String keepHref;
        final String whyHref;
        String detail = "";
        String command = "";

        Suspects(Condition bad, String value, boolean hasAny) {
            this.value = value;
            condition = bad.toString();
            keepHref = question.url.with(Part.WHERE, condition).toString();
            whyHref = hasAny ? why(bad).toString() : "";
        }

        /** A filter on the condition's own fields would leave no good record to compare with, so it joins the condition. */
        private ExploreUrl why(Condition bad) {
            ExploreUrl url = question.url;
            Map<String, Condition> parts = new LinkedHashMap<>(Map.of(condition, bad));
            for (String text : question.url.all(Part.WHERE)) {
                Condition filter = Condition.parse(text);
                if (bad.fields().containsAll(filter.fields())) {
                    url = url.without(Part.WHERE, text);
                    parts.put(text, filter);
                }
            }
            StringJoiner all = new StringJoiner(" and ");
            parts.forEach((text, part) ->
                    all.add(parts.size() > 1 && part.kind == Condition.Kind.OR ? "(" + text + ")" : text));
            return url.with(Part.WHY, all.toString());
        }
    }

    final class FieldCard {
        final String name;
        final String distinct;
        final String command;
        final List<Value> values = new ArrayList<>();

        FieldCard(Overview.TopValues top, long records) {
            name = Printable.of(top.field);
            distinct = Numbers.counted(top.distinct, "value");
            List<String> words = new ArrayList<>(List.of("-f", top.field, "-n", "" + Overview.TOP_VALUES));
            words.addAll(countErrors);
            command = question.command(words);
            top.rows.forEach(row -> values.add(new Value(top.field, row, top.rows.get(0).count, records)));
        }
    }

    final class Value {
        final String text;
        final String count;
        final String share;
        final String errors;
        final String bar;
        final String errorBar;
        final String keepHref;
        final String excludeHref;

        Value(String field, Row row, long highest, long records) {
            long bad = Overview.errorsOf(row);
            text = ReportRow.shown(row.key).get(0);
            count = Numbers.grouped(row.count);
            share = Numbers.share((double) row.count / (double) records);
            errors = bad == 0 ? "" : Numbers.grouped(bad);
            bar = Numbers.bar((double) row.count, (double) highest);
            errorBar = Numbers.bar((double) bad, (double) highest);
            keepHref = link(field, row.key.get(0), true);
            excludeHref = link(field, row.key.get(0), false);
        }

        private String link(String field, byte[] value, boolean wanted) {
            return ExploreUrl.canHold(value)
                    ? question.url
                            .with(Part.WHERE, Commands.valueIs(field, value, wanted))
                            .toString()
                    : "";
        }
    }

    /** A record's first line, and its stack trace or whatever else follows. */
    static final class ShownRecord {
        final String first;
        final String rest;
        final String more;
        boolean isOpen;

        ShownRecord(byte[] record) {
            List<String> lines = new ArrayList<>();
            for (String line : Printable.decode(record, 0, record.length).split("\r?\n", -1)) {
                lines.add(Printable.of(line.replaceFirst("^\t", "    ")));
            }
            first = lines.remove(0);
            rest = String.join("\n", lines);
            more = Numbers.counted(lines.size(), "more line");
        }
    }
}
