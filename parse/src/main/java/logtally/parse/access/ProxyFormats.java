package logtally.parse.access;

import java.util.List;
import logtally.parse.spi.LogFormat;
import org.jspecify.annotations.Nullable;

/** The formats of proxies, load balancers and clouds. */
public final class ProxyFormats {
    private ProxyFormats() {}

    /** In order of detection. No line fits two of them. */
    public static List<LogFormat> all() {
        return List.of(
                AwsRows.applicationLoadBalancer(),
                AwsRows.classicLoadBalancer(),
                AwsRows.networkLoadBalancer(),
                AwsRows.s3(),
                new FlowLogFormat(),
                HaproxyFormat.builtIn(),
                ProxyRows.ingressNginx(),
                ProxyRows.traefik(),
                ProxyRows.envoy(),
                ProxyRows.squid(),
                ProxyRows.sslRequest(),
                new HaproxyFormat());
    }

    /** The name of the format whose notation this value of {@code --log-format} is written in, or null. */
    public static @Nullable String formatOfPasted(String option) {
        if (HaproxyConfig.isUsedIn(option)) {
            return HaproxyFormat.PASTED;
        }
        return FlowLogFormat.isUsedIn(option) ? FlowLogFormat.NAME : null;
    }
}
