package logtally.mapper.derived;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlFieldsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /a/b.png                     | png
            /a/B.TAR.GZ?x=1.2            | gz
            /a.mp3#t.x                   | mp3
            /shop.jsp;jsessionid=1.node  | jsp
            a.7z                         | 7z
            http://example.com/a.css     | css
            http://example.com           | -
            /v1.2/c                      | -
            /api/v1.2                    | -
            /.env                        | -
            /a.                          | -
            /a.b/                        | -
            /a.b%20c                     | -
            -                            | -
            ''                           | -
            """)
    void ext(String path, String ext) {
        assertThat(new Deriving("ext").from(path)).isEqualTo(ext);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            q=red%20shoes&x=1              | red shoes
            /find?aq=1&q=a+b%2Bc&q=second  | a b+c
            http://example.com/a=b?q=%C3%A9#top | é
            /a;v=1?x&%71=100%&y            | 100%
            next=/b?q=inner&q=a=b?c        | a=b?c
            find.php?q=%4                  | %4
            /q=1                           | -
            q=&x=1                         | -
            q                              | -
            -                              | -
            """)
    void queryParameter(String source, String value) {
        assertThat(new Deriving("query.q").from(source)).isEqualTo(value);
    }
}
