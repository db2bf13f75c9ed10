package logtally.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import logtally.formats.storage.LocalStorage;
import logtally.formats.storage.Storage;
import logtally.formats.write.OutputFormat;
import logtally.job.Engine;
import logtally.job.Progress;
import logtally.job.options.Option;
import logtally.job.options.OptionValue;
import logtally.job.threads.ThreadsEngine;
import logtally.reducer.Rows;
import logtally.report.config.Config;
import logtally.report.http.ListenAddress;
import logtally.report.http.WebServer;
import logtally.report.serve.ReportServer;

/** A directory with logs, a config and its reports, and a clock that ticks with every write. */
final class Site {
    static final String TOP = "inputs = ['logs']\noutput = 'reports'\n";
    static final String PAGES = TOP + "[reports.pages]\nfields = ['path']\nnumber = 0\n";

    final Path root;
    Instant now = Instant.parse("2025-03-20T12:00:00Z");
    Storage storage = new LocalStorage();
    Engine engine = new ThreadsEngine();

    Site(Path root, String config) throws IOException {
        this.root = root;
        Files.createDirectories(root.resolve("logs"));
        configure(config);
    }

    /** One night in a process of its own, for tests that kill it. It may be told to stall when it opens a log. */
    public static void main(String[] arguments) throws IOException {
        Site site = new Site(Path.of(arguments[0]), PAGES);
        site.watch((method, with) -> {
            if (arguments[1].equals("stall")
                    && method.equals("open")
                    && with[0].toString().endsWith(".log")) {
                Files.writeString(site.root.resolve("stalled"), "");
                System.in.readAllBytes();
            }
        });
        site.run();
    }

    /** A request on a day of March 2025. */
    static String line(int day, String path) {
        return "192.0.2.1 - - [" + day + "/Mar/2025:10:00:00 +0000] \"GET " + path
                + " HTTP/1.1\" 200 100 \"-\" \"curl\"\n";
    }

    /** Requests for {@code /a} that all differ. */
    static String lines(int day, int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(serial -> line(day, "/a?" + serial))
                .collect(joining());
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    void configure(String config) throws IOException {
        Files.writeString(root.resolve("nightly.toml"), config);
    }

    Path log(String name) {
        return root.resolve("logs").resolve(name);
    }

    void write(String name, String text) throws IOException {
        write(name, name.endsWith(".gz") ? gzip(text) : text.getBytes(UTF_8));
    }

    void write(String name, byte[] bytes, StandardOpenOption... how) throws IOException {
        Files.createDirectories(log(name).getParent());
        now = now.plusSeconds(1);
        Files.setLastModifiedTime(Files.write(log(name), bytes, how), FileTime.from(now));
    }

    void append(String name, String text) throws IOException {
        write(name, text.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Options as on the command line. */
    private static List<OptionValue> options(String... words) {
        List<OptionValue> options = new ArrayList<>();
        for (int at = 0;
                at < words.length;
                at += 1 + options.get(options.size() - 1).option.arity()) {
            Option option = requireNonNull(Option.spelled(words[at]));
            options.add(new OptionValue(option, List.of(words).subList(at + 1, at + 1 + option.arity())));
        }
        return options;
    }

    Nightly nightly(String... options) {
        return new Nightly(config(options), storage, Clock.fixed(now, ZoneOffset.UTC));
    }

    private Config config(String... options) {
        return Config.load(root.resolve("nightly.toml").toString(), options(options));
    }

    NightlyResult run(String... options) throws IOException {
        return nightly(options).run(engine, Progress.SILENT);
    }

    String rollup(String report, String... options) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Rollup rollup = Rollup.of(config(), storage, report, options(options), Clock.fixed(now, ZoneOffset.UTC))) {
            Rows.write(
                    rollup.query,
                    rollup.ranked(),
                    0,
                    Path.of(System.getProperty("java.io.tmpdir")),
                    2,
                    OutputFormat.TEXT.writer(rollup.query, out));
        }
        return out.toString(UTF_8);
    }

    /** What a reader of the output sees: by path, all files but the state and hidden drafts. */
    SortedMap<String, String> published() throws IOException {
        SortedMap<String, String> files = new TreeMap<>();
        Path reports = Files.createDirectories(root.resolve("reports"));
        try (Stream<Path> all = Files.walk(reports)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = reports.relativize(file).toString();
                if (!name.startsWith("_state") && !file.getFileName().toString().startsWith(".")) {
                    files.put(name, Files.readString(file));
                }
            }
        }
        return files;
    }

    /** Copies a tree, with its times. */
    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> all = Files.walk(from)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.setLastModifiedTime(
                        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING), Files.getLastModifiedTime(file));
            }
        }
    }

    /** Is told of each call to the local storage, before it is made. */
    interface Watcher {
        void before(String method, Object[] arguments) throws IOException;
    }

    void watch(Watcher watcher) {
        Storage real = new LocalStorage();
        storage = (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(), new Class<?>[] {Storage.class}, (proxy, method, arguments) -> {
                    watcher.before(method.getName(), arguments);
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    /** Serves its tallies on a free port of loopback. */
    WebServer serve() {
        return new WebServer(
                new ListenAddress("0"),
                WebServer.Content.PAGES,
                new ReportServer(this::config, "nightly.toml", Clock.fixed(now, ZoneOffset.UTC)));
    }

    /** The words of one of its pages, without markup. */
    String text(String page) throws IOException {
        return words(Files.readString(root.resolve("reports").resolve(page)));
    }

    static String words(String html) {
        String text = html.replaceAll("(?s)<(style|script)>.*?</\\1>", "")
                .replaceAll("<[^>]*>", " ")
                .replaceAll("\\s+", " ");
        return text.replace("&gt;", ">")
                .replace("&lt;", "<")
                .replace("&#x3D;", "=")
                .replace("&#39;", "'")
                .replace("&quot;", "\"")
                .replace("&amp;", "&");
    }

    /** So many requests in each of some hours of a day, given as {@code 2025-03-10}. */
    static String traffic(String day, int fromHour, int toHour, int each, String path, int status) {
        DateTimeFormatter stamp = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss", Locale.ENGLISH);
        StringBuilder lines = new StringBuilder();
        for (int hour = fromHour; hour < toHour; hour++) {
            for (int line = 0; line < each; line++) {
                lines.append("192.0.2." + line % 50 + " - - ["
                        + stamp.format(LocalDate.parse(day).atTime(hour, 0).plusSeconds(line)) + " +0000] \"GET " + path
                        + " HTTP/1.1\" " + status + " 100 \"-\" \"curl\"\n");
            }
        }
        return lines.toString();
    }

    /** Requests in every hour of a day. */
    static String wholeDay(String day, int eachHour, String path) {
        return traffic(day, 0, 24, eachHour, path, 200);
    }
}
