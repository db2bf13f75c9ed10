package logtally.job.hadoop;

import java.util.List;
import java.util.Map;
import logtally.core.Failure;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The options that name files, which Hadoop's own parser takes, so that they mean what they do in any Hadoop tool. */
final class GenericOptions extends Configured implements Tool {
    /** Jars come first, since they may hold the file system that the others are on. */
    static final List<String> NAMES = List.of("-libjars", "-tokenCacheFile", "-files", "-archives");

    private GenericOptions() {}

    /** Takes those of {@code given} that are named as an option is, and leaves the properties. */
    static void apply(Map<String, String> given, Configuration conf) {
        for (String name : NAMES) {
            String value = given.get(name);
            if (value == null) {
                continue;
            }
            if (value.startsWith("-")) {
                throw Failure.usage(name + " needs a file after it, not " + value);
            }
            try {
                ToolRunner.run(conf, new GenericOptions(), new String[] {name, value});
            } catch (Exception e) {
                throw new Failure(
                        2, Diagnostics.of("cannot use " + name + " " + value, e).getMessage(), e);
            }
        }
    }

    /** The parser has done all by now. Its own constructors name a library that Hadoop's client relocates. */
    @Override
    public int run(String[] rest) {
        return 0;
    }
}
