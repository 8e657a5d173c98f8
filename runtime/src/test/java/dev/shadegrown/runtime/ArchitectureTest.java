package dev.shadegrown.runtime;

import static com.google.common.truth.Truth.assertWithMessage;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class ArchitectureTest {
  private static final String ROOT = "dev.shadegrown.runtime";

  /** Each may use only those before it; the empty name is the public package. */
  private static final List<String> LAYERS =
      List.of(
          "wgpu",
          "image",
          "shader",
          "device",
          "transfer",
          "resource",
          "binding",
          "compute",
          "jvm",
          "render",
          "window",
          "",
          "swing",
          "javafx",
          "parallel");

  /** Public types that hold no state of a device, and that any layer may use. */
  private static final Set<String> VALUES =
      Set.of("Blend", "Feature", "GpuException", "Key", "Region", "Stencil", "Topology");

  static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** The file's own class, by its name below the root; empty for a class of another module. */
  private static String fileOf(JavaClass type) {
    String name = type.getBaseComponentType().getName();
    return name.startsWith(ROOT + ".")
        ? name.substring(ROOT.length() + 1).replaceAll("\\$.*", "")
        : "";
  }

  private static int layerOf(String file) {
    int layer = LAYERS.indexOf(file.substring(0, Math.max(0, file.indexOf('.'))));
    assertWithMessage(file).that(layer).isAtLeast(0);
    return layer;
  }

  private static Map<String, Set<String>> uses() {
    Map<String, Set<String>> uses = new HashMap<>();
    for (JavaClass type : CLASSES) {
      Set<String> used = uses.computeIfAbsent(fileOf(type), _ -> new HashSet<>());
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        used.add(fileOf(dependency.getTargetClass()));
      }
      used.remove("");
    }
    return uses;
  }

  private static Set<String> reached(String from, Map<String, Set<String>> uses) {
    Set<String> reached = new HashSet<>();
    for (Deque<String> open = new ArrayDeque<>(Set.of(from)); !open.isEmpty(); ) {
      uses.getOrDefault(open.remove(), Set.of()).stream().filter(reached::add).forEach(open::add);
    }
    return reached;
  }

  @Test
  void packagesPointOneWay() {
    for (JavaClass type : CLASSES) {
      String file = fileOf(type);
      int own = VALUES.contains(file) ? 0 : layerOf(file);
      for (Dependency dependency : type.getDirectDependenciesFromSelf()) {
        String used = fileOf(dependency.getTargetClass());
        if (!used.isEmpty() && !VALUES.contains(used)) {
          assertWithMessage(dependency.getDescription()).that(layerOf(used)).isAtMost(own);
        }
      }
    }
  }

  @Test
  void noCycleHasMoreThanFifteenFiles() {
    Map<String, Set<String>> uses = uses();
    Map<String, Set<String>> reach = new HashMap<>();
    uses.keySet().forEach(file -> reach.put(file, reached(file, uses)));
    reach.forEach(
        (file, others) -> {
          List<String> cycle =
              others.stream()
                  .filter(other -> reach.getOrDefault(other, Set.of()).contains(file))
                  .toList();
          assertWithMessage("%s", cycle).that(cycle.size()).isAtMost(15);
        });
  }

  @Test
  void noPackageHasMoreThanFortyFiveFiles() {
    uses().keySet().stream()
        .filter(file -> !file.startsWith("parallel."))
        .collect(Collectors.groupingBy(ArchitectureTest::layerOf, Collectors.counting()))
        .forEach((layer, files) -> assertWithMessage(LAYERS.get(layer)).that(files).isAtMost(45));
  }
}
