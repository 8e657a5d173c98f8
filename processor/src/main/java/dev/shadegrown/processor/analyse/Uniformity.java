package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.analyse.UniformityGraph.Demand;
import dev.shadegrown.processor.analyse.UniformitySummary.Cause;
import dev.shadegrown.processor.analyse.UniformitySummary.Need;
import dev.shadegrown.processor.analyse.UniformitySummary.Output;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Refuses barriers, derivatives and subgroup functions that not all invocations may reach together.
 * Browsers refuse them too, while wgpu-native lets them hang or give wrong results.
 */
public final class Uniformity {
  private final Diagnostics diagnostics;
  private final Map<Signature, UniformitySummary> summaries = new HashMap<>();
  private final Set<Variable> writable = new HashSet<>();

  private Uniformity(Usage usage, Set<Variable> readWrite, Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    writable.addAll(readWrite);
    for (Variable global : usage.all().globals().keySet()) {
      Variable.Kind kind = global.kind();
      if (usage.all().writes(global)
          || kind == Variable.Kind.WORKGROUP
          || kind == Variable.Kind.PRIVATE) {
        writable.add(global);
      }
    }
  }

  /**
   * Reports each call that needs uniform control flow and may not have it.
   *
   * @param readWrite the bindings that are declared writable, though no entry may write them
   */
  public static void check(
      Program program, Usage usage, Set<Variable> readWrite, Diagnostics diagnostics) {
    Reach all = usage.all();
    if (!all.raw() && !Lists.any(all.builtins(), call -> collective(call.builtin()))) {
      return;
    }
    Map<Signature, ShaderDecl.Entry> entries = new HashMap<>();
    program.entries().forEach(entry -> entries.put(entry.signature(), entry.decl()));
    Uniformity analysis = new Uniformity(usage, readWrite, diagnostics);
    for (Function function : all.functions()) {
      analysis.analyse(function, entries.get(function.signature()));
    }
  }

  /** Whether invocations must call a built-in together. */
  static boolean collective(Builtin builtin) {
    return builtin.has(Trait.BARRIER)
        || builtin.has(Trait.DERIVATIVE)
        || builtin.has(Trait.SUBGROUP);
  }

  private void analyse(Function function, ShaderDecl.@Nullable Entry entry) {
    UniformityGraph graph = new UniformityGraph(function, summaries, writable::contains);
    List<Variable> parameters = function.signature().parameters();
    List<Map<UniformityNode, UniformityNode.Way>> fromParameters =
        Lists.map(graph.parameters, node -> UniformityNode.spread(List.of(node)));
    Map<UniformityNode, UniformityNode.Way> fromStart = UniformityNode.spread(List.of(graph.start));
    Map<UniformityNode, UniformityNode.Way> fromCauses =
        UniformityNode.spread(graph.causes.keySet());

    Need flow = null;
    Map<Integer, Need> arguments = new TreeMap<>();
    for (Demand demand : graph.demands) {
      UniformityNode.Way varying = fromCauses.get(demand.node());
      if (varying != null) {
        report(under(demand.need(), varying), requireNonNull(graph.causes.get(varying.origin())));
        continue;
      }
      if (flow == null && fromStart.containsKey(demand.node())) {
        flow = demand.need();
      }
      for (int i = 0; i < parameters.size(); i++) {
        UniformityNode.Way way = fromParameters.get(i).get(demand.node());
        if (way == null) {
          continue;
        }
        Variable parameter = parameters.get(i);
        arguments.putIfAbsent(i, under(demand.need(), way));
        if (entry != null && !uniformInput(entry, parameter)) {
          report(
              under(demand.need(), way),
              new Cause(
                  parameter.name() + ", which each invocation has its own of", parameter.span()));
        }
      }
    }

    java.util.function.Function<UniformityNode, Output> output =
        node -> {
          UniformityNode.Way way = fromCauses.get(node);
          return new Output(
              way == null ? null : graph.causes.get(way.origin()),
              IntStream.range(0, parameters.size())
                  .filter(i -> fromParameters.get(i).containsKey(node))
                  .boxed()
                  .toList());
        };
    Map<Integer, Output> pointers = new TreeMap<>();
    graph.pointers.forEach(
        (pointer, node) -> pointers.put(parameters.indexOf(pointer), output.apply(node)));
    summaries.put(
        function.signature(),
        new UniformitySummary(flow, arguments, output.apply(graph.result), pointers));
  }

  private static Need under(Need need, UniformityNode.Way way) {
    return need.branch() != null
        ? need
        : new Need(need.builtin(), need.span(), need.argument(), need.calls(), way.branch());
  }

  private static boolean uniformInput(ShaderDecl.Entry entry, Variable input) {
    if (entry.stage() != Stage.COMPUTE) {
      return false;
    }
    if (input.type() instanceof Type.Struct struct) {
      return Lists.all(struct.members(), member -> uniform(member.hints()));
    }
    return Lists.any(
        entry.parameters(),
        parameter -> parameter.variable().equals(input) && uniform(parameter.hints()));
  }

  private static boolean uniform(Hints hints) {
    SystemValue value = hints.system();
    return value == SystemValue.WORKGROUP_ID
        || value == SystemValue.NUM_WORKGROUPS
        || value == SystemValue.SUBGROUP_SIZE;
  }

  private void report(Need need, Cause cause) {
    Builtin builtin = need.builtin();
    String message;
    if (need.argument() && need.branch() == null) {
      message =
          "needs the same argument in every invocation, and this one may differ; use a constant or"
              + " a uniform value";
    } else if (builtin.has(Trait.SAMPLES)) {
      message =
          "needs its neighbouring fragments to run it too, and they may have taken another path;"
              + " sample before the branch, or use "
              + StageRules.explicitLevel(builtin);
    } else if (builtin.has(Trait.DERIVATIVE)) {
      message =
          "needs its neighbouring fragments to run it too, and they may have taken another path;"
              + " move it before the branch";
    } else {
      message =
          "must be reached by all invocations together, and some may have taken another path; move"
              + " it out of the branch, and guard only the work around it";
    }
    List<Diagnostic.Note> notes = new ArrayList<>();
    need.calls().forEach(call -> notes.add(new Diagnostic.Note(call, "called from here")));
    if (need.branch() != null) {
      notes.add(new Diagnostic.Note(need.branch(), "the flow diverges at this branch"));
    }
    notes.add(new Diagnostic.Note(cause.span(), "that depends on " + cause.what()));
    diagnostics.error(
        AnalysisTag.UNIFORMITY,
        need.span(),
        builtin.name() + " " + message,
        notes.toArray(Diagnostic.Note[]::new));
  }
}
