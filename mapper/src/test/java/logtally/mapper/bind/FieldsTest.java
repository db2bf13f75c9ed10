package logtally.mapper.bind;

import static logtally.mapper.bind.Asking.COMBINED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import logtally.parse.spi.Dialect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FieldsTest {
    @Test
    void aFieldInTheItemsOfAnArrayIsNotOfferedByItsPath() {
        Asking asking = new Asking("eventName");
        List<Dialect> wrapped = List.of(asking.dialect("{\"d\":[{\"eventName\":\"a\"},{\"eventName\":\"b\"}]}"));
        assertThat(asking.detector().unknownField("eventName", wrapped))
                .hasMessageContaining("jq -c '.d[]'")
                .hasMessageNotContaining("did you mean");
    }

    @Test
    void aLookupColumnComesBeforeTheNameOfAJsonShape(@TempDir Path tables) throws IOException {
        String caddy = "{\"request\":{\"remote_ip\":\"192.0.2.1\",\"host\":\"example.com\"}}";
        assertThat(new Asking("host").keys(caddy)).containsExactly("example.com");
        assertThat(new Asking("host")
                        .lookup(tables.resolve("t.csv"), "client,host\n192.0.2.1,desk\n")
                        .keys(caddy))
                .containsExactly("desk");
    }

    @Test
    void whatComesFromOneNameSharesItsColumn() {
        Fields fields = new Asking("route").alias("page", "route").fields(Asking.COMBINED);
        assertThat(fields.column("page")).isSameAs(fields.column("route"));
        assertThat(fields.comparedColumn("upstream_status")).isSameAs(fields.comparedColumn("upstream_status"));
    }

    @Test
    void derivesFromAnAccessLog() {
        Asking asking = new Asking(
                "day",
                "weekday",
                "hour",
                "minute",
                "route",
                "status_class",
                "subnet",
                "referer_host",
                "bot",
                "file",
                "dir.host");
        assertThat(asking.keys(COMBINED))
                .containsExactly(
                        "2025-03-10 Mon 10 10:05 /u/:id 5xx 192.0.2.0/24 example.com Googlebot in/host=a/x.log a");
    }

    @Test
    void derivesThroughAliases() {
        Asking asking = new Asking("subnet", "route", "hour")
                .alias("client", "ip")
                .alias("ip", "r.ip")
                .alias("url", "r.uri")
                .alias("time", "at");
        assertThat(asking.keys("{\"at\":1741601100,\"r\":{\"ip\":\"[2001:db8::1]:80\",\"uri\":\"/u/1?x\"}}"))
                .containsExactly("2001:db8::/48 /u/:id 10");
    }

    @Test
    void anAliasedCommonNameMeansWhatItDoesInAnAccessLog() {
        Asking asking = new Asking("client", "host", "path", "other")
                .alias("client", "c")
                .alias("host", "h")
                .alias("path", "p")
                .alias("other", "h");
        assertThat(asking.keys(
                        "{\"c\":\"192.0.2.1, 10.0.0.1\",\"h\":\"a.example:81\",\"p\":\"/a?b\"}",
                        "{\"c\":\"unknown , 10.0.0.1\",\"h\":\"2001:db8::81\"}",
                        "{\"c\":\"Acme, Inc.\"}"))
                .containsExactly(
                        "192.0.2.1 a.example /a a.example:81",
                        "unknown 2001:db8::81 - 2001:db8::81",
                        "Acme, Inc. - - -");
    }

    @Test
    void anAliasHidesTheDataButAFormatWithoutItsFieldKeepsItsOwn() {
        Asking asking = new Asking("client").alias("client", "request.ip");
        assertThat(asking.keys("{\"client\":\"x\",\"request\":{\"ip\":\"y\"}}", "{\"client\":\"x\"}"))
                .containsExactly("y", "-");
        assertThat(asking.keys(COMBINED)).containsExactly("192.0.2.1");
    }

    @Test
    void anAliasMayBeDerivedFromTheFieldThatItHides() {
        assertThat(new Asking("path").alias("path", "route").keys(COMBINED)).containsExactly("/u/:id");
    }

    @Test
    void theDataWinsLineByLine() {
        String[] lines = {
            "{\"route\":\"own\",\"path\":\"/1\"}", "{\"path\":\"/1\"}", "{\"route\":null,\"path\":\"/1\"}", "{}"
        };
        assertThat(new Asking("route").keys(lines)).containsExactly("own", "/:id", "-", "-");
        assertThat(new Asking("route").each(fields -> fields.column("route").isHeld(0), lines))
                .containsExactly(true, true, true, false);
    }

    @Test
    void aLineWithItsOwnHourNeedsNoTime() {
        Asking asking = new Asking("hour");
        String[] lines = {"{\"hour\":7}", "{\"ts\":1741601100}"};
        assertThat(asking.fields(lines).column("hour").mayNeedTime()).isTrue();
        assertThat(asking.each(fields -> fields.column("hour").needsTime(0), lines))
                .containsExactly(false, true);
        assertThat(asking.keys(lines)).containsExactly("7", "10");
        assertThat(asking.fields("hour,n", "7,1").column("hour").mayNeedTime()).isFalse();
        assertThat(asking.keys("hour,n", "7,1")).containsExactly("7");
    }

    @Test
    void theTimeFieldMayBeCalledDay() {
        Asking asking = new Asking("day", "weekday");
        asking.query.parsing.timeField = "day";
        assertThat(asking.keys("day,n", "2025-03-10,1")).containsExactly("2025-03-10 Mon");
    }

    @Test
    void aFieldThatTheFormatLacksHasNoValue() {
        Asking asking = new Asking("message", "dir.dt");
        assertThat(asking.keys(COMBINED)).containsExactly("- -");
        assertThat(asking.each(
                        fields -> fields.column("message").isHeld(0)
                                || fields.column("dir.dt").isHeld(0),
                        COMBINED))
                .containsExactly(false);
    }

    @Test
    void numbersBesideNamesAreSplitOnBlanks() {
        assertThat(new Asking("7", "status", "6").keys(COMBINED)).containsExactly("/u/17?x=1 502 \"GET");
    }

    @Test
    void textInNoFormatStillGivesWhatNeedsNoName() {
        Asking asking = new Asking("subnet", "hour", "file").alias("client", "3");
        assertThat(asking.keys("[2025-03-10T10:05:00Z] from 192.0.2.1"))
                .containsExactly("192.0.2.0/24 10 in/host=a/x.log");
    }

    @Test
    void lookupsJoinOnDerivedFieldsAndOnEachOther(@TempDir Path directory) throws IOException {
        Asking asking = new Asking("team", "floor", "bot", "status")
                .lookup(directory.resolve("floors.csv"), "Team,floor\nshop,2\n")
                .lookup(directory.resolve("teams.csv"), "route,team,bot,status\n/u/:id,shop,ours,hidden\n");
        assertThat(asking.keys(COMBINED)).containsExactly("shop 2 ours 502");
    }

    @Test
    void tablesThatJoinOnEachOtherEnd(@TempDir Path directory) throws IOException {
        Asking asking = new Asking("a", "b")
                .lookup(directory.resolve("1.csv"), "a,b\n1,2\n")
                .lookup(directory.resolve("2.csv"), "b,a\n2,1\n");
        assertThat(asking.keys("{\"a\":1}", "{\"b\":2}", "{}")).containsExactly("1 2", "1 2", "- -");
    }

    @Test
    void listsOnlyWhatTheFormatCanDerive() {
        assertThat(new Asking("status")
                        .alias("code", "status")
                        .fields("status,n", "200,1")
                        .derivedNames())
                .contains("code", "status_class", "file")
                .doesNotContain("route", "bot", "country");
    }
}
