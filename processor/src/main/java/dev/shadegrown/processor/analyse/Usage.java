package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The one reachability walk, on a program as translated or as lowered. */
public final class Usage {
  private final Program program;
  private final Map<Signature, FunctionFacts> facts = new LinkedHashMap<>();
  private final Map<Signature, Reach> entries = new HashMap<>();
  private final Reach all;

  private Usage(Program program) {
    this.program = program;
    for (Function function : program.functions()) {
      facts.put(function.signature(), new FunctionFacts(function, facts.size(), program.decl()));
    }
    List<Signature> roots = Lists.map(program.entries(), Program.Entry::signature);
    roots.forEach(root -> entries.put(root, reach(List.of(root))));
    all =
        switch (roots.size()) {
          case 0 -> reach(facts.keySet());
          case 1 -> of(roots.get(0));
          default -> reach(roots);
        };
  }

  /** Takes what the entries reach as given, for a program whose code is not in the IR. */
  public Usage(Program program, Map<Signature, Reach> entries, Reach all) {
    this.program = program;
    this.entries.putAll(entries);
    this.all = all;
  }

  /** Walks a program. */
  public static Usage of(Program program) {
    return new Usage(program);
  }

  /** What one entry reaches. */
  public Reach of(Signature entry) {
    return requireNonNull(entries.get(entry));
  }

  /** What any entry reaches; a program with no entry is read whole. */
  public Reach all() {
    return all;
  }

  /** The stages whose entries reach a global, in pipeline order. */
  public Set<Stage> stages(Variable global) {
    Set<Stage> stages = EnumSet.noneOf(Stage.class);
    for (Program.Entry entry : program.entries()) {
      if (of(entry.signature()).reaches(global)) {
        stages.add(entry.decl().stage());
      }
    }
    return stages;
  }

  private Reach reach(Collection<Signature> roots) {
    Set<Signature> reached = new HashSet<>(roots);
    Deque<Signature> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      for (Signature callee : requireNonNull(facts.get(pending.pop())).callees) {
        if (reached.add(callee)) {
          pending.push(callee);
        }
      }
    }
    List<FunctionFacts> ordered =
        new ArrayList<>(Lists.map(reached, it -> requireNonNull(facts.get(it))));
    ordered.sort(Comparator.comparingInt(one -> one.position));

    List<Function> functions = new ArrayList<>();
    Map<Variable, Use> globals = new LinkedHashMap<>();
    Set<Type> types = new LinkedHashSet<>();
    Set<TextureSamplerPair> pairs = new LinkedHashSet<>();
    List<Expr.Apply> builtins = new ArrayList<>();
    List<Span> prints = new ArrayList<>();
    for (FunctionFacts one : ordered) {
      functions.add(one.function);
      one.globals.forEach((global, use) -> globals.merge(global, use, Use::merge));
      one.types.forEach(type -> addType(type, types));
      pairs.addAll(one.pairs);
      builtins.addAll(one.builtins);
      prints.addAll(one.prints);
    }
    return new Reach(
        functions,
        globals,
        Lists.map(Lists.filter(types, Type.Struct.class::isInstance), Type.Struct.class::cast),
        pairs,
        builtins,
        prints,
        Lists.any(types, type -> type.scalar() == Type.Scalar.HALF));
  }

  private static void addType(Type type, Set<Type> types) {
    if (types.contains(type)) {
      return;
    }
    if (type instanceof Type.Array array) {
      addType(array.element(), types);
    } else if (type instanceof Type.Struct struct) {
      struct.members().forEach(member -> addType(member.type(), types));
    }
    types.add(type);
  }
}
