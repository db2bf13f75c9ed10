package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --follow} and {@code serve} as processes: signals, a real terminal, and a real Prometheus. */
class FollowIT {
    /** {@code await COMMAND} tries for a minute. Job control lets a background process hear SIGINT. */
    private static final String PRELUDE = """
        set -m
        await() { for _ in {1..600}; do "$@" && return; sleep 0.1; done; echo "never: $*" >&2; tail ./*.txt >&2; return 1; }
        """;

    @TempDir
    Path directory;

    private String run(String script) throws Exception {
        return Shell.run(directory, PRELUDE + script).result();
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalPrintsTheLastResultAndExitsWith0(String signal) throws Exception {
        assertThat(run("""
        echo a > app.log
        # A build that runs in the background hands down an ignored SIGINT.
        env --default-signal=INT logtally --follow --every 100ms app.log > out.txt & pid=$!
        await grep -qs '1 a' out.txt
        echo a >> app.log
        kill -%s $pid; wait $pid
        tail -n 1 out.txt
        """.formatted(signal))).isEqualTo("2 a\n");
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void aSecondSignalEndsARunWhoseReaderHasStalled(String signal, int status) throws Exception {
        assertThat(run("""
        seq 100000 > app.log; mkfifo out; exec 7<> out
        env --default-signal=INT logtally --follow --every 100ms -n 0 app.log > out & pid=$!
        head -c 1 <&7 > /dev/null
        kill -%1$s $pid; sleep 0.5; kill -0 $pid; SECONDS=0
        kill -%1$s $pid; wait $pid || echo "$? $((SECONDS < 20))"
        """.formatted(signal))).isEqualTo(status + " 1\n");
    }

    @Test
    void aScrapeGetsTheWholeTotalOrOnlyTheLag() throws Exception {
        assertThat(run("""
        head -n 20000000 <(yes a) > app.log
        logtally --follow --every 0 --listen 0 -f 1 app.log > out.txt 2> err.txt & pid=$!
        trap 'kill $pid; wait' EXIT
        until grep -qs serving err.txt; do kill -0 $pid; sleep 0.01; done
        until grep -qs '^logtally_catching_up 0' scrapes.txt; do curl -sSf --noproxy '*' "$(grep -o 'http.*' err.txt)" >> scrapes.txt; done
        grep '^logtally_count' scrapes.txt; grep '^logtally_lag' scrapes.txt | tail -n 1
        """)).isEqualTo("logtally_count{field1=\"a\"} 20000000\nlogtally_lag_bytes 0\n");
    }

    @Test
    void anAlarmIsReportedWhenItStartsAndStopsAndDecidesTheStatus() throws Exception {
        assertThat(run("""
        echo '{"s":200}' > app.log
        logtally --follow --every 100ms -m 'rate:s=500' --fail-if 'rate:s=500 > 40%' app.log > out.txt 2> err.txt & pid=$!
        await grep -qs . out.txt
        echo '{"s":500}' >> app.log; await grep -q alarm: err.txt
        echo '{"s":200}' >> app.log; await grep -q 'alarm over' err.txt
        echo '{"s":500}' >> app.log
        kill $pid; wait $pid || echo $?
        cut -d: -f2 err.txt | uniq
        """)).isEqualTo("3\n alarm\n alarm over\n alarm\n");
    }

    @Test
    void aTerminalIsRedrawnInPlaceResizedAndGivenBack() throws Exception {
        Shell.assumeInstalled("tmux");
        assertThat(run("""
        seq -f 'key%02.0f' 40 > app.log
        tmux() { command tmux -u -f /dev/null -S tmux.socket "$@"; }
        screen() { tmux capture-pane -p > screen.txt; grep -q -- "$1" screen.txt; }
        lacks() { ! screen "$1"; }
        trap 'tmux kill-server' EXIT
        tmux new-session -d -x 100 -y 50 bash -c 'echo before; stty -g > stty-before; trap : INT
          logtally --follow --every 200ms -n 30 app.log; echo "status $?"; stty -g > stty-after; sleep 60'
        await screen key30
        grep -c 'lines | .* a second | 0 rejected' screen.txt
        echo key40 >> app.log
        await screen ' 2 .*key40'
        grep -c key01 screen.txt
        tmux resize-window -x 60 -y 12
        await lacks key29
        await screen key40
        tmux resize-window -x 100 -y 50
        await screen key29
        tmux send-keys C-c
        await screen 'status 0'
        await test -s stty-after
        cmp stty-before stty-after
        grep -c '^before\\|key40' screen.txt
        tmux display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag}'
        """)).isEqualTo("1\n1\n2\n0 1 1\n");
    }

    @Test
    void aRealPrometheusScrapesTheCurrentResult() throws Exception {
        Shell.assumeInstalled("prometheus");
        assertThat(run("""
        printf '%s\\n' '{"path":"/a\\"b"}' > app.log
        logtally --follow --every 0 --listen 0 -f path app.log > out.txt 2> err.txt & pids=$!
        trap 'kill $pids; wait' EXIT
        await grep -qs serving err.txt
        echo "scrape_configs: [{job_name: logs, scrape_interval: 200ms, static_configs: [{targets: ['$(grep -o '127.0.0.1:[0-9]*' err.txt)']}]}]" > p.yml
        prometheus --config.file p.yml --storage.tsdb.path data --web.listen-address 127.0.0.1:0 2> prometheus.txt & pids+=" $!"
        await grep -qs 'Server is ready' prometheus.txt
        await grep -q 'Listening on' prometheus.txt
        address=$(grep 'Listening on' prometheus.txt | grep -o '127.0.0.1:[0-9]*')
        has() { promtool query instant "http://$address" logtally_count > answer.txt && grep -q "=> $1 " answer.txt; }
        await has 1
        tail -n 1 app.log >> app.log
        await has 2
        grep -o 'path=.*"' answer.txt
        """)).isEqualTo("path=\"/a\\\"b\"\n");
    }

    @Test
    void servePrintsItsAddressAndEndsWith0() throws Exception {
        assertThat(run("""
        printf 'inputs = ["%s"]\\noutput = "out"\\n[reports.pages]\\nfields = ["path"]\\n' "$EXAMPLE" > n.toml
        logtally report n.toml
        logtally serve n.toml --listen 0 > url.txt & pid=$!
        await grep -qs '^http://127.0.0.1:' url.txt
        curl -sSf --noproxy '*' "$(head -n 1 url.txt)key.csv?report=pages&key=/cart" |
          cmp - <(logtally rollup n.toml pages --where path=/cart --per day --output-format csv)
        kill $pid; wait $pid
        cp "$EXAMPLE" serve
        logtally -f 7 -n 1 ./serve
        """)).isEqualTo("328 /\n");
    }
}
