package logtally.core.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import logtally.core.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryTest {
    @Test
    void everyPartSurvivesTheWire(@TempDir Path dir) throws IOException {
        Query.Builder builder = new Query.Builder();
        builder.parsing.logFormat = "$remote_addr \"$request\"";
        builder.parsing.noHeader = true;
        builder.parsing.aliases.putAll(Map.of("client", "z", "path", "a"));
        builder.parsing.timeField = "ts";
        builder.parsing.timeFormat = "dd.MM.yyyy";
        builder.parsing.zone = ZoneId.of("Europe/Berlin");
        builder.parsing.lookups.add(SideFile.of(Files.writeString(dir.resolve("a.csv"), "a")));
        builder.parsing.geoips.add(SideFile.of(Files.writeString(dir.resolve("b.mmdb"), "b")));
        builder.fields.addAll(List.of("path", "7"));
        builder.greps.add("ç\t${x}");
        builder.vgreps.add("");
        builder.seds.add(new Substitution("(a)", "$1"));
        builder.wheres.add(Condition.parse("agent~ bot"));
        builder.period = Period.WEEK;
        builder.since = -5;
        builder.until = 1L << 40;
        builder.measures.addAll(Measure.parseList("p99.9:duration,rate:agent~ a,b,rate:status = 404"));
        builder.sort = 1;
        builder.minCount = 3;
        builder.number = 0;
        assertSurvives(builder);
    }

    @Test
    void numberedFieldsSurviveTheWire() {
        Query.Builder builder = new Query.Builder();
        assertSurvives(builder);
        builder.approx = true;
        builder.parsing.quoted = true;
        assertSurvives(builder);
        builder.parsing.quoted = false;
        builder.parsing.separator = ",";
        assertSurvives(builder);
    }

    private static void assertSurvives(Query.Builder builder) {
        assertThat(builder.build().toBuilder())
                .usingRecursiveComparison()
                .withEqualsForType(Object::equals, ZoneId.class)
                .isEqualTo(builder);
    }

    @Test
    void refusesOptionsThatContradictEachOther() {
        assertRefused("--since", query -> {
            query.since = 5;
            query.until = 4;
        });
        assertRefused("--approx", query -> {
            query.approx = true;
            query.measures.add(Measure.parse("sum:x"));
        });
        assertRefused("limit is 50", query -> query.measures.addAll(Collections.nCopies(51, Measure.parse("sum:x"))));
    }

    private static void assertRefused(String message, Consumer<Query.Builder> change) {
        Query.Builder builder = new Query.Builder();
        change.accept(builder);
        assertThatThrownBy(builder::build).isInstanceOf(Failure.class).hasMessageContaining(message);
    }
}
