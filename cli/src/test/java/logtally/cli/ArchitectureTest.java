package logtally.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("logtally");
    private static final List<String> FORMATS =
            List.of("access", "app", "csv", "envelope", "hive", "json", "logfmt", "regex", "syslog", "w3c");

    @Test
    void dependenciesPointTowardsCore() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("logtally.core..")
                .layer("pattern")
                .definedBy("logtally.pattern..")
                .layer("parse")
                .definedBy("logtally.parse..")
                .layer("mapper")
                .definedBy("logtally.mapper..")
                .layer("reducer")
                .definedBy("logtally.reducer..")
                .layer("formats")
                .definedBy("logtally.formats..")
                .layer("job")
                .definedBy("logtally.job..")
                .layer("nightly")
                .definedBy("logtally.nightly..")
                .layer("web")
                .definedBy("logtally.web..")
                .layer("cli")
                .definedBy("logtally.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("pattern")
                .mayOnlyAccessLayers("core")
                .whereLayer("parse")
                .mayOnlyAccessLayers("core", "pattern")
                .whereLayer("mapper")
                .mayOnlyAccessLayers("core", "pattern", "parse")
                .whereLayer("reducer")
                .mayOnlyAccessLayers("core")
                .whereLayer("formats")
                .mayOnlyAccessLayers("core", "parse")
                .whereLayer("job")
                .mayOnlyBeAccessedByLayers("nightly", "web", "cli")
                .whereLayer("nightly")
                .mayOnlyBeAccessedByLayers("web", "cli")
                .whereLayer("web")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void theInterfacesOfParsingKnowNoFormat() {
        noClasses()
                .that()
                .resideInAPackage("logtally.parse.spi")
                .should()
                .dependOnClassesThat(
                        resideInAPackage("logtally.parse..").and(not(resideInAPackage("logtally.parse.spi"))))
                .check(CLASSES);
    }

    @Test
    void onlyDetectionKnowsTheFormats() {
        for (String format : FORMATS) {
            String home = "logtally.parse." + format;
            noClasses()
                    .that()
                    .resideOutsideOfPackages(home, "logtally.parse.detect")
                    // A lookup's table is a CSV file, whose cells and numbers read as those of a log do.
                    .and()
                    .haveNameNotMatching(".*\\.(LookupTable|TableReader).*")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage(home)
                    .check(CLASSES);
        }
    }

    /** Each package is a slice of its own, a module's top package included. */
    @Test
    void packagesFormNoCircle() {
        slices().matching("logtally.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void onlyTheAdaptersImportHadoop() {
        noClasses()
                .that()
                .resideOutsideOfPackages("logtally.formats.hadoop..", "logtally.formats.orc..", "logtally.job.hadoop..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.hadoop..")
                .check(CLASSES);
    }
}
