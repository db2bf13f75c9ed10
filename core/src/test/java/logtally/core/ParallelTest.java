package logtally.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class ParallelTest {
    @ParameterizedTest
    @CsvSource({"0,4", "1,4", "1000,1", "1000,8"})
    void runsEachTaskOnce(int count, int threads) {
        AtomicIntegerArray runs = new AtomicIntegerArray(count);
        Parallel.forEach(count, threads, runs::incrementAndGet);
        assertThat(runs).hasToString(Collections.nCopies(count, 1).toString());
    }

    @Test
    void throwsTheFailureOfTheLowestIndex() {
        CompletableFuture<Boolean> secondStarted = new CompletableFuture<>();
        assertThatThrownBy(() -> Parallel.forEach(2, 2, index -> {
                    if (index == 0) {
                        secondStarted.join();
                    } else {
                        secondStarted.complete(true);
                    }
                    throw new IOException("task " + index);
                }))
                .isInstanceOf(Failure.class)
                .hasMessage("task 0");
    }

    @Test
    void startsNoTaskAfterAnError() {
        AtomicInteger started = new AtomicInteger();
        assertThatThrownBy(() -> Parallel.forEach(10, 1, index -> {
                    started.incrementAndGet();
                    throw new OutOfMemoryError();
                }))
                .hasMessageContaining("--memory");
        assertThat(started).hasValue(1);
    }
}
