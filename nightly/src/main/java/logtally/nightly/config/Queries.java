package logtally.nightly.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logtally.core.Failure;
import logtally.core.input.Reading;
import logtally.core.query.Query;
import logtally.core.query.SideFile;
import logtally.job.Planner;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import org.jspecify.annotations.Nullable;

/** The queries with which some reports read logs. What is wrong with one is refused with the config's line. */
public final class Queries {
    /** One for each report. */
    public final List<Query> all = new ArrayList<>();

    public final Planner planner;
    private final List<Report> reports;
    private final Map<String, SideFile> sideFiles;

    /** {@code sideFiles} remembers the files that have been hashed, by path. */
    Queries(List<Report> reports, Reading reading, Map<String, SideFile> sideFiles) {
        this.reports = reports;
        this.sideFiles = sideFiles;
        try {
            for (Report report : reports) {
                all.add(withSideFiles(report.definition));
            }
            planner = new Planner(all, reading);
        } catch (Failure failure) {
            throw placed(failure, reports, definition -> new Planner(List.of(withSideFiles(definition)), reading));
        }
    }

    private Query withSideFiles(ReportDefinition definition) {
        Query.Builder query = definition.query().toBuilder();
        for (OptionValue optionValue : definition.options) {
            if (optionValue.option == Option.LOOKUP) {
                query.parsing.lookups.add(sideFile(optionValue.text()));
            } else if (optionValue.option == Option.GEOIP) {
                query.parsing.geoips.add(sideFile(optionValue.text()));
            }
            optionValue.addListFiles(query, path -> sideFile(path.toString()));
        }
        return query.build();
    }

    private SideFile sideFile(String path) {
        return sideFiles.computeIfAbsent(path, unused -> SideFile.of(Path.of(path)));
    }

    /** A field of the report that no file sniffed so far shows, or null if they show all. */
    public @Nullable String missingField(int index) {
        return all.get(index).fieldsUsed().stream()
                .filter(field -> !planner.hasField(index, field))
                .findFirst()
                .orElse(null);
    }

    /** Runs one of the planner's checks of fields, and adds to its failure the report that asks for the field. */
    public void checkFields(Runnable check) {
        try {
            check.run();
        } catch (Failure failure) {
            for (int index = 0; index < reports.size(); index++) {
                String field = missingField(index);
                if (field != null && failure.getMessage().contains("'" + field + "'")) {
                    throw Section.at(reports.get(index).section.place, failure);
                }
            }
            throw failure;
        }
    }

    /** Adds the config's line to a failure. It runs the trial with each report, and then each of its options, to find the one at fault. */
    static Failure placed(Failure failure, List<Report> reports, Consumer<ReportDefinition> trial) {
        for (Report report : reports) {
            if (brings(failure, report.definition, trial)) {
                for (OptionValue optionValue : report.definition.options) {
                    if (brings(failure, new ReportDefinition("", List.of(optionValue)), trial)) {
                        return Section.at(report.section.placeOf(optionValue), failure);
                    }
                }
                return Section.at(report.section.place, failure);
            }
        }
        return failure;
    }

    private static boolean brings(Failure failure, ReportDefinition definition, Consumer<ReportDefinition> trial) {
        try {
            trial.accept(definition);
            return false;
        } catch (Failure again) {
            return again.getMessage().equals(failure.getMessage());
        }
    }
}
