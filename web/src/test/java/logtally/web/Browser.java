package logtally.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real browser without a window, and the JSON that it is driven with. */
abstract class Browser implements AutoCloseable {
    static final JsonFactory JSON = new JsonFactory();

    enum Key {
        TAB,
        ENTER
    }

    /** Loads a page at this width, in the {@code light} or {@code dark} scheme. */
    abstract void open(String url, int width, String scheme) throws IOException;

    /** The value of a JavaScript expression: lists, maps, and all else as text. */
    abstract Object evaluate(String expression) throws IOException;

    abstract void press(Key key) throws IOException;

    abstract void type(String text) throws IOException;

    /** Presses the mouse at one place of the window, and lets it go at another as high. */
    abstract void drag(long fromX, long toX, long y) throws IOException;

    @Override
    public abstract void close() throws IOException;

    /** A property of each element that the selector finds. The property's expression may go on to use {@code each}. */
    List<String> all(String selector, String property) throws IOException {
        return ((List<?>) evaluate(
                        "[...document.querySelectorAll('" + selector + "')].map(each => each." + property + ")"))
                .stream().map(String::valueOf).toList();
    }

    double number(String expression) throws IOException {
        return Double.parseDouble((String) evaluate(expression));
    }

    /** Skips the test where the program is missing, except in CI. */
    static Path find(String... names) {
        Optional<Path> program = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(bin -> Stream.of(names).map(name -> Path.of(bin, name)))
                .filter(Files::isExecutable)
                .findFirst();
        if (program.isEmpty()) {
            assertThat(System.getenv("CI"))
                    .as("CI must have " + names[0] + " on its PATH")
                    .isNotEqualTo("true");
            System.err.println("WARNING: the pages were NOT tested in " + names[0] + "; install it to test them");
        }
        assumeTrue(program.isPresent(), "no " + names[0] + " on the PATH");
        return program.get();
    }

    static Object parse(byte[] text) throws IOException {
        try (JsonParser parser = JSON.createParser(text)) {
            parser.nextToken();
            return value(parser);
        }
    }

    private static Object value(JsonParser parser) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            Map<String, Object> object = new LinkedHashMap<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                object.put(name, value(parser));
            }
            return object;
        }
        if (parser.isExpectedStartArrayToken()) {
            List<Object> array = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                array.add(value(parser));
            }
            return array;
        }
        return parser.getText();
    }

    static String quoted(Object text) {
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text.toString())) + '"';
    }

    /** Its helpers are ended too, since they write to the profile. */
    static void end(Process process, Closeable askToEnd) throws IOException {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        try {
            askToEnd.close();
        } finally {
            process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join();
            all.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
