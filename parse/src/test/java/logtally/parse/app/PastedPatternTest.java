package logtally.parse.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import logtally.parse.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastedPatternTest {
    private static AppLog log(String pattern, String content) {
        return new AppLog(content, options -> options.logFormat = pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            %d{yyyy-MM-dd HH:mm:ss,SSS} %-5p [%t] %c{1}:%L - %m%n => 2025-03-10 14:05:09,123 INFO  [a b] Cart:17 - x - y
            %d{ISO8601} %t %p %c %x - %m%n => 2025-03-10T14:05:09,123 a b INFO Cart  - x - y
            %d{DATE} %-5p %c %X{id} [%t] %m (%F:%L)%n => 10 Mar 2025 14:05:09,123 INFO  Cart  [a b] x - y (C.java:1)
            %date{dd.MM.yy HH:mm:ss}|%level|%thread|%logger{36}|%msg%n%ex{5} => 10.03.25 14:05:09|INFO|a b|Cart|x - y
            %d{yyyy-MM-dd} at %d{HH:mm:ss} %highlight(%-5level) %cyan(%c) \\(%t\\) %m => 2025-03-10 at 14:05:09 INFO  Cart (a b) x - y
            %5p %style{%d{COMPACT}}{dim} [%t]%notEmpty{ [%marker]} %c: %m => ` INFO 20250310140509123 [a b] Cart: x - y`
            %d{UNIX_MILLIS}\\t%p\\t%t\\t%c\\t%m%n => 1741615509123\tINFO\ta b\tCart\tx - y
            %clr(%d{${F:-yyyy-MM-dd'T'HH:mm:ss.SSSXXX}}){faint} ${L:-%5p} ${PID:- } --- [%15.15t] %-40.40logger{39} : %m%n${E:-%wEx} => 2025-03-10T14:05:09.123Z  INFO 7 --- [            a b] Cart   : x - y
            log4j.appender.out.layout.ConversionPattern=%d %p [%t] %c: %m%n => 2025-03-10 14:05:09,123 INFO [a b] Cart: x - y
            <PatternLayout pattern="%d %p &lt;%t&gt; %c: %m%n"/> => 2025-03-10 14:05:09,123 INFO <a b> Cart: x - y
            <pattern>%d %p [%t] %c: %m%n</pattern> => 2025-03-10 14:05:09,123 INFO [a b] Cart: x - y
            %(asctime)s.%(msecs)03d %(levelname)-8s %(threadName)s:%(name)s %(message)s => 2025-03-10 14:05:09.123 INFO     a b:Cart x - y
            format='%(levelname)s %(created)f [%(threadName)s] %(module)s %(message)s' => INFO 1741615509.123456 [a b] Cart x - y
            {asctime} [{levelname:<8}] {{{threadName}}} {name}: {message} => 2025-03-10 14:05:09,123 [INFO    ] {a b} Cart: x - y
            """)
    void patternsGiveTheirFields(String pattern, String line) {
        assertThat(log(pattern, line + "\nmore\n" + line).read("time,level,thread,logger,message"))
                .hasSize(2)
                .containsOnly("2025-03-10T14:05:09|INFO|a b|Cart|x - y");
    }

    @Test
    void ownLevelsKeysAndSpacesInNamesAreRead() {
        assertThat(log("%d %p %c - %X{user} %m%n", "2025-03-10 14:05:09 AUDIT my cart - ann x")
                        .read("level,logger,user"))
                .containsExactly("AUDIT|my cart|ann");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d %p %c - %m%n", "log4j"})
    void anEnvelopesStampIsNotTakenForThatOfAGivenFormat(String format) {
        String line = "2025-03-10 14:05:09,123 INFO shop.Cart - x";
        assertThat(new Trial(format).scan(line)).isTrue();
        assertThat(new Trial(format).scan("2025-03-10T14:05:09Z stdout F " + line))
                .isFalse();
    }

    @Test
    void pythonsDateFormatIsTheTimeFormat() {
        AppLog log = new AppLog("INFO|10~03~2025 14h05|x", options -> {
            options.logFormat = "%(levelname)s|%(asctime)s|%(message)s";
            options.timeFormat = "dd~MM~yyyy HH'h'mm";
        });
        assertThat(log.read("time,message")).containsExactly("2025-03-10T14:05|x");
    }

    @ParameterizedTest
    @ValueSource(strings = {"%d{yyyy-MM-dd HH:mm:ss}{UTC} %m", "%d{yyyy-MM-dd HH:mm:ss, UTC} %m"})
    void aZoneInThePatternIsThatOfItsStamps(String pattern) {
        AppLog log = new AppLog("2025-03-10 23:30:00 x", options -> {
            options.logFormat = pattern;
            options.zone = ZoneId.of("Europe/Berlin");
        });
        assertThat(log.read("time")).containsExactly("2025-03-11T00:30");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%h %l %u %t \"%r\" %>s %b",
                "%p %m %U %{note}n %{%d/%b/%Y %m}t %{SSL_CIPHER}c 100%%d",
                "%ci:%cp [%tr] %ft %b/%s %ms %pid %{+Q}r",
                "%(client)ci %(message_id)[unique-id]",
                "$remote_addr ${message} $status",
                "[%START_TIME%] %DURATION%"
            })
    void serversFormatsAreNotTakenForPatterns(String format) {
        assertThat(AppFormat.isOfLogger(format)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            %d %quux %m%n => no conversion '%quux'
            %d{yyyy %m%n => lacks a closing '}'
            %d{mm:ss} %m%n => must name the day
            %(asctime)s %(message => is not like %(name)s
            %d [%t] %p %m%n => fits none of its first records, such as: 2025-03-10 14:05:09 INFO x
            """)
    void wrongPatternsAreRefused(String pattern, String cause) {
        assertThatThrownBy(() -> log(pattern, "2025-03-10 14:05:09 INFO x")).hasMessageContaining(cause);
    }

    @Test
    void aLineThatCouldFitInVeryManyWaysIsGivenUp() {
        String pattern = "%d " + "%X{a} ".repeat(30) + "! %m";
        String fitting = "2025-03-10 14:05:09 " + "b ".repeat(30) + "! x\n";
        assertThat(log(pattern, fitting + "2025-03-10 14:05:09 " + "c ".repeat(5000))
                        .read("a"))
                .containsExactly("b", "-");
    }
}
