package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.shadegrown.processor.ir.Builtin;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.shadegrown.processor";

  /** In pipeline order; each may depend only on those before it, so there is no cycle. */
  private static final List<String> STAGES =
      List.of(
          "diagnostic",
          "ir",
          "ir.rewrite",
          "ir.pass",
          "names",
          "wgsl",
          "wgsl.java",
          "prelude",
          "front.source",
          "front.declaration",
          "front.constant",
          "front.recursion",
          "front.body",
          "analyse",
          "analyse.range",
          "analyse.access",
          "layout",
          "layout.wgsl",
          "analyse.proof",
          "lower.variant",
          "lower.optimise",
          "lower.dispatch",
          "lower.numbers",
          "lower.target",
          "lower.workaround",
          "lower.check",
          "lower.schedule",
          "lower.accumulate",
          "lower.memory",
          "lower.structure",
          "lower.wgsl",
          "lower.glsl",
          "lower",
          "print",
          "emit.reflection",
          "emit.declaration",
          "emit.java",
          "emit.binder",
          "emit.web");

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  private static int stageOf(JavaClass type) {
    String name = type.getBaseComponentType().getPackageName() + ".";
    if (name.equals(ROOT + ".")) {
      return STAGES.size();
    }
    return IntStream.range(0, STAGES.size())
        .filter(i -> name.equals(ROOT + "." + STAGES.get(i) + "."))
        .findFirst()
        .orElse(-1);
  }

  @Test
  void everyPackageIsAStage() {
    assertThat(CLASSES.stream().filter(type -> stageOf(type) < 0).toList()).isEmpty();
  }

  @Test
  void stagesDependOnlyOnEarlierOnes() {
    List<String> backwards =
        CLASSES.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use -> stageOf(use.getTargetClass()) > stageOf(use.getOriginClass()))
            .map(use -> use.getDescription())
            .toList();
    assertThat(backwards).isEmpty();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.shadegrown.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheTargetsReadATemplate() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            ROOT + ".ir..", ROOT + ".front.body", ROOT + ".lower.target", ROOT + ".lower.glsl")
        .should()
        .callMethod(Builtin.class, "wgsl")
        .orShould()
        .callMethod(Builtin.class, "glsl")
        .check(CLASSES);
  }

  @Test
  void onlyTheFrontEndKnowsJavac() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT, ROOT + ".front..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "com.sun.source..",
            "javax.lang.model.type..",
            "javax.lang.model.util..",
            "javax.annotation.processing..",
            ROOT + ".front..")
        .check(CLASSES);
  }
}
