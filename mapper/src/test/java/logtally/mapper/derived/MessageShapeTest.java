package logtally.mapper.derived;

import static org.assertj.core.api.Assertions.assertThat;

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
            AmazonS3Exception: key=u17                            | AmazonS3Exception: key=<*>
            größe 12 überschritten                                | größe <*> überschritten
            -                                                     | -
            """)
    void replacesWhatVaries(String message, String expected) {
        assertThat(shape.from(message)).isEqualTo(expected);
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
