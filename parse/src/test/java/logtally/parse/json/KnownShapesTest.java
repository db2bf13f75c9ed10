package logtally.parse.json;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import logtally.parse.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KnownShapesTest {
    private static final String TIME = "2025-03-10T14:05:09";
    private static final String REQUEST =
            "client=192.0.2.1 host=example.com method=GET url=/a?x=1 path=/a query=x=1 protocol=HTTP/1.1 status=200";

    /** A line of each shape, with ' for ", and then all the common names but `time` that have a value in it. */
    private static final String LINES = """
            {'ts':1741615509.5,'msg':'handled','request':{'remote_ip':'10.0.0.1','client_ip':'192.0.2.1','proto':'HTTP/1.1','method':'GET','host':'example.com:443','uri':'/a?x=1','headers':{'User-Agent':['Fern'],'Referer':['r']}},'user_id':'','duration':0.25,'size':9,'status':200}
            REQUEST bytes=9 referer=r agent=Fern duration=0.25 message=handled

            {'ClientAddr':'192.0.2.1:4711','ClientUsername':'-','DownstreamContentSize':9,'DownstreamStatus':200,'OriginStatus':502,'Duration':250000000,'RequestHost':'example.com','RequestMethod':'GET','RequestPath':'/a?x=1','RequestProtocol':'HTTP/1.1','StartUTC':'TIMEZ','request_User-Agent':'Fern'}
            REQUEST bytes=9 agent=Fern duration=0.25

            {'ClientIP':'192.0.2.1','ClientRequestHost':'example.com','ClientRequestMethod':'GET','ClientRequestURI':'/a?x=1','ClientRequestProtocol':'HTTP/1.1','EdgeResponseStatus':200,'EdgeResponseBytes':9,'EdgeStartTimestamp':1741615509000000000,'EdgeEndTimestamp':1741615509250000000,'EdgeTimeToFirstByteMs':7}
            REQUEST bytes=9 duration=0.25

            {'ClientRequestPath':'/a','EdgeStartTimestamp':'TIMEZ','EdgeEndTimestamp':'TIMEZ','EdgeTimeToFirstByteMs':7}
            url=/a path=/a duration=0

            {'date':'2025-03-10','time':'14:05:09','c-ip':'192.0.2.1','cs(Host)':'d1.example.net','x-host-header':'example.com','cs-method':'GET','cs-uri-stem':'/a','cs-uri-query':'x=1','cs-protocol-version':'HTTP/1.1','sc-status':'200','sc-bytes':'9','cs(Referer)':'-','cs(User-Agent)':'Fern%20(a)','time-taken':'0.25'}
            REQUEST bytes=9 agent=Fern (a) duration=0.25

            {'timestamp(ms)':'1741615509000','cs-uri-stem':'/a','cs-uri-query':'-'}
            url=/a path=/a

            {'timestamp':'TIMEZ','severity':'INFO','logName':'requests','httpRequest':{'remoteIp':'192.0.2.1','requestMethod':'GET','requestUrl':'https://example.com/a','status':200,'responseSize':'9','latency':'0.250s'},'jsonPayload':{'message':'hi'}}
            client=192.0.2.1 host=example.com method=GET url=https://example.com/a path=/a status=200 bytes=9 duration=0.25 level=INFO logger=requests message=hi

            {'@timestamp':'TIMEZ','agent':{'type':'beat'},'host':{'name':'web1'},'client':{'ip':'192.0.2.1'},'url':{'domain':'example.com','path':'/a','query':'x=1'},'user_agent':{'original':'Fern'},'http':{'response':{'status_code':200}},'event':{'duration':250000000}}
            client=192.0.2.1 host=example.com url=/a?x=1 path=/a query=x=1 status=200 agent=Fern duration=0.25

            {'@timestamp':'TIMEZ','log.level':'ERROR','log.logger':'shop','process.thread.name':'main','error.type':'a.PayError','error.stack_trace':'a.PayError: x\\n\\tat a.B.c(B.java)\\nCaused by: a.CardError'}
            level=ERROR logger=shop thread=main exception=a.PayError root_cause=a.CardError

            {'_index':'logs','_source':{'@timestamp':'TIMEZ','source':{'ip':'192.0.2.1'},'message':'hi'}}
            client=192.0.2.1 message=hi

            {'scope':{'name':'shop'},'timeUnixNano':'0','observedTimeUnixNano':'1741615509000000001','severityText':'WARN','body':{'stringValue':'hi'},'attributes':[{'key':'url.path','value':{'stringValue':'/a'}} , {'value':{'intValue':'200'},'key':'http.response.status_code'}]}
            url=/a path=/a status=200 level=WARN logger=shop message=hi

            {'body':'hi','severity_text':'INFO','attributes':{'client.address':'192.0.2.1','exception.type':'KeyError'},'timestamp':'TIMEZ'}
            client=192.0.2.1 level=INFO message=hi exception=KeyError

            {'Timestamp':'1741615509000000000','SeverityText':'INFO','Body':'hi','Attributes':{'http.status_code':200},'attributes':[ ]}
            status=200 level=INFO message=hi

            {'__REALTIME_TIMESTAMP':'1741615509123456','_HOSTNAME':'web1','_COMM':'sshd','_PID':'7','PRIORITY':'6','MESSAGE':[27,91,109, 104,105]}
            host=web1 level=6 message=hi program=sshd pid=7

            {'eventTime':'TIMEZ','eventSource':'s3','sourceIPAddress':'192.0.2.1','userAgent':'Fern','userIdentity':{'userName':'ann'}}
            client=192.0.2.1 user=ann agent=Fern

            {'auditID':'a','requestURI':'/a','user':{'username':'ann'},'sourceIPs':['192.0.2.1'],'responseStatus':{'code':200},'requestReceivedTimestamp':'TIMEZ'}
            client=192.0.2.1 user=ann url=/a path=/a status=200

            {'CreationTime':'TIME','ClientIP':'192.0.2.1:4711','UserId':'ann'}
            client=192.0.2.1 user=ann

            {'id':{'time':'TIMEZ','applicationName':'login'},'actor':{'email':'ann'},'ipAddress':'192.0.2.1'}
            client=192.0.2.1 user=ann

            {'published':'TIMEZ','displayMessage':'hi','actor':{'alternateId':'ann'},'client':{'ipAddress':'192.0.2.1'}}
            client=192.0.2.1 user=ann message=hi

            {'hostIdentifier':'web1','unixTime':'1741615509'}
            host=web1

            {'start_time':'TIMEZ','response_flags':'-','response_code':200,'bytes_sent':9,'authority':'example.com:80','downstream_remote_address':'192.0.2.1:4711'}
            client=192.0.2.1 host=example.com status=200 bytes=9

            {'timeStamp':'TIME+00:00','properties':{'clientIP':'192.0.2.1','host':'example.com','httpMethod':'GET','requestUri':'/a','requestQuery':'x=1','httpVersion':'HTTP/1.1','httpStatus':200}}
            REQUEST

            {'timestamp':'TIME.000001+0000','event_type':'http','src_ip':'192.0.2.1','http':{'url':'\\/a','status':200}}
            client=192.0.2.1 url=/a path=/a status=200

            {'ts':1741615509.1,'id.orig_h':'192.0.2.1','uri':'/a','status_code':200,'response_body_len':9}
            client=192.0.2.1 url=/a path=/a status=200 bytes=9

            {'time':0.1,'time_local':'10/Mar/2025:14:05:09 +0100','remote_addr':'192.0.2.1','http_host':'example.com','request':'GET /a?x=1 HTTP/1.1','status':'200','body_bytes_sent':'9','http_referer':'','request_time':'0.25'}
            REQUEST bytes=9 duration=0.25

            {'msec':'1741615509.5','remote_addr':'','uri':'/a?x=1','args':'x=1'}
            url=/a?x=1 path=/a query=x=1

            {'t':{'$date':'TIME.000+00:00'},'s':'I','c':'NETWORK','ctx':'listener','msg':'hi'}
            level=I logger=NETWORK thread=listener message=hi

            {'@t':'TIME.1234567Z','@mt':'Hi {Name}','SourceContext':'Shop','@x':'System.Exception: x\\r\\n   at A.B()'}
            level=Information logger=Shop message=Hi {Name} exception=System.Exception

            {'level':50,'time':1741615509000,'pid':7,'hostname':'web1','name':'shop','req':{'url':'/a'},'responseTime':250,'err':{'type':'TypeError'},'msg':'hi'}
            host=web1 url=/a path=/a duration=0.25 level=50 logger=shop message=hi exception=TypeError pid=7

            {'asctime':'2025-03-10 14:05:09,120','levelname':'ERROR','name':'shop','exc_info':'Traceback (most recent call last):\\n  File a.py\\nKeyError: 1'}
            level=ERROR logger=shop exception=KeyError root_cause=KeyError

            {'instant':{'epochSecond':1741615509},'loggerName':'shop','thrown':{'name':'a.PayError'}}
            logger=shop exception=a.PayError

            {'@timestamp':'TIMEZ','logger_name':'shop','thread_name':'main','stack_trace':'a.PayException'}
            logger=shop thread=main exception=a.PayException root_cause=a.PayException
            """;

    private static final List<String> NAMES = List.of(
            "client user time host method url path query protocol status bytes referer agent duration level logger thread message exception root_cause program pid"
                    .split(" "));

    private final Tables json = new Tables("json");

    static Stream<String> linesOfEachShape() {
        return Stream.of(LINES.replace('\'', '"')
                .replaceAll("(?<=\")TIME", TIME)
                .replace("REQUEST", REQUEST)
                .split("\n\n", -1));
    }

    private String read(String log, String name) {
        return String.join(" ", json.read(log + "\n", name));
    }

    @ParameterizedTest
    @MethodSource
    void linesOfEachShape(String lineAndValues) {
        String line = lineAndValues.lines().findFirst().orElseThrow();
        List<String> given = NAMES.stream()
                .filter(name -> !name.equals("time") && !read(line, name).equals("-"))
                .toList();
        assertThat(given.stream().map(name -> name + "=" + read(line, name)).collect(joining(" ")))
                .isEqualTo(lineAndValues.substring(line.length()).strip());
        assertThat(read(line, "@time")).isEqualTo(TIME);
        assertThat(requireNonNull(json.dialect(line + "\n")).names)
                .containsAll(given)
                .contains("time");
    }

    @Test
    void aLineIsReadAlikeWhateverStandsAroundIt() {
        List<String> lines = linesOfEachShape()
                .map(each -> each.substring(0, each.indexOf('\n')))
                .toList();
        String[] names = NAMES.toArray(new String[0]);
        List<String> alone =
                lines.stream().map(line -> json.read(line + "\n", names).get(0)).toList();
        int[] order = new Random(1)
                .ints(2000, 0, lines.size())
                .map(pick -> pick % 3 == 0 ? pick : pick % 4)
                .toArray();
        String log =
                IntStream.of(order).mapToObj(pick -> lines.get(pick) + "\n").collect(joining());
        assertThat(json.read(log, names))
                .isEqualTo(IntStream.of(order).mapToObj(alone::get).toList());
    }

    @Test
    void aCommonNameWinsOverTheLinesOwnField() {
        String log = """
                {"RayID":"a","ClientIP":"192.0.2.1","client":"mine:1"}
                {"RayID":"a","ClientIP":"192.0.2.1","client":null}
                {"client":{"name":"ann"}}""";
        assertThat(read(log, "client")).isEqualTo("192.0.2.1 192.0.2.1 {\"name\":\"ann\"}");
        assertThat(read(log, "raw.client")).isEqualTo("mine:1 - {\"name\":\"ann\"}");
        assertThat(read("{\"eventTime\":\"2020-01-01\",\"date\":\"2025-03-10\"}", "@time"))
                .isEqualTo("2025-03-10T00:00");
    }

    @Test
    void anOrdinaryWordMeansNothingWithoutItsShape() {
        String line = "{\"size\":1,\"Duration\":2,\"request\":\"GET /a\",\"name\":\"n\",\"s\":\"I\",\"uri\":\"x\"}\n";
        assertThat(requireNonNull(json.dialect(line)).names).doesNotContainAnyElementsOf(NAMES);
    }

    @Test
    void aHitOfElasticsearchHasTheFieldsOfItsSource() {
        String hit = "{\"_index\":\"logs\",\"_source\":{\"ts\":1741615509,\"cart\":{\"n\":3}}}";
        assertThat(read(hit, "cart.n") + " " + read(hit, "@time")).isEqualTo("3 " + TIME);
        assertThat(requireNonNull(json.dialect(hit + "\n")).names).contains("cart.n", "_source.cart.n");
    }

    @Test
    void cloudFrontsClockIsInUtc() {
        json.parsing.zone = ZoneId.of("Asia/Tokyo");
        assertThat(read("{\"date\":\"2025-03-10\",\"time\":\"20:00:00\",\"c-ip\":\"-\"}", "@time"))
                .isEqualTo("2025-03-11T05:00");
        assertThat(read("{\"date\":\"2025-03-10\",\"time\":\"20:00:00\"}", "@time"))
                .isEqualTo("2025-03-10T20:00");
    }

    @ParameterizedTest
    @CsvSource({
        "1741615509999999, true",
        "1741615509999999999, true",
        "1741615509999999.5, true",
        "1.741615509999e+09, true",
        "1.741615509E9, true",
        "1.74161550E9, false",
        "1.741615509e+10, false",
        "174161550999999, false",
        "20250310140509123, false",
        "133861635090000000, false",
        "17416155099999999999, false"
    })
    void epochsOfEachUnit(String epoch, boolean isTime) {
        assertThat(read("{\"ts\":" + epoch + "}", "@time")).startsWith(isTime ? TIME : "!the time");
    }
}
