package logtally.job.span;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import logtally.core.bytes.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A directory of small entries, private to its user. Each starts with a digest of its key and its body, so one that is
 * stale or damaged is simply not found. No fault here fails a run. Safe for many threads and processes.
 */
public final class SpanCache {
    private static final long MAX_BYTES = 64 << 20;
    private static final long DISK_BLOCK = 4 << 10;
    private static final int DIGEST_BYTES = 32;
    private static final Set<PosixFilePermission> PRIVATE_DIRECTORY = PosixFilePermissions.fromString("rwx------");
    private static final Set<PosixFilePermission> PRIVATE_FILE = PosixFilePermissions.fromString("rw-------");

    private final Path directory;
    private final long maxBytes;

    public SpanCache(Path directory) {
        this(directory, MAX_BYTES);
    }

    SpanCache(Path directory, long maxBytes) {
        this.directory = directory;
        this.maxBytes = maxBytes;
    }

    /** Beside the launcher's class archives. Null if the environment names no place. */
    public static @Nullable SpanCache ofUser(Map<String, String> environment) {
        String[][] places = {{"LOGTALLY_CACHE", ""}, {"XDG_CACHE_HOME", "logtally"}, {"HOME", ".cache/logtally"}};
        for (String[] place : places) {
            String root = environment.getOrDefault(place[0], "");
            if (!root.isEmpty()) {
                return new SpanCache(new File(new File(root, place[1]), "spans").toPath());
            }
        }
        return null;
    }

    /** Makes the directory if need be. False if that fails, or others could write entries, and so change a result. */
    boolean open() {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory, PosixFilePermissions.asFileAttribute(PRIVATE_DIRECTORY));
            }
            PosixFileAttributes found = Files.readAttributes(directory, PosixFileAttributes.class);
            String user = System.getProperty("user.name");
            // Java says ? for a user with no name, who is not root and so cannot enter another's private directory.
            return PRIVATE_DIRECTORY.containsAll(found.permissions())
                    && (user.equals("?") || user.equals(found.owner().getName()));
        } catch (IOException | UnsupportedOperationException unusable) {
            return false;
        }
    }

    boolean isWritable() {
        return Files.isWritable(directory);
    }

    /** The body that was last put under this name, if its key was the same. */
    byte @Nullable [] get(byte[] name, byte[] key) {
        try (InputStream in = new FileInputStream(fileOf(name).toFile())) {
            byte[] digest = in.readNBytes(DIGEST_BYTES);
            byte[] body = in.readNBytes((int) maxBytes);
            return Arrays.equals(digest, digest(name, key, body)) ? body : null;
        } catch (IOException absent) {
            return null;
        }
    }

    /** Call {@link #trim} after the last. */
    void put(byte[] name, byte[] key, byte[] body) {
        Path file = fileOf(name);
        Path staged = Path.of(
                file + "." + Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try {
            Files.createFile(staged, PosixFilePermissions.asFileAttribute(PRIVATE_FILE));
            Files.write(
                    staged,
                    new ByteBuilder()
                            .append(digest(name, key, body))
                            .append(body)
                            .toArray());
            Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException fullOrReadOnly) {
            staged.toFile().delete();
        }
    }

    /** Removes the entries that were written longest ago, until the rest fit. */
    void trim() {
        File[] files = Objects.requireNonNullElse(directory.toFile().listFiles(), new File[0]);
        long excess = -maxBytes;
        for (File file : files) {
            excess += spaceOf(file);
        }
        if (excess > 0) {
            // Another run may replace a file meanwhile, so each time is read once.
            Map<File, Long> written = new HashMap<>();
            Arrays.sort(files, Comparator.comparing(file -> written.computeIfAbsent(file, File::lastModified)));
            for (int oldest = 0; oldest < files.length && excess > 0; oldest++) {
                excess -= spaceOf(files[oldest]);
                files[oldest].delete();
            }
        }
    }

    private static long spaceOf(File file) {
        return (file.length() / DISK_BLOCK + 1) * DISK_BLOCK;
    }

    private Path fileOf(byte[] name) {
        return directory.resolve(new BigInteger(1, digest(name)).toString(Character.MAX_RADIX));
    }

    private static byte[] digest(byte[]... parts) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (byte[] part : parts) {
                digest.update(part);
            }
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
