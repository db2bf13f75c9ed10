package logtally.job.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.shuffle.LineCursor;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    @Test
    void givesTheSameLinesOverManyBatches() throws IOException {
        List<String> lines =
                IntStream.range(0, 3000).mapToObj(length -> "x".repeat(length)).toList();
        Iterator<String> source = lines.iterator();
        List<String> taken = new ArrayList<>();
        try (LineCursor ahead = new ReadAhead(() -> source.hasNext() ? Span.of(source.next()) : null)) {
            ahead.drainTo(line -> taken.add(line.toString()));
            assertThat(ahead.next()).isNull();
        }
        assertThat(taken).isEqualTo(lines);
    }

    @Test
    void passesOnAFailure() throws IOException {
        try (LineCursor ahead = new ReadAhead(() -> {
            throw new IOException("disk gone");
        })) {
            assertThatThrownBy(ahead::next).isInstanceOf(Failure.class).hasMessage("disk gone");
        }
    }
}
