package logtally.web;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import logtally.formats.storage.LocalStorage;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Starts each browser once for all tests. Annotate a class with {@code @ExtendWith(Browsers.Shared.class)} and take it as a parameter. */
final class Browsers implements AutoCloseable {
    static final int PHONE = 320;
    static final int DESKTOP = 1280;

    private final Path directory = Files.createTempDirectory("browsers");
    private final Map<String, Browser> started = new HashMap<>();

    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Browsers.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(Browsers.class);
        }
    }

    Browsers() throws IOException {}

    /** {@code chromium} or {@code firefox}. */
    Browser named(String name) throws IOException, InterruptedException {
        if (!started.containsKey(name)) {
            Path downloads = Files.createDirectories(downloadsOf(name));
            started.put(
                    name,
                    name.equals("chromium") ? new Chromium(directory, downloads) : new Firefox(directory, downloads));
        }
        return started.get(name);
    }

    Path downloadsOf(String name) {
        return directory.resolve(name + "-downloads");
    }

    @Override
    public void close() throws IOException {
        for (Browser browser : started.values()) {
            browser.close();
        }
        new LocalStorage().delete(directory.toUri());
    }
}
