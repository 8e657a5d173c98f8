package dev.shadegrown.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.pass.IrPrinter;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each file in {@code src/test/resources/passes} names a pass and gives a shader, and then the
 * functions that the pass changes, before and after. {@code -Dshadegrown.update=true} rewrites the
 * IR.
 */
class PassesTest {
  private static final Path FOLDER =
      Path.of(System.getProperty("shadegrown.root"), "processor/src/test/resources/passes");
  private static final String BEFORE = "--- before\n";

  private record Case(Path file, String text, String pass, String source, Translated shader) {
    static Case read(Path file) {
      try {
        String text = Files.readString(file).replace("\r\n", "\n");
        int line = text.indexOf('\n') + 1;
        String source =
            text.substring(line, text.contains(BEFORE) ? text.indexOf(BEFORE) : text.length());
        return new Case(file, text, text.substring(0, line).strip(), source, Translated.of(source));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    List<String> passes() {
      List<String> passes = new ArrayList<>();
      shader.lower(
          (name, before, program, invariants) -> {
            passes.add(name);
            return program;
          });
      return passes;
    }
  }

  private static List<Case> cases = List.of();

  @BeforeAll
  static void read() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      cases = files.sorted().map(Case::read).toList();
    }
  }

  @TestFactory
  Stream<DynamicTest> aPassMakesTheExpectedChange() {
    return cases.stream()
        .map(one -> DynamicTest.dynamicTest(one.file().getFileName().toString(), () -> check(one)));
  }

  private static void check(Case one) throws IOException {
    List<String> changes = new ArrayList<>();
    one.shader()
        .lower(
            (pass, before, program, invariants) -> {
              if (pass.equals(one.pass())) {
                changes.add(BEFORE + only(before, program) + "--- after\n" + only(program, before));
              }
              return program;
            });
    assertWithMessage("the runs of %s", one.pass()).that(changes).isNotEmpty();
    assertWithMessage("what %s changes", one.pass()).that(changes.get(0)).contains("fn ");
    String actual = one.pass() + "\n" + one.source() + changes.get(0);
    if (Boolean.getBoolean("shadegrown.update")) {
      Files.writeString(one.file(), actual);
    } else {
      assertWithMessage("if the change is meant, run with -Dshadegrown.update=true")
          .that(actual)
          .isEqualTo(one.text());
    }
  }

  /** The functions of one program that the other does not have in the same form. */
  private static String only(Program program, Program other) {
    List<String> others = Lists.map(other.functions(), function -> print(other, List.of(function)));
    return print(
        program,
        Lists.filter(
            program.functions(), function -> !others.contains(print(program, List.of(function)))));
  }

  private static String print(Program program, List<Function> functions) {
    return IrPrinter.print(program.withFunctions(functions));
  }

  @Test
  void everyPassHasACase() {
    Set<String> missing = new TreeSet<>();
    cases.forEach(one -> one.passes().forEach(pass -> missing.add(name(pass))));
    cases.forEach(one -> missing.remove(name(one.pass())));
    assertThat(missing).containsExactly("Translator");
  }

  @Test
  void theValidatorNamesAnyPassThatMakesATypeError() {
    Set<String> planted = new HashSet<>();
    for (Case one : cases) {
      for (String pass : Lists.filter(one.passes(), planted::add)) {
        PassRunner.Observer faulty =
            (name, before, program, invariants) ->
                name.equals(pass) ? withTypeError(program) : program;
        assertThat(assertThrows(IllegalStateException.class, () -> one.shader().lower(faulty)))
            .hasMessageThat()
            .containsMatch(
                "^the pass \\Q" + pass + "\\E left invalid IR in .*: 1 \\+ 1.0 is ill-typed");
      }
    }
    assertThat(planted)
        .containsAtLeast(
            "front/Translator", "runtime/Hoisting", "wgsl/Hoisting", "glsl run/Hoisting");
  }

  private static Program withTypeError(Program program) {
    Expr sum = Exprs.binary(Operator.ADD, Exprs.of(1), Exprs.of(1f));
    Stmt wrong =
        new Stmt.Declare(new Variable("sum", sum.type(), Variable.Kind.LET), sum, Span.NONE);
    return program.mapBodies(function -> Rewrites.concat(List.of(wrong), function.body()));
  }

  private static String name(String pass) {
    return pass.substring(pass.indexOf('/') + 1);
  }
}
