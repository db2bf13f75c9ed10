package logtally.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The four ways to get logtally: the Debian package, the tarball, a clone, and the jar alone. */
class InstallationIT {
    private static final String BOTH_ENGINES = """
            for engine in threads hadoop; do "$launcher" --engine $engine -f 7 -n 1 --per day -o $engine "$EXAMPLE"; done
            diff -r threads hadoop; cat hadoop/2025-03-10.csv
            """;
    private static final String ANSWER = "rank,field7,count\n1,/,143\n";

    @TempDir
    Path directory;

    @Test
    void theDebianPackageRunsFromWhereItUnpacksAndEnablesNothing() throws Exception {
        Shell.assumeInstalled("dpkg-deb");
        Shell shell = Shell.run(directory, """
                dpkg-deb --raw-extract "$CHECKOUT"/cli/target/logtally_*_all.deb .
                ls usr/share/{man/man1/logtally.1,bash-completion/completions/logtally,zsh/vendor-completions/_logtally} \\
                  usr/share/doc/logtally/{LICENSE,THIRD-PARTY.md,docs/performance.md} >/dev/null
                grep ^Recommends DEBIAN/control; cat DEBIAN/conffiles; find . -path '*systemd*' ! -type d | sort

                mkdir -p var/log/nginx; cp "$EXAMPLE" var/log/nginx/access.log
                sed -i "s|\\"/var|\\"$PWD/var|" etc/logtally/nightly.toml
                HOME=/dev/null XDG_CACHE_HOME= usr/bin/logtally report etc/logtally/nightly.toml
                ls var/lib/logtally/reports/index.html
                """);

        assertThat(shell.result()).isEqualTo("""
                Recommends: libisal2
                /etc/logtally/nightly.toml
                ./usr/lib/systemd/system/logtally.service
                ./usr/lib/systemd/system/logtally.timer
                var/lib/logtally/reports/index.html
                """);
    }

    @Test
    void theTarballRunsReadOnlyInAPathWithSpaces() throws Exception {
        Shell shell = Shell.run(directory, """
                mkdir 'my tools'; tar -xzf "$CHECKOUT"/cli/target/logtally-*.tar.gz -C 'my tools' --strip-components 1
                (cd 'my tools'; ls LICENSE THIRD-PARTY.md share/man/man1/logtally.1 share/{bash,zsh}*/*/* share/scheduling/*.timer >/dev/null)
                chmod -R a-w 'my tools'; trap "chmod -R u+w 'my tools'" EXIT
                find 'my tools' > before; launcher='my tools/bin/logtally'; export HOME=/dev/null XDG_CACHE_HOME=
                """ + BOTH_ENGINES + "find 'my tools' | diff before -");

        assertThat(shell).isEqualTo(new Shell(0, ANSWER, ""));
    }

    @Test
    void aFreshCloneBuildsItselfThroughASymlinkAndAgainAfterAChange() throws Exception {
        Shell shell = Shell.run(directory, """
                git clone -q "file://$CHECKOUT" 'a clone'; ln -s 'a clone/scripts/logtally' link; launcher=./link
                export LOGTALLY_CACHE=/dev/null # Recording three class archives would take longer than the builds.
                """ + BOTH_ENGINES + """
                sed -i 's/a pile of logs/a pile of logs/' 'a clone/cli/src/main/java/logtally/cli/Help.java'
                ./link --help | sed -n 1p; find 'a clone/cli/target' -name '*.deb' -o -name '*.tar.gz'
                """);

        assertThat(shell.result()).isEqualTo(ANSWER + "logtally: the exact top N of anything in a pile of logs\n");
        assertThat(shell.err().lines()).hasSize(2).allMatch(line -> line.startsWith("logtally: building"));
    }

    @Test
    void theJarAloneRunsThreadsEvenUnderTheCLocale() throws Exception {
        Shell shell = Shell.run(directory, """
                cp "$CHECKOUT/cli/target/logtally.jar" .; java -jar logtally.jar --version
                printf 'café\\ntea\\n' | gzip | LC_ALL=C java -jar logtally.jar -g é
                java -jar logtally.jar --engine hadoop "$EXAMPLE"
                """);

        assertThat(shell.out()).matches("logtally \\d\\S*\n1 café\n");
        assertThat(shell.err()).contains("Hadoop is not on the class path").hasLineCount(1);
    }

    @Test
    void theNewestJavaIsTakenUnlessOneIsNamed() throws Exception {
        assertThat(Shell.run(directory, """
    for java in 999 11; do
      mkdir -p $java/bin
      echo "JAVA_VERSION=\\"$java.0.1\\"" > $java/release
      printf '#!/bin/sh\\necho %s\\n' $java > $java/bin/java
      chmod +x $java/bin/java
    done
    unset JAVA_HOME
    export LOGTALLY_CACHE=$PWD/cache
    PATH=$PWD/999/bin:$PATH logtally --version
    JAVA_HOME=$PWD/11 logtally --version
    rm 11/release
    PATH=$PWD/11/bin:$PATH logtally --version
    """).result()).isEqualTo("999\n11\n11\n");
    }

    @Test
    void bothKernelsGiveTheSameBytesWithNoWarning() throws Exception {
        Shell shell = Shell.run(directory, """
    unset JAVA_HOME
    for kernel in words vectors; do
      export LOGTALLY_JAVA_OPTS=-Dlogtally.kernel=$kernel
      logtally -f 7,1 -n 0 -g 'bot|POST' "$EXAMPLE" > $kernel
      logtally -f path,agent -n 0 --per day "$EXAMPLE" >> $kernel
    done
    cmp words vectors
    logtally --explain "$EXAMPLE" | grep ^kernel
    """);
        assertThat(shell.err()).isEmpty();
        assumeTrue(
                shell.result().contains("vectors"), "no Java of 25 or later is installed, or the processor lacks AVX2");
    }

    /** The launcher takes the newest Java, on which ISA-L can be used if it is installed. */
    @Test
    void aLargeArchiveIsUnpackedNativelyToTheSameBytes() throws Exception {
        Shell shell = Shell.run(directory, """
    unset JAVA_HOME
    head -c 9000000 /dev/urandom | base64 > a.log
    gzip -1 -k a.log
    head -c 9000000 a.log.gz > cut.gz
    logtally -n 0 a.log > plain
    for inflater in '' -Dlogtally.inflater=libdeflate -Dlogtally.inflater=jdk; do
      export LOGTALLY_JAVA_OPTS=$inflater
      logtally -n 0 a.log.gz | cmp - plain
      logtally cut.gz 2>&1 | grep -c 'the gzip archive is cut short' || true
    done
    LOGTALLY_JAVA_OPTS= logtally --explain a.log.gz | grep -cE '^inflater for gzip: (ISA-L|libdeflate)'
    """);
        assertThat(shell.err()).isEmpty();
        assertThat(shell.result()).isEqualTo("1\n1\n1\n1\n");
    }

    /** Java 8 refuses Main as any Java refuses a class of a version yet to come. */
    @Test
    void aJavaThatIsTooOldGetsOneLine() throws Exception {
        Shell shell = Shell.run(directory, """
    jar xf "$CHECKOUT/cli/target/logtally.jar" logtally/cli/{Start,Main}.class META-INF/MANIFEST.MF
    grep -o 'logtally.cli.Start' META-INF/MANIFEST.MF; od -An -j7 -N1 -tu1 logtally/cli/Start.class | tr -d ' '
    printf '\\377' | dd of=logtally/cli/Main.class bs=1 seek=7 conv=notrunc status=none
    java -cp . logtally.cli.Start --version
    """);

        assertThat(shell.out()).isEqualTo("logtally.cli.Start\n52\n");
        assertThat(shell.err())
                .startsWith("logtally: Java 11 or later is needed")
                .hasLineCount(1);
        assertThat(shell.status()).isEqualTo(1);
    }
}
