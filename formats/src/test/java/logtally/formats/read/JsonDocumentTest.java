package logtally.formats.read;

import static logtally.formats.read.Readings.bytes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import logtally.core.input.Reading;
import logtally.core.input.Source;
import logtally.formats.content.ContentInput;
import logtally.formats.storage.StoredInput;
import org.junit.jupiter.api.Test;

/** Texts have ' for ". */
class JsonDocumentTest {
    private static final String A = "{'a':1.0,'s':'x\\'}]\\\\ \351'}";
    private static final String B = "{'b':[{'c':null},[]]}";
    private static final String BOTH = A + "\n" + B + "\n";

    private static ContentInput open(InputStream in) throws IOException {
        Source pipe = Readings.standardInput();
        return ContentInput.sniff(pipe, new StoredInput(pipe, in, 0), Reading.DEFAULT.withJsonRecords(true));
    }

    private static String text(InputStream in) throws IOException {
        return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).replace('"', '\'');
    }

    /** However the bytes arrive. */
    private static String read(String text) throws IOException {
        byte[] json = bytes(text.replace('\'', '"'));
        String whole = text(open(new ByteArrayInputStream(json)));
        for (int step : new int[] {1, 3, 11}) {
            assertThat(text(open(Readings.trickle(json, step)))).isEqualTo(whole);
        }
        return whole;
    }

    @Test
    void givesTheRecordsOfEveryLayout() throws IOException {
        for (String layout : List.of(
                "[%s,%s]",
                "\357\273\277[\r\n  %s,\r\n  %s\r\n]\r\n",
                "[%s]\n[][%s,]",
                "[]\n[%s,%s]",
                "%s%s",
                "%s,\n%s,\n",
                "{'Records':[%s,%s]}",
                "{'records':[%s]}\n{'records':[]}{'records':null}{'records':[%s]}\n",
                "[{'events':[%s],'nextToken':'t'},{'searchedLogStreams':[{'x':1}],'events':[%s]}]",
                "{'took':1,'hits':{'total':{'value':2},'hits':[%s,%s]},'aggregations':{'hits':[{}]}}")) {
            assertThat(read(layout.formatted(A, B))).as(layout).isEqualTo(BOTH);
        }
        assertThat(read("[]") + read("{'Records': []}\n")).isEmpty();
    }

    @Test
    void dropsOnlyLineBreaksAndIndents() throws IOException {
        assertThat(read("{\n\t'a': [\n  1,\n\n  2\n  3 ],\n 'b': ' x '\n}\n{\n}"))
                .isEqualTo("{'a': [1,2 3 ],'b': ' x '}\n{}\n");
        assertThat(read("[{},7,'x',\ntrue\n]")).isEqualTo("{}\n7\n'x'\ntrue\n");
    }

    @Test
    void recordsInheritWhatTheirWrapperSaysOfThem() throws IOException {
        assertThat(
                        read(
                                "{'logGroup':'g','subscriptionFilters':['f'],'logEvents':[{'id':1},{ }]}{'logEvents':[{'id':2}]}"))
                .isEqualTo("{'logGroup':'g','id':1}\n{'logGroup':'g'}\n{'id':2}\n");
        assertThat(read("{'resourceLogs':[{'resource':{'r':1},'scopeLogs':[{'scope':{},'logRecords':[{'n':1}]},"
                        + "{'logRecords':[{'n':2}]}]},{'scopeLogs':[{'logRecords':[{'n':3}],'schemaUrl':''}]}]}"))
                .isEqualTo("{'resource':{'r':1},'scope':{},'n':1}\n{'resource':{'r':1},'n':2}\n{'n':3}\n");
    }

    @Test
    void leavesLinesAsTheyAre() throws IOException {
        for (String lines : List.of(
                BOTH,
                A,
                "{'user':'u','events':[{'a':1}]}\n",
                "{'events':[{'a':1}],'user':'u'}\n",
                "{'events':[{'a':1}]}\n" + BOTH,
                "{'events':['a']}\n",
                "{'hits':{'a':1}}\n",
                "{'hits':3}\n",
                A + B + "\n" + BOTH,
                "{'cut':\n" + BOTH,
                "{'cut':[\n" + BOTH,
                "{'cut':'x\n" + BOTH,
                "{main} started\n",
                "[{'trace':1}] started\n",
                "[{1 2}]\n",
                "[] started\n",
                "[2025-03-10] started\n")) {
            assertThat(read(lines)).isEqualTo(lines);
        }
    }

    @Test
    void aFieldOfTheWrapperKeepsItWhole() throws IOException {
        String list = "{'kind':'List','items':[{'kind':'Event'}],'apiVersion':'v1'}\n";
        assertThat(read(list)).isEqualTo("{'kind':'Event'}\n");
    }

    @Test
    void everyCutFailsAndKeepsTheWholeRecords() throws IOException {
        String whole = "{'Records':[" + A + ",\n" + B + "]}";
        for (int length = whole.indexOf(A) + 1; length < whole.length(); length++) {
            byte[] cut = bytes(whole.substring(0, length).replace('\'', '"'));
            ContentInput content = open(new ByteArrayInputStream(cut));
            String kept = text(content.bytes());
            assertThat(BOTH).startsWith(kept);
            assertThat(kept.contains("\n")).isEqualTo(length >= whole.indexOf(",\n"));
            assertThat(content.damage()).isEqualTo("the JSON is cut short");
        }
    }

    @Test
    void namesThePlaceOfAFault() {
        assertThatThrownBy(() -> read("[{'a':1}\n {'a':2}]"))
                .hasMessage("cannot read standard input: the JSON is damaged (at line 2, byte 2, it needs ',' or ']',"
                        + " but has '{'); --salvage keeps its whole records");
        assertThatThrownBy(() -> read("[{'a':1,{'a':2}]")).hasMessageContaining("line 1, byte 9, '{' is out of place");
        assertThatThrownBy(() -> read("[\n{'a':'x},\n{}]")).hasMessageContaining("line 2, byte 10, the line ends");
        assertThatThrownBy(() -> read("[{'a':1}]\ndone\n")).hasMessageContaining("line 2, byte 1");
        assertThatThrownBy(() -> read("{'events':[{}]}\n".repeat(30) + A)).hasMessageContaining("has no \"events\"");
    }

    @Test
    void tellsADocumentThatOutlastsTheSample() throws IOException {
        String records = (A + ",").repeat(20_000) + B;
        assertThat(read("{'Records':[" + records + "]}")).isEqualTo((A + "\n").repeat(20_000) + B + "\n");
    }

    @Test
    void waitsForNoSecondLineOfJsonLines() throws IOException {
        InputStream stalls = new InputStream() {
            @Override
            public int read() {
                throw new AssertionError("would wait");
            }

            @Override
            public int read(byte[] into, int from, int length) {
                return read();
            }
        };
        InputStream pipe = new SequenceInputStream(new ByteArrayInputStream(bytes("{\"a\":1}\n")), stalls);
        assertThat(open(pipe).hasRecords()).isFalse();
    }
}
