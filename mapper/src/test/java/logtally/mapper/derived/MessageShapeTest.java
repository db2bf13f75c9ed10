package logtally.mapper.derived;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageShapeTest {
    private final Deriving shape = new Deriving("shape");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            cart opened                                           | cart opened
            took 1.5s, -3 left of 1,200 (12%)                     | took <*> left of <*> (<*>%)
            from 192.0.2.1:4711 port 22                           | from <*> port <*>
            from [2001:db8::a]:443: reset                         | from <*>: reset
            from fe80::abcd: reset                                | from <*>: reset
            from ::1 and aa:bb:cc:dd:ee:ff                        | from <*> and <*>
            in std::vector and Face::add                          | in std::vector and Face::add
            mail to ann.lee+x@mail.example.com failed             | mail to <*> failed
            GET https://example.com/a?b=c, then stop.             | GET <*>, then stop.
            order abcdefab-cdef-4bcd-abcd-abcdefabcdef gone       | order <*> gone
            object Cart@deadbeef at 0x7f3a                        | object Cart@<*> at <*>
            deleting blk_-123_4 on web-5d8f7-xkqzp                | deleting blk_<*> on web-<*>
            user "ann \\" lee" can't open 'it's mine' or `b'      | user "<*>" can't open '<*>' or `<*>'
            a 5" disk and an "open quote                          | a <*>" disk and an "open quote
            since Fri Jun  7 07:07:00 2024, May retry             | since <*>, May retry
            user=<ann> at web1.example.com, in shop.v2.api.Cart   | user=<*> at <*>, in shop.<*>.api.Cart
            rhost=gate tty=ssh ruser= why="no key" ws=Set{1, 2};  | rhost=<*> tty=<*> ruser= why=<*> ws=<*>;
            Invalid user ted from a.example.hk                    | Invalid user <*> from <*>
            Failed password for root from ::1                     | Failed password for <*> from <*>
            user not found; User deleted by user ann.             | user not found; User deleted by user <*>.
            moved /var/a b/c.txt to C:\\tmp\\x and ./y, I/O ok    | moved <*> to <*> and <*>, I/O ok
            gate.example.travel:80 set mapred.job.id in Cart.java | <*> set mapred.job.id in Cart.java
            403 bytes sent, 1846 bytes (1.8 KB) received, <1 sec  | <*> sent, <*> received, <*>
            from 192.0.2.1 () in close(), retry [3] of f(2)       | from <*> in close(), retry of f(<*>)
            "GET /a HTTP/1.1" took 5 ms                           | "GET <*>" took <*>
            Update failed, select a plan from the list for user a | Update failed, select a plan from the list for user <*>
            AmazonS3Exception: key=u17                            | AmazonS3Exception: key=<*>
                        paid {"cart": 7, "by":"ann"} for "x": 1               | paid {"cart": <*>, "by":"<*>"} for "<*>": <*>
            größe 12 überschritten                                | größe <*> überschritten
            -                                                     | -
            """)
    void replacesWhatVaries(String message, String expected) {
        assertThat(shape.from(message)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            SELECT a FROM "t1" WHERE b=c AND d IN (<*>) | SELECT a FROM "t1" WHERE b=c AND d IN (7); | SELECT a\\n  FROM "t1" /* x'9 */ WHERE b=c AND d IN ( -1,'it''s', NULL, $2 )
            insert into `t` (a, b) values (<*>)         | insert into `t` (a,b) values (1,'a')       | insert into `t` (a, b) values (?, 'a\\'),'), (2.5e-3, null) -- 2 rows
                        SELECT a FROM t WHERE b = <*> OR c LIKE <*> | SELECT a FROM t WHERE b = "x" OR c LIKE "%" | SELECT a FROM t WHERE b = 'y' OR c LIKE "it's"
            SELECT "a" FROM t WHERE b = "c" LIMIT <*>   | SELECT "a" FROM t WHERE b = "c" LIMIT 1    | SELECT "a" FROM t WHERE b = "c" LIMIT 20
            took <*> sql: UPDATE t_<*> SET a = <*>      | took 5 ms sql: UPDATE t_2024 SET a = true  | took 1.5 s sql: UPDATE t_2025 SET a = E'x'\\n\\tat Db.run
            """)
    void groupsStatements(String expected, String one, String other) {
        assertThat(shape.from(one)).isEqualTo(expected);
        assertThat(shape.from(other.replace("\\n", "\n").replace("\\t", "\t"))).isEqualTo(expected);
    }

    @Test
    void anyTextHasAShape() {
        List<String> pieces = List.of(
                "SELECT ",
                "user ",
                "password for ",
                "a",
                "1",
                "=",
                "/",
                "\\",
                "C:",
                ".",
                "~",
                "(",
                ")",
                "[",
                "]",
                "<",
                ">",
                "'",
                "\"",
                " ",
                ",",
                "-",
                "*",
                "@",
                ":",
                "$",
                ";",
                "ms",
                "é",
                "\n");
        Random random = new Random(2);
        for (int round = 0; round < 100_000; round++) {
            String message = random.ints(1 + random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            assertThat(shape.from(message.replaceFirst("^-", "x")).length())
                    .as(message)
                    .isLessThanOrEqualTo(3 * message.length());
        }
    }

    @Test
    void takesTheFirstLine() {
        assertThat(shape.from("job 7 failed\r\n\tat Job.run")).isEqualTo("job <*> failed");
    }

    @Test
    void dependsOnTheOneMessageAlone() {
        String alphabet = "a1F:/.-_@'\"`[] \\x";
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder message = new StringBuilder("x");
            random.ints(random.nextInt(12), 0, alphabet.length()).forEach(at -> message.append(alphabet.charAt(at)));
            String found = shape.from(message.toString());
            assertThat(found).as(message.toString()).doesNotContain("1", "7");
            assertThat(shape.from(message + "\n1:2'\"")).isEqualTo(found);
        }
    }
}
