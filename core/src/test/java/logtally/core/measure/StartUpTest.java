package logtally.core.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class StartUpTest {
    /** Runs in a class loader that has core and none of its libraries. */
    public static final class Tallying implements UnaryOperator<String> {
        @Override
        public String apply(String measures) {
            return Tallies.encode(Tallies.of(measures, "1", "2"));
        }
    }

    @Test
    @SuppressWarnings("unchecked") // The class is Tallying, from another loader.
    void onlySketchesLoadTheirLibraries() throws IOException, ReflectiveOperationException {
        URL[] classes = {placeOf(Tally.class), placeOf(Tallying.class)};
        try (URLClassLoader loader = new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
            UnaryOperator<String> tallying = (UnaryOperator<String>)
                    loader.loadClass(Tallying.class.getName()).getConstructor().newInstance();
            assertThat(tallying.apply("sum:x,mean:x,max:x,p50:x,distinct:x")).isEqualTo("2 s3 m3/2 h2 p2=1,2 d2");
            assertThatThrownBy(() -> tallying.apply("uniques:x")).isInstanceOf(NoClassDefFoundError.class);
        }
    }

    private static URL placeOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
