package logtally.formats.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the native inflaters to the JDK's. ISA-L needs Java 22 or later, and Debian's libisal2. */
class InflationTest {
    @SuppressWarnings("ArrayRecordComponent") // The tests compare its parts, never the record.
    private record Unpacked(byte[] bytes, String fault) {}

    @AfterEach
    void restoreMemory() {
        Inflation.limit(Long.MAX_VALUE, 1);
    }

    private static byte[] member(Random random, int lines) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        int level = random.nextInt(10);
        try (OutputStream out = new GZIPOutputStream(packed) {
            {
                def.setLevel(level);
            }
        }) {
            for (int line = 0; line < lines; line++) {
                out.write(("GET /page/" + random.nextInt(500) + " " + random.nextInt() + "\n").getBytes(UTF_8));
            }
        }
        return packed.toByteArray();
    }

    private static byte[] archive(Random random, int mostLines) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        for (int members = 1 + random.nextInt(4); members > 0; members--) {
            archive.write(member(random, random.nextInt(4) == 0 ? random.nextInt(3) : random.nextInt(mostLines)));
        }
        return archive.toByteArray();
    }

    private static Unpacked unpack(Inflation inflation, byte[] archive, Random random) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] room = new byte[1 + random.nextInt(200_000)];
        int buffer = 1 + random.nextInt(random.nextBoolean() ? 20 : 70_000);
        try (InputStream in = new GzipInput(
                new ByteArrayInputStream(archive), buffer, true, packed -> inflation.open(packed, archive.length))) {
            for (int count; (count = in.read(room)) >= 0; ) {
                all.write(room, 0, count);
            }
            return new Unpacked(all.toByteArray(), "");
        } catch (IOException e) {
            return new Unpacked(all.toByteArray(), e.toString());
        }
    }

    private static void assumeLoaded(Inflation inflation) {
        assumeTrue(inflation != Inflation.ISAL || inflation.isAvailable());
        assertThat(inflation.isAvailable()).isTrue();
    }

    @ParameterizedTest
    @EnumSource(names = {"LIBDEFLATE", "ISAL"})
    void membersOfAnySizeComeBackInAnyMemory(Inflation inflation) throws IOException {
        assumeLoaded(inflation);
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            Inflation.limit(1L << (10 + random.nextInt(15)), 1);
            byte[] archive = archive(random, 12_000);
            Unpacked unpacked = unpack(inflation, archive, random);
            assertThat(unpacked.fault).isEmpty();
            assertThat(Arrays.mismatch(
                            unpacked.bytes,
                            new java.util.zip.GZIPInputStream(new ByteArrayInputStream(archive)).readAllBytes()))
                    .isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LIBDEFLATE", "ISAL"})
    void aCutOrDamagedMemberGetsTheSameMessage(Inflation inflation) throws IOException {
        assumeLoaded(inflation);
        Inflation.limit(8 << 20, 1);
        Random random = new Random(2);
        for (int round = 0; round < 600; round++) {
            byte[] archive = archive(random, 300);
            int at = random.nextInt(archive.length);
            boolean isCut = round % 2 == 0;
            archive[at] ^= (byte) (1 << random.nextInt(8));
            archive = isCut ? Arrays.copyOf(archive, at) : archive;
            Unpacked expected = unpack(Inflation.JDK, archive, random);
            Unpacked unpacked = unpack(inflation, archive, random);
            assertThat(unpacked.fault).as("round %d", round).isEqualTo(expected.fault);
            if (isCut) { // ISA-L decodes up to three bytes at once, and so may lack the last two.
                assertThat(unpacked.bytes.length).isBetween(expected.bytes.length - 2, expected.bytes.length);
            }
        }
    }
}
