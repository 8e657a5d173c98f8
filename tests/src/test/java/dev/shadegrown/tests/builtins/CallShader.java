package dev.shadegrown.tests.builtins;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A compute shader that makes many calls, each item on one row of arguments. */
record CallShader(String name, List<Call> calls) {
  String source() {
    int[] inputs = inputs();
    int[] in = {0};
    int[] out = {0};
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      List<String> arguments = new ArrayList<>();
      for (Class<?> type : call.parameters()) {
        boolean literal = call.literals() && !arguments.isEmpty();
        arguments.add(
            Values.load(
                type,
                () -> {
                  int at = in[0]++ * Call.ROWS;
                  return literal ? "(" + inputs[at] + ")" : "in[row + " + at + "]";
                }));
      }
      body.append("var r").append(i).append(" = ").append(call.source(arguments)).append(";\n");
      Values.store(call.result(), "r" + i)
          .forEach(
              word ->
                  body.append("out[row + ")
                      .append(out[0]++ * Call.ROWS)
                      .append("] = ")
                      .append(word)
                      .append(";\n"));
    }
    // Known lengths and a masked row leave no index to check, which keeps the shaders small.
    return Javac.IMPORTS
        + "@Shader public record "
        + name
        + "(@Length("
        + inputs.length
        + ") int[] in, @Length("
        + out[0] * Call.ROWS
        + ") int[] out) {\n"
        + "static long join(int low, int high) { return (long) high << 32 |"
        + " Integer.toUnsignedLong(low); }\n"
        + "@ComputeEntry void run(@Index int item) { int row = item & "
        + (Call.ROWS - 1)
        + ";\n"
        + body
        + "}}";
  }

  /** Runs the shader, and describes the first row of each call that differs from the JVM. */
  List<String> mismatches(Compiled compiled, Consumer<Object> device) {

    int[] out =
        new int
            [interleave(row -> calls.stream().map(call -> call.rows().get(row).expected())).length];
    device.accept(compiled.create(name, inputs(), out));
    Map<Method, String> found = new LinkedHashMap<>();
    for (int row = 0; row < Call.ROWS; row++) {
      int at = row;
      for (Call call : calls) {
        Call.Row wanted = call.rows().get(row);
        List<Object> scalars = Values.scalars(wanted.expected()).toList();
        double scale =
            scalars.stream()
                .mapToDouble(scalar -> scalar instanceof Float x ? Math.abs(x) : 0)
                .max()
                .orElseThrow();
        for (Object scalar : scalars) {
          for (int word : Values.words(scalar).toArray()) {
            float actual = Float.intBitsToFloat(out[at]);
            boolean same =
                out[at] == word
                    || (scalar instanceof Float x
                        && (x.equals(actual)
                            || (!call.exact()
                                && Math.abs(actual - x) <= tolerance(call) * (1 + scale))));
            if (!same) {
              found.putIfAbsent(
                  call.method(),
                  call.name()
                      + wanted
                      + " has "
                      + (scalar instanceof Float ? (Object) actual : (Object) out[at])
                      + " for "
                      + scalar);
            }
            at += Call.ROWS;
          }
        }
      }
    }
    return List.copyOf(found.values());
  }

  private int[] inputs() {
    return interleave(
        row -> calls.stream().flatMap(call -> call.rows().get(row).arguments().stream()));
  }

  /** WGSL promises only about 2^-11 for trigonometry, and a half may round either way. */
  private static double tolerance(Call call) {
    return call.name().matches(".*(sin|cos|tan|quantize|rotation|perspective|inverse|Colors).*")
        ? 2e-3
        : 5e-5;
  }

  /** Lays the rows' words side by side, so that word w of a row is at {@code row + w * ROWS}. */
  private static int[] interleave(IntFunction<Stream<Object>> values) {
    int[][] rows =
        IntStream.range(0, Call.ROWS)
            .mapToObj(
                row ->
                    values
                        .apply(row)
                        .flatMap(Values::scalars)
                        .flatMapToInt(Values::words)
                        .toArray())
            .toArray(int[][]::new);
    return IntStream.range(0, rows[0].length * Call.ROWS)
        .map(i -> rows[i % Call.ROWS][i / Call.ROWS])
        .toArray();
  }
}
