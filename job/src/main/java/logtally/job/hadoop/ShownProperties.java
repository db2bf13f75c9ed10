package logtally.job.hadoop;

import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which values of a job's properties {@code --explain} shows. A secret may have any name, so only the harmless are listed. */
final class ShownProperties {
    private static final String HIDDEN = "<redacted>";

    private static final Pattern HARMLESS = Pattern.compile(String.join(
            "|",
            "logtally\\.(input\\.(reading|slices\\.\\d+|splits)|(map|reduce)\\.child\\.heap\\.mb|files\\.shared"
                    + "|child\\.reads\\.files|atomic\\.schemes)",
            "mapreduce\\.job\\.(name|queuename|priority|tags|maps|reduces|node-label-expression|ubertask\\.enable"
                    + "|running\\.(map|reduce)\\.limit|reduce\\.slowstart\\.completedmaps)",
            "mapreduce\\.(map|reduce)\\.(memory\\.mb|cpu\\.vcores|speculative|maxattempts|log\\.level)",
            "mapreduce\\.(framework\\.name|task\\.timeout|task\\.io\\.sort\\.(mb|factor)"
                    + "|map\\.output\\.compress(\\.codec)?|local\\.(map|reduce)\\.tasks\\.maximum)",
            "yarn\\.(resourcemanager\\.(address|hostname)|app\\.mapreduce\\.am\\.resource\\.(mb|cpu-vcores))",
            "fs\\.defaultFS|dfs\\.(replication|blocksize)|io\\.file\\.buffer\\.size",
            "fs\\.s3a\\.(bucket\\.[^.]+\\.)?(endpoint(\\.region)?|path\\.style\\.access|aws\\.credentials\\.provider)",
            "tmp(files|jars|archives)"));

    /** A URI with a password or a query, where a signature may stand. */
    private static final Pattern URI_WITH_SECRET = Pattern.compile("//[^/]*:.*@|\\?");

    private static final Pattern HARMLESS_JAVA_OPTION = Pattern.compile(String.join(
            "|",
            "-server|-X(mx|ms|mn|ss)\\d+\\w?|-XX:([+-]\\w+|\\w+=\\d+\\w?)|--add-(opens|exports)=[\\w./]+=ALL-UNNAMED",
            "-javaagent:[^=]+|-Djava\\.security\\.krb5\\.conf=[\\w./-]+",
            "-D(java\\.net\\.preferIPv4Stack|hadoop\\.metrics\\.log\\.level|file\\.encoding)=[\\w-]+"));

    private static final Pattern SYSTEM_PROPERTY_NAME = Pattern.compile("-D[\\w.-]+=");

    private ShownProperties() {}

    /** logtally's own values are harmless, except where it has added to the user's or the site's. */
    static String value(String name, String value, boolean isOurs) {
        if (name.endsWith("java.opts") || name.endsWith("command-opts")) {
            return Stream.of(value.strip().split("\\s+"))
                    .map(ShownProperties::javaOption)
                    .collect(joining(" "));
        }
        boolean isHarmless = isOurs || HARMLESS.matcher(name).matches();
        return isHarmless && !URI_WITH_SECRET.matcher(value).find() ? value : HIDDEN;
    }

    private static String javaOption(String word) {
        if (word.isEmpty() || HARMLESS_JAVA_OPTION.matcher(word).matches()) {
            return word;
        }
        Matcher name = SYSTEM_PROPERTY_NAME.matcher(word);
        return name.lookingAt() ? name.group() + HIDDEN : HIDDEN;
    }
}
