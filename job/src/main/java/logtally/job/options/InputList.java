package logtally.job.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import logtally.core.Failure;
import logtally.core.bytes.Span;
import logtally.core.input.Lines;
import logtally.formats.storage.Storages;

/** The inputs that a command names: its operands, and then the lines of each {@code --inputs-from}. */
public final class InputList {
    private static final String STANDARD_INPUT = "-";
    private static final int MAX_BYTES = 256 << 20;

    private InputList() {}

    /** Standard input, if the command names no input and no list. */
    public static List<String> of(List<String> operands, Settings settings, InputStream stdin) {
        if (!settings.has(Option.INPUTS_FROM)) {
            return operands.isEmpty() ? List.of(STANDARD_INPUT) : operands;
        }
        List<String> inputs = new ArrayList<>(operands);
        boolean tookStdin = false;
        for (OptionValue list : settings.all(Option.INPUTS_FROM)) {
            inputs.addAll(read(list.text(), stdin));
            tookStdin |= list.text().equals(STANDARD_INPUT);
        }
        if (tookStdin && inputs.contains(STANDARD_INPUT)) {
            throw Failure.usage("standard input cannot be both the list of --inputs-from and an input");
        }
        return inputs;
    }

    private static List<String> read(String name, InputStream stdin) {
        String option = "--inputs-from " + Storages.withoutSecrets(name);
        if (Storages.isRemote(name)) {
            throw Failure.usage(option + " must be a local file; pipe a remote list in, with --inputs-from -");
        }
        try (InputStream file = name.equals(STANDARD_INPUT) ? null : Files.newInputStream(Path.of(name))) {
            byte[] bytes = (file == null ? stdin : file).readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw Failure.usage(option + " is over 256 MiB, too large for a list of inputs");
            }
            return lines(
                    option, UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            throw new Failure(2, option + " is not in UTF-8; save it as UTF-8", e);
        } catch (IOException e) {
            throw Failure.io("cannot read " + option, e);
        }
    }

    /** A file's name may begin or end with a space, but a URL does not. */
    private static List<String> lines(String option, String text) {
        List<String> inputs = Lines.withoutMarks(Span.of(text))
                .toString()
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> Storages.isUrl(line.strip()) ? line.strip() : line)
                .collect(toList());
        if (inputs.isEmpty()) {
            throw Failure.run(option + " lists no input");
        }
        return inputs;
    }
}
