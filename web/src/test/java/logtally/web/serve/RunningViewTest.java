package logtally.web.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Scanner;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import logtally.web.http.ListenAddress;
import logtally.web.http.Response;
import logtally.web.http.WebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RunningViewTest {
    @Test
    @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void showsItsProgressAndEndsWhenTheBrowserLeaves() throws Exception {
        ThreadPoolExecutor workers = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        WebServer.Handler endless =
                request -> Response.text(Response.OK, "").withSequel(new RunningView(workers, progress -> {
                    while (true) {
                        progress.update("reading", 0.25);
                        LockSupport.parkNanos(1_000_000);
                    }
                }));
        try (WebServer server = new WebServer(new ListenAddress("0"), WebServer.Content.PAGES, endless)) {
            try (Socket browser = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
                browser.getOutputStream().write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
                assertThat(new Scanner(browser.getInputStream(), UTF_8).findWithinHorizon("Reading.*value=\"25\"", 0))
                        .isNotNull();
            }
            workers.shutdown();

            assertThat(workers.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }
}
