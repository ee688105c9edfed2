package dev.rubidium.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.rubidium.application.store.JobStoreFactory;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.trigger.TriggerState;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String DOMAIN = "dev.rubidium.domain..";
    private static final String[] APPLICATION = {
        "dev.rubidium", "dev.rubidium.query..", "dev.rubidium.monitoring..", "dev.rubidium.application.."
    };
    private static final String[] BOOTSTRAP = {
        "dev.rubidium.bootstrap..", "dev.rubidium.guice..", "dev.rubidium.testkit..", "dev.rubidium.metrics.."
    };

    /** The one static cache: it remembers what the JDK's zone rules say, so no caller can tell that it is there. */
    private static final String ZONE_RULES_CACHE = "dev.rubidium.domain.cron.OffsetWindow";

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.rubidium");

    @Test
    void modulesDependOnlyInwards() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("domain")
                .definedBy(DOMAIN)
                .layer("application")
                .definedBy(APPLICATION)
                .layer("memory")
                .definedBy("dev.rubidium.adapters.inmemory..")
                .layer("jdbc")
                .definedBy("dev.rubidium.adapters.jdbc..")
                .layer("web")
                .definedBy("dev.rubidium.adapters.web..")
                .layer("bootstrap")
                .definedBy(BOOTSTRAP)
                .layer("quartz")
                .definedBy("dev.rubidium.quartz..")
                .layer("cli")
                .definedBy("dev.rubidium.cli..")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("quartz")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("domain")
                .mayNotAccessAnyLayer()
                .whereLayer("application")
                .mayOnlyAccessLayers("domain")
                .whereLayer("memory")
                .mayOnlyAccessLayers("application", "domain")
                .whereLayer("jdbc")
                .mayOnlyAccessLayers("application", "domain")
                .whereLayer("web")
                .mayOnlyAccessLayers("application", "domain")
                .check(PRODUCT);
    }

    @Test
    void theDomainUsesOnlyTheJdksValues() {
        classes()
                .that()
                .resideInAPackage(DOMAIN)
                .and()
                .doNotHaveFullyQualifiedName(ZONE_RULES_CACHE)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        DOMAIN,
                        "",
                        "java.lang",
                        "java.lang.invoke",
                        "java.lang.runtime",
                        "java.math",
                        "java.nio.charset",
                        "java.time..",
                        "java.util",
                        "java.util.function",
                        "java.util.regex",
                        "java.util.stream",
                        "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theDomainHasNoClockThreadOrChance() {
        noClasses()
                .that()
                .resideInAPackage(DOMAIN)
                .should()
                .accessTargetWhere(describe("it is a clock, a thread or chance", ArchitectureTest::isImpure))
                .check(PRODUCT);
    }

    @Test
    void theApplicationNeedsNoLibraryButSlf4j() {
        classes()
                .that()
                .resideInAnyPackage(APPLICATION)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.rubidium..", "", "java..", "org.slf4j", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void adaptersNeverCallAStateTransition() {
        noClasses()
                .that()
                .resideInAPackage("dev.rubidium.adapters..")
                .and()
                // The migration makes the state that an older version's rows stand for.
                .resideOutsideOfPackage("dev.rubidium.adapters.jdbc.migration..")
                .should()
                .accessTargetWhere(describe("it is a state transition", ArchitectureTest::isTransition))
                .check(PRODUCT);
    }

    @Test
    void theDashboardUsesOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.rubidium.adapters.web..")
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.rubidium.application.."))
                .check(PRODUCT);
    }

    @Test
    void theCommandLineUsesNothingOfTheApplicationButItsApiAndTheChoiceOfAStore() {
        noClasses()
                .that()
                .resideInAPackage("dev.rubidium.cli..")
                .should()
                .dependOnClassesThat(
                        resideInAnyPackage("dev.rubidium.application..").and(not(equivalentTo(JobStoreFactory.class))))
                .check(PRODUCT);
    }

    @Test
    void theQuartzModuleUsesNeitherGuiceNorPicocli() {
        noClasses()
                .that()
                .resideInAPackage("dev.rubidium.quartz..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                        "com.google..", "picocli..", "dev.rubidium.guice..", "dev.rubidium.bootstrap.."))
                .check(PRODUCT);
    }

    @Test
    void thereIsNoStaticMutableState() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .should()
                .beFinal()
                .andShould()
                .notHaveRawType(describe("made to be changed", ArchitectureTest::isMutable))
                .check(PRODUCT);
        noClasses()
                .that()
                .doNotHaveFullyQualifiedName(ZONE_RULES_CACHE)
                .should()
                .callConstructorWhere(describe(
                        "a static initializer makes a concurrent container",
                        call -> call.getOrigin().getName().equals("<clinit>")
                                && call.getTargetOwner().getPackageName().startsWith("java.util.concurrent")))
                .check(PRODUCT);
    }

    @Test
    void packagesAndClassesAreNamedForConcepts() {
        noClasses()
                .should()
                .resideInAnyPackage("..impl..", "..util..", "..utils..", "..model..", "..common..")
                .orShould()
                .haveNameMatching(".*(Impl|Utils?|Support|Helper)")
                .check(PRODUCT);
    }

    private static boolean isImpure(JavaAccess<?> access) {
        String target = access.getTargetOwner().getName() + "#" + access.getName();
        return target.matches(
                "java\\.lang\\.(Thread|Runtime|ProcessHandle)#.*|java\\.lang\\.System#(?!arraycopy).*"
                        + "|java\\.time\\..*#(now|systemDefault)|java\\.time\\.Clock#.*|java\\.util\\.(Random|Timer)#.*|.*#random(UUID)?");
    }

    /** A transition is an instance method that gives a trigger, a run or the state of either back in another form. The {@code with} methods only copy what they are given. */
    private static boolean isTransition(JavaAccess<?> access) {
        JavaClass owner = access.getTargetOwner();
        return Stream.of(
                                StoredTrigger.class,
                                TriggerStatus.class,
                                TriggerState.class,
                                StoredRun.class,
                                RunState.Claimed.class,
                                CallOff.class)
                        .anyMatch(owner::isEquivalentTo)
                && !access.getName().startsWith("with")
                && owner.getMethods().stream()
                        .anyMatch(method -> method.getName().equals(access.getName())
                                && !method.getModifiers().contains(JavaModifier.STATIC)
                                && method.getRawReturnType().equals(owner));
    }

    private static boolean isMutable(JavaClass type) {
        return type.getName()
                .matches(
                        "java\\.util\\.concurrent\\..*|java\\.lang\\.ThreadLocal|java\\.util\\.(Array|Hash|Linked|Tree)(List|Map|Set|Deque)");
    }
}
