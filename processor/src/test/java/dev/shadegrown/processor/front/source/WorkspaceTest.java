package dev.shadegrown.processor.front.source;

import static com.google.common.truth.Truth.assertThat;
import static com.google.testing.compile.CompilationSubject.assertThat;
import static java.util.Objects.requireNonNull;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.AnyProcessor;
import dev.shadegrown.processor.diagnostic.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;

class WorkspaceTest {
  private static final String HOST =
      """
      package demo;
      import com.google.common.collect.ImmutableList;
      class Host {
        record Pair(int a, int b) {
          Pair { if (a < 0) a = 0; }
        }
        static int clean(int x) {
          return other.Helper.twice(x) + ImmutableList.of(x).size();
        }
        static void host() {
          var generated = MissingGpu.bind(() -> 1);
        }
      }
      """;
  private static final String HELPER =
      """
      package other;
      public class Helper {
        @Deprecated
        public static int twice(int x) { return x * 2; }
      }
      """;

  @Test
  void attributesBodiesAgainstOtherSourcesAndJars() {
    probe(
        workspace -> {
          assertThat(workspace.units()).hasSize(1);
          TreePath clean =
              requireNonNull(workspace.declaration(member(workspace, "demo.Host", "clean")));
          assertThat(workspace.hasJavacError(clean)).isFalse();
          assertThat(workspace.units()).hasSize(2);
          TreePath host =
              requireNonNull(workspace.declaration(member(workspace, "demo.Host", "host")));
          assertThat(workspace.hasJavacError(host)).isTrue();
          assertThat(workspace.declaration(member(workspace, "java.lang.Math", "sqrt"))).isNull();
        });
  }

  @Test
  void findsFilesThatNoShaderReachesByAWord() {
    probe(
        workspace -> {
          assertThat(workspace.unitsNaming("Deprecated")).hasSize(1);
          assertThat(workspace.unitsNaming("twice")).hasSize(2);
          assertThat(workspace.unitsNaming("twic")).isEmpty();
        });
  }

  @Test
  void locatesDeclarations() {
    probe(
        workspace -> {
          Span twice = workspace.span(member(workspace, "other.Helper", "twice"));
          assertThat(List.of(twice.file(), twice.line(), twice.owner(), twice.method()))
              .containsExactly("Helper.java", 4, "other.Helper", "twice");
          assertThat(workspace.isUserCode(twice)).isTrue();
          Span component =
              workspace.span(
                  requireNonNull(workspace.type("demo.Host.Pair")).getRecordComponents().get(1));
          assertThat(HOST.substring(component.start())).startsWith("int b)");
          assertThat(component.owner()).isEqualTo("demo.Host$Pair");
        });
  }

  private static Element member(Workspace workspace, String type, String name) {
    return requireNonNull(workspace.type(type)).getEnclosedElements().stream()
        .filter(member -> member.getSimpleName().contentEquals(name))
        .findFirst()
        .orElseThrow();
  }

  private static void probe(Consumer<Workspace> test) {
    List<String> ran = new ArrayList<>();
    AbstractProcessor probe =
        new AnyProcessor() {

          @Override
          public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!round.processingOver()) {
              Sources sources = new Sources(processingEnv);
              sources.add(round.getRootElements());
              TypeElement host = processingEnv.getElementUtils().getTypeElement("demo.Host");
              try (Workspace workspace = sources.open(List.of(sources.locate(host)))) {
                test.accept(workspace);
                ran.add("round");
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            }
            return false;
          }
        };
    Compilation compilation =
        Compiler.javac()
            .withProcessors(probe)
            .compile(
                JavaFileObjects.forSourceString("demo.Host", HOST),
                JavaFileObjects.forSourceString("other.Helper", HELPER));
    assertThat(ran).hasSize(1);
    // The user's compiler sees its own one error, and none of the private compiler's.
    assertThat(compilation).hadErrorCount(1);
  }
}
