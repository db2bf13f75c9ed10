package logtally.formats.read;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Makes files with the writers of Hadoop and Avro, in small blocks. */
final class HadoopFiles {
    private static final int BLOCK_BYTES = 300;
    private static final Configuration CONFIGURATION = new Configuration(false);

    static {
        CONFIGURATION.setInt("io.seqfile.compress.blocksize", BLOCK_BYTES);
    }

    private HadoopFiles() {}

    static CompressionCodec codec(String name) {
        return new CompressionCodecFactory(CONFIGURATION).getCodecByName(name);
    }

    /** Keys and values take turns. */
    static byte[] sequenceFile(CompressionType type, String codec, List<?> pairs) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        SequenceFile.Metadata metadata = new SequenceFile.Metadata();
        metadata.set(new Text("origin"), new Text("a test"));
        try (Writer writer = SequenceFile.createWriter(
                CONFIGURATION,
                Writer.stream(new FSDataOutputStream(file, null)),
                Writer.keyClass(pairs.get(0).getClass()),
                Writer.valueClass(pairs.get(1).getClass()),
                Writer.metadata(metadata),
                Writer.syncInterval(BLOCK_BYTES),
                Writer.compression(type, codec(codec)))) {
            for (int at = 0; at < pairs.size(); at += 2) {
                writer.append(pairs.get(at), pairs.get(at + 1));
            }
        }
        return file.toByteArray();
    }

    static byte[] avro(Schema schema, String codec, List<?> records) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).setSyncInterval(BLOCK_BYTES);
            writer.create(schema, file);
            for (Object record : records) {
                writer.append(record);
            }
        }
        return file.toByteArray();
    }
}
