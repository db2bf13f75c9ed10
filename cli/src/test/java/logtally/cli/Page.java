package logtally.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import logtally.core.input.Block;
import org.jspecify.annotations.Nullable;

/** A page of the manual, by its path in the checkout. */
record Page(String name, String text) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)(?: file=(\\S+))?\n(.*?)^```$");

    /** A fenced block. It has a {@code file} if the reader is told to save it. */
    record Block(String language, @Nullable String file, String text) {}

    static List<Page> all() throws IOException {
        List<Page> pages = new ArrayList<>();
        try (Stream<Path> docs = Files.walk(Shell.CHECKOUT.resolve("docs"))) {
            for (Path file : Stream.concat(Stream.of(Shell.CHECKOUT.resolve("README.md")), docs.sorted())
                    .toList()) {
                if (file.toString().endsWith(".md")) {
                    pages.add(at(file));
                }
            }
        }
        return pages;
    }

    static Page at(Path file) throws IOException {
        return new Page(Shell.CHECKOUT.relativize(file).toString(), Files.readString(file));
    }

    List<Block> blocks() {
        return BLOCK.matcher(text)
                .results()
                .map(block -> new Block(block.group(1), block.group(2), block.group(3)))
                .toList();
    }

    /** The text outside the blocks. */
    String prose() {
        return BLOCK.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return name;
    }
}
