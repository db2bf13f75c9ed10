package logtally.parse.app;

import java.util.ArrayList;
import java.util.List;

/** The table of known layouts. */
final class Layouts {
    static final String LOG4J = "log4j";
    static final String PYTHON = "python";
    static final String GLOG = "glog";
    static final String NGINX_ERROR = "nginx-error";
    static final String APACHE_ERROR = "apache-error";
    static final String POSTGRESQL = "postgresql";
    static final String MYSQL = "mysql";
    static final String REDIS = "redis";
    static final String RAILS = "rails";
    static final String APP = "app";

    private static final String SPRING_START = "%d %p %notEmpty{[%X] }%notEmpty{%pid }--- ";
    private static final String POSTGRESQL_END =
            "%p{LOG ERROR STATEMENT DETAIL HINT CONTEXT WARNING FATAL PANIC NOTICE INFO DEBUG QUERY LOCATION}:  %m";

    /** They open in a way of their own, by which they start a record in a file of any layout. */
    static final List<Layout> OPENERS = List.of(
            row(
                    GLOG,
                    "%p{I W E F}%d{MMdd HH:mm:ss.SSSSSS} %t %F:%L] %m",
                    "I0310 14:05:09.123456    4711 cart.go:17] the cart is open"),
            row(GLOG, "%p{I W E F}%d %t %F:%L] %m", "W20250310 14:05:09.123456 4711 cart.cc:17] the cart is open"),
            row(REDIS, "%pid:%p{M S C X} %d %p{. - * #} %m", "4711:M 10 Mar 2025 14:05:09.123 * the cart is open"),
            row(REDIS, "%pid:signal-handler (%d{UNIX}) %m", "4711:signal-handler (1741615509) the cart is open"),
            row(MYSQL, "%d{yyMMdd H:mm:ss} [%p{Note Warning ERROR}] %m", "250310 14:05:09 [Note] the cart is open"),
            row(MYSQL, "%d{yyMMdd H:mm:ss} mysqld_safe %m", "250310 14:05:09 mysqld_safe the cart is open"),
            row(MYSQL, "%d{yyMMdd H:mm:ss} InnoDB: %m", "250310 14:05:09  InnoDB: the cart is open"),
            row(LOG4J, "%d{yyMMdd HHmmss} %t %p %c: %m", "250310 140509 17 INFO shop.Cart: the cart is open"),
            row(
                    RAILS,
                    "%p{D I W E F A}, [%d #%pid] %5p{DEBUG INFO WARN ERROR FATAL ANY} -- %X{logger}: %m",
                    "I, [2025-03-10T14:05:09.123456 #4711]  INFO -- : the cart is open"),
            row(PYTHON, "%p{DEBUG INFO WARNING ERROR CRITICAL}:%c:%m", "INFO:shop.cart:the cart is open"));

    /** The most specific first. */
    private static final List<Layout> OTHERS = List.of(
            row(
                    NGINX_ERROR,
                    "%d [%p] %pid#%t: %notEmpty{*%X{connection} }%m",
                    "2025/03/10 14:05:09 [error] 4711#4711: *5 the cart is open"),
            row(
                    APACHE_ERROR,
                    "[%d] [%notEmpty{%c}:%p] [pid %pid%notEmpty{:tid %t}] %notEmpty{%notEmpty{(%r)%X{cause}: }[client %X{client}%notEmpty{:%r}] }%m",
                    "[Mon Mar 10 14:05:09.123456 2025] [core:error] [pid 4711:tid 17] [client 192.0.2.1:50000] the cart is open"),
            row(
                    APACHE_ERROR,
                    "[%d{EEE MMM dd HH:mm:ss yyyy}] [%p] %notEmpty{[client %X{client}] }%m",
                    "[Mon Mar 10 14:05:09 2025] [error] [client 192.0.2.1] the cart is open"),
            row(
                    POSTGRESQL,
                    "%d [%pid%notEmpty{-%r}] %notEmpty{%X{user}@%X{database} }" + POSTGRESQL_END,
                    "2025-03-10 14:05:09.123 UTC [4711] ann@shop LOG:  the cart is open"),
            row(
                    POSTGRESQL,
                    "%d:%X:%X{user}@%X{database}:[%pid]:" + POSTGRESQL_END,
                    "2025-03-10 14:05:09 UTC:192.0.2.1(50000):ann@shop:[4711]:LOG:  the cart is open"),
            row(
                    POSTGRESQL,
                    "%d %X" + POSTGRESQL_END,
                    "2025-03-10 14:05:09 CET [4711]: [3-1] user=ann,db=shop LOG:  the cart is open"),
            row(
                    MYSQL,
                    "%d %t [%p{Note Warning ERROR System}] [MY-%X{code}] [%c] %m",
                    "2025-03-10T14:05:09.123456Z 0 [Warning] [MY-010000] [Server] the cart is open"),
            row(MYSQL, "%d %t [%p{Note Warning ERROR System}] %m", "2025-03-10 14:05:09 0 [Note] the cart is open"),
            row(MYSQL, "# Time: %d", "# Time: 2025-03-10T14:05:09.123456Z"),
            row(REDIS, "[%pid] %d %p{. - * #} %m", "[4711] 10 Mar 14:05:09.123 * the cart is open"),
            row(
                    RAILS,
                    "Started %X{method} \"%X{uri}\" for %X{client} at %d",
                    "Started GET \"/cart\" for 192.0.2.1 at 2025-03-10 14:05:09 +0100"),
            // Spring Boot pads the thread, which tells it from the names and ids around it.
            row(
                    LOG4J,
                    SPRING_START
                            + "%notEmpty{[%X{application}] }%notEmpty{[%X] }[%15.15t] %notEmpty{[%X{correlation}] }%X{logger} : %m",
                    "2025-03-10T14:05:09.123Z  INFO 4711 --- [shop] [           main] shop.Cart     : the cart is open"),
            row(
                    LOG4J,
                    SPRING_START + "%notEmpty{[%X{application}] }[%t] %X{logger} : %m",
                    "2025-03-10 14:05:09.123  INFO 4711 --- [main] shop.Cart : the cart is open"),
            // ZooKeeper, Kafka, Elasticsearch and Cassandra.
            row(
                    LOG4J,
                    "%d %notEmpty{[myid:%X{myid}] }- %p [%t:%C@%L] - %m",
                    "2025-03-10 14:05:09,123 [myid:1] - INFO  [Peer[myid=1]/0:0:2181:Cart@17] - the cart is open"),
            dotted(LOG4J, "[%d] %p %m (%c)", "[2025-03-10 14:05:09,123] INFO the cart is open (shop.Cart)"),
            row(
                    LOG4J,
                    "[%d][%-5p][%-25c]%notEmpty{[%X]} %notEmpty{[%X{node}] }%m",
                    "[2025-03-10T14:05:09,123][INFO ][s.Cart   ] [node-1] the cart is open"),
            row(
                    LOG4J,
                    "%p [%t] %d %F%notEmpty{:%L} - %m",
                    "INFO  [main] 2025-03-10 14:05:09,123 Cart.java:17 - the cart is open"),
            row(
                    LOG4J,
                    "%5p [%t] %d %F (line %L) %m",
                    " INFO [main] 2025-03-10 14:05:09,123 Cart.java (line 17) the cart is open"),
            // Tomcat, java.util.logging and WildFly.
            row(
                    LOG4J,
                    "%d{dd-MMM-yyyy HH:mm:ss.SSS} %p [%t] %c %m",
                    "10-Mar-2025 14:05:09.123 INFO [main] shop.Cart.open the cart is open"),
            row(LOG4J, "%d %c%notEmpty{ %M}%n%p: %m", "Mar 10, 2025 2:05:09 PM shop.Cart open\nINFO: the cart is open"),
            row(LOG4J, "%d %p [%c] (%t) %m", "2025-03-10 14:05:09,123 INFO  [shop.Cart] (main) the cart is open"),
            // Spark, and Hadoop's console, tasks and tests.
            row(LOG4J, "%d{yy/MM/dd HH:mm:ss} %p %c: %m", "25/03/10 14:05:09 INFO Cart: the cart is open"),
            row(LOG4J, "%d %p [%t] %c: %m", "2025-03-10 14:05:09,123 INFO [main] shop.Cart: the cart is open"),
            row(
                    LOG4J,
                    "%d %notEmpty{[%t] }%p %c (%F:%M(%L)) - %m",
                    "2025-03-10 14:05:09,123 INFO  shop.Cart (Cart.java:open(17)) - the cart is open"),
            // The defaults of logback, log4j 2, log4j 1 and SLF4J, and their usual variations.
            row(
                    LOG4J,
                    "%d [%t] %p %c%notEmpty{:%L} -%notEmpty{%X{pairs}-} %m",
                    "14:05:09.123 [main] INFO  shop.Cart -- the cart is open"),
            row(LOG4J, "%r [%t] %p %c - %m", "17 [main] INFO shop.Cart  - the cart is open"),
            row(LOG4J, "[%t] %p %c - %m", "[main] INFO shop.Cart - the cart is open"),
            row(
                    LOG4J,
                    "%d %p [%t] %c%notEmpty{:%L} - %m",
                    "2025-03-10 14:05:09,123 INFO  [main] shop.Cart - the cart is open"),
            row(LOG4J, "%d [%t] %p %c: %m", "2025-03-10 14:05:09,123 [main] INFO shop.Cart: the cart is open"),
            dotted(
                    LOG4J,
                    "%d %p [%t] [%c] %notEmpty{- }%m",
                    "2025-03-10 14:05:09,123 INFO [main] [shop.Cart] the cart is open"),
            row(LOG4J, "%d [%-5p] [%t] %c - %m", "2025-03-10 14:05:09,123 [INFO ] [main] shop.Cart - the cart is open"),
            row(LOG4J, "[%-5p] %d [%t] %c - %m", "[INFO ] 2025-03-10 14:05:09.123 [main] Cart - the cart is open"),
            dotted(
                    LOG4J,
                    "%d %p %c [%t] %notEmpty{- }%m",
                    "2025-03-10 14:05:09,123 INFO shop.Cart [main] the cart is open"),
            row(LOG4J, "%d %p [%t] %c : %m", "2025-03-10 14:05:09,123 INFO [main] shop.Cart  : the cart is open"),
            dotted(LOG4J, "%d %p [%t] %c %m", "2025-03-10 14:05:09,123 INFO [main] shop.Cart the cart is open"),
            dotted(LOG4J, "%d [%t] %p %c %m", "2025-03-10 14:05:09,123 [main] INFO shop.Cart the cart is open"),
            // Python's documentation, Airflow, Celery, Gunicorn, Home Assistant, Loguru and OpenStack.
            row(PYTHON, "%d - %c - %p - %m", "2025-03-10 14:05:09,123 - shop.cart - INFO - the cart is open"),
            row(PYTHON, "[%d] {%F:%L} %p - %m", "[2025-03-10 14:05:09,123] {cart.py:17} INFO - the cart is open"),
            row(PYTHON, "[%d: %p/%X{process}] %m", "[2025-03-10 14:05:09,123: INFO/MainProcess] the cart is open"),
            row(PYTHON, "[%d] %p in %c: %m", "[2025-03-10 14:05:09,123] INFO in cart: the cart is open"),
            row(PYTHON, "[%d] [%pid] [%p] %m", "[2025-03-10 14:05:09 +0000] [4711] [INFO] the cart is open"),
            row(PYTHON, "%d %p (%t) [%c] %m", "2025-03-10 14:05:09.123 INFO (MainThread) [shop.cart] the cart is open"),
            row(
                    PYTHON,
                    "%d | %p | %c:%M:%L - %m",
                    "2025-03-10 14:05:09.123 | INFO     | shop.cart:open:17 - the cart is open"),
            dotted(
                    PYTHON,
                    "%X.log%X %d %pid %p %c %m",
                    "shop.log.1 2025-03-10 14:05:09.123 4711 INFO shop.cart the cart is open"),
            dotted(PYTHON, "%d %pid %p %c %m", "2025-03-10 14:05:09.123 4711 INFO shop.cart the cart is open"),
            // Monolog, MongoDB, Android, Rust's env_logger, RabbitMQ, CUPS, Icinga and Nagios.
            row(APP, "[%d] %c.%p: %m", "[2025-03-10T14:05:09.123456+00:00] cart.INFO: the cart is open"),
            row(
                    APP,
                    "%d %p{I W E F D} %X{logger} [%t] %m",
                    "2025-03-10T14:05:09.123+0100 I NETWORK  [conn1] the cart is open"),
            row(
                    APP,
                    "%d{MM-dd HH:mm:ss.SSS} %pid %t %p{V D I W E F A} %X{logger}: %m",
                    "03-10 14:05:09.123  4711  4712 I Cart    : the cart is open"),
            row(
                    APP,
                    "%d{MM-dd HH:mm:ss.SSS} %p{V D I W E F A}/%X{logger}(%5pid): %m",
                    "03-10 14:05:09.123 I/Cart    ( 4711): the cart is open"),
            row(APP, "[%d %p %c] %m", "[2025-03-10T14:05:09Z INFO  shop::cart] the cart is open"),
            row(
                    APP,
                    "=%p REPORT==== %d{d-MMM-yyyy::HH:mm:ss} ===%n%m",
                    "=INFO REPORT==== 10-Mar-2025::14:05:09 ===\nthe cart is open"),
            row(APP, "%p{A C D d E I N W X} [%d] %m", "E [10/Mar/2025:14:05:09 +0100] the cart is open"),
            row(APP, "[%d] %p/%c: %m", "[2025-03-10 14:05:09 +0100] warning/Cart: the cart is open"),
            row(APP, "[%d{UNIX}] %m", "[1741615509] the cart is open"),
            // Programs in any language write these.
            row(APP, "%d %p %c%notEmpty{:%L} - %m", "2025-03-10 14:05:09,123 INFO  shop.Cart - the cart is open"),
            row(APP, "%d %p %c: %m", "2025-03-10 14:05:09,123 INFO shop.Cart: the cart is open"),
            row(APP, "%d - %p - %c - %m", "2025-03-10 14:05:09,123 - INFO - shop.cart - the cart is open"),
            row(APP, "%d [%-5p] %c: %m", "2025-03-10 14:05:09,123 [INFO] shop.cart: the cart is open"),
            row(APP, "%d [%-5p] %c - %m", "2025-03-10 14:05:09,123 [INFO] shop.cart - the cart is open"),
            row(APP, "%d [%c] %p: %m", "2025-03-10 14:05:09,123 [shop.cart] INFO: the cart is open"),
            row(APP, "%d:%p:%c:%m", "2025-03-10 14:05:09,123:INFO:shop.cart:the cart is open"),
            row(APP, "%d %p:%c:%m", "2025-03-10 14:05:09,123 INFO:shop.cart:the cart is open"),
            dotted(APP, "%d | %p | %c | %m", "2025-03-10 14:05:09,123 | INFO | shop.cart | the cart is open"),
            dotted(
                    APP,
                    "%d %p [%c%notEmpty{:%L}] %notEmpty{- }%m",
                    "2025-03-10 14:05:09,123 INFO [shop.Cart] the cart is open"),
            dotted(APP, "%d %c %p %m", "2025-03-10 14:05:09,123 shop.cart    INFO     the cart is open"),
            dotted(APP, "%d %p %c %m", "2025-03-10 14:05:09,123 INFO shop.cart the cart is open"));

    private Layouts() {}

    static List<Layout> all() {
        List<Layout> all = new ArrayList<>(OPENERS);
        all.addAll(OTHERS);
        return all;
    }

    private static Layout row(String format, String pattern, String sample) {
        return new Layout(format, pattern, sample, /* needsDots= */ false);
    }

    private static Layout dotted(String format, String pattern, String sample) {
        return new Layout(format, pattern, sample, /* needsDots= */ true);
    }
}
