package logtally.formats.codec;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import logtally.formats.storage.BulkInput;
import org.apache.commons.io.function.IOFunction;

/** Joins the members of an archive whose decoder reads only one. Whatever follows a member must be another. */
final class MemberInput extends BulkInput {
    private final BufferedInputStream packed;
    private final IOFunction<InputStream, InputStream> openMember;
    private InputStream member = InputStream.nullInputStream();

    /** A member's stream must take no byte past its own end. */
    MemberInput(BufferedInputStream packed, IOFunction<InputStream, InputStream> openMember) {
        super(packed);
        this.packed = packed;
        this.openMember = openMember;
    }

    @Override
    protected int readSome(byte[] bytes, int from, int length) throws IOException {
        int count = member.read(bytes, from, length);
        while (count < 0 && ChunkInput.hasMore(packed)) {
            member = openMember.apply(packed);
            count = member.read(bytes, from, length);
        }
        return count;
    }
}
