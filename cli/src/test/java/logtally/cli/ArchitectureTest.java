package logtally.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("logtally");

    @Test
    void dependenciesPointTowardsCore() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("core")
                .definedBy("logtally.core..")
                .layer("mapper")
                .definedBy("logtally.mapper..")
                .layer("reducer")
                .definedBy("logtally.reducer..")
                .layer("formats")
                .definedBy("logtally.formats..")
                .layer("job")
                .definedBy("logtally.job..")
                .layer("report")
                .definedBy("logtally.report..")
                .layer("cli")
                .definedBy("logtally.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("mapper")
                .mayOnlyAccessLayers("core")
                .whereLayer("reducer")
                .mayOnlyAccessLayers("core")
                .whereLayer("formats")
                .mayOnlyAccessLayers("core")
                .whereLayer("job")
                .mayOnlyBeAccessedByLayers("report", "cli")
                .whereLayer("report")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void onlyTheTwoAdaptersImportHadoop() {
        noClasses()
                .that()
                .resideOutsideOfPackages("logtally.formats.hadoop..", "logtally.job.hadoop..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.hadoop..")
                .check(CLASSES);
    }
}
