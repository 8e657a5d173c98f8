package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.memory.BufferLowering;
import dev.shadegrown.processor.lower.optimise.ShortCircuits;
import dev.shadegrown.processor.lower.structure.Structuring;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.TargetModule;
import dev.shadegrown.processor.lower.target.Template;
import dev.shadegrown.processor.lower.target.ZeroInitialisation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ordered passes from a checked program to one GLSL module for each entry. */
public final class GlslLowering {
  private final BufferLowering.Lowered memory;
  private final ShaderInterface shader;
  private final GlslOptions options;

  private GlslLowering(BufferLowering.Lowered memory, ShaderInterface shader, GlslOptions options) {
    this.memory = memory;
    this.shader = shader;
    this.options = options;
  }

  /**
   * Takes each public entry from the passes that all targets share to the first dialect that can
   * say it.
   */
  public static List<GlslEntry> lower(
      PassRunner passes, ShaderInterface shader, GlslOptions options, Diagnostics diagnostics) {
    // GL does not clear workgroup memory. The guard of an @Index entry is in place by now.
    passes.run(
        "ZeroInitialisation", p -> ZeroInitialisation.workgroupMemory(p, shader, Target.GLSL));
    // For the reader's sake, and before loads turn into calls of accessors.
    passes.run("ShortCircuits", ShortCircuits::rejoin);
    // Once for all entries, since they share their buffers' types.
    BufferLowering.Lowered memory = BufferLowering.forGlsl(passes.program(), shader);
    passes.next("BufferLowering", memory.program(), Invariant.BUFFERS_LOWERED);
    GlslLowering lowering = new GlslLowering(memory, shader, options);
    return Lists.map(
        memory.program().entries(),
        entry ->
            lowering.entry(passes.branch("glsl ".concat(entry.decl().name())), entry, diagnostics));
  }

  private GlslEntry entry(PassRunner passes, Program.Entry entry, Diagnostics diagnostics) {
    // A GLSL file holds one entry, and its dialect depends only on what that entry reaches.
    passes.run("DeadFunctions", p -> DeadFunctions.remove(p, List.of(entry.signature())));
    EntryInterface face = shader.entry(entry.decl());
    String reason = null;
    for (Dialect dialect : options.dialects()) {
      DialectSupport.Obstacle obstacle = DialectSupport.first(passes.program(), face, dialect);
      if (obstacle == null) {
        return new GlslEntry(entry.decl(), dialect, module(passes, face, dialect), reason);
      }
      reason = obstacle.lack();
      if (options.demanded()) {
        diagnostics.error(
            GlslTag.GLSL_DIALECT,
            obstacle.span().equals(Span.NONE) ? entry.decl().span() : obstacle.span(),
            reason
                + ", which the entry "
                + entry.decl().name()
                + " needs, and the build demands that dialect; do without it, or let"
                + " -Ashadegrown.glsl="
                + (dialect.es() ? "es" : "desktop")
                + " choose for each entry");
      }
    }
    return new GlslEntry(
        entry.decl(), null, null, reason == null ? "the build asks for no GLSL" : reason);
  }

  private TargetModule module(PassRunner passes, EntryInterface entry, Dialect dialect) {
    GlslResources resources = new GlslResources(shader, memory.bindings(), dialect);
    GlslMain main = new GlslMain(entry, shader, dialect);
    // Resources first: the length of a data texture is a uniform, and not a call.
    passes.run("GlslResources", resources::lower);
    // Before main, whose own operations are already GLSL's.
    passes.run("GlslOperations", GlslOperations::lower);
    // Before jumps, which drops the return at the end of main.
    passes.run("GlslMain", main::lower, Invariant.INPUTS_DECLARED);
    Structuring.jumps(passes);
    // An input that is never read leaves the helper that converts it.
    passes.run("DeadFunctions", p -> DeadFunctions.remove(p, List.of(last(p))));
    // After GlslOperations, which spells some literals as calls.
    ComputedConstants constants = new ComputedConstants();
    passes.run("ComputedConstants", constants::lower);
    // After the last pass that makes a zero value.
    passes.run("ZeroValues", ZeroValues::lower);
    Structuring.statements(passes, Target.GLSL);
    Program program = passes.program();
    List<Global> globals =
        globals(
            program,
            Rewrites.concat(
                Rewrites.concat(resources.globals(), main.globals()), constants.globals()));
    List<Type> linked = new ArrayList<>();
    for (Global global : resources.globals()) {
      linked.addAll(global.declaredTypes());
    }
    if (!dialect.computes()) {
      // Last, since it changes the types of variables and so their identity.
      NestedArrays wrapping = new NestedArrays();
      program = passes.run("NestedArrays", wrapping::program).program();
      globals = Lists.map(globals, wrapping::global);
      linked = Lists.map(linked, wrapping::type);
    }
    List<String> version =
        options.versionLine() ? List.of("#version " + dialect.version()) : List.of();
    Set<String> reserved = new HashSet<>(shader.sharedNames());
    reserved.addAll(shader.glslNames());

    return TargetModule.of(
        program,
        Rewrites.concat(version, Preamble.of(program, globals, entry, shader, dialect)),
        globals,
        linked,
        Map.of(last(program), "main"),
        reserved);
  }

  private static Signature last(Program program) {
    return program.functions().get(program.functions().size() - 1).signature();
  }

  /** The ports, and whatever else the code uses or {@code @Raw} text names. */
  private List<Global> globals(Program program, List<Global> outward) {
    List<Global> candidates = new ArrayList<>(outward);
    shader
        .overrides()
        .forEach(
            (variable, name) -> {
              // Not const, so that no value of the macro can make a constant expression an error.
              Expr macro = Rewrites.spell(Preamble.macro(name), variable.type());
              candidates.add(
                  new Global(
                      variable,
                      name,
                      "",
                      null,
                      null,
                      new Expr.Construct(variable.type(), List.of(macro))));
            });
    List<Variable> used = TargetModule.globalsOf(program);
    Set<Variable> needed = new HashSet<>(used);
    Set<String> named = new HashSet<>();
    for (Function function : program.functions()) {
      if (function.raw() != null) {
        named.addAll(new Template(function.raw().glsl()).identifiers());
      }
    }
    List<Global> globals = new ArrayList<>();
    for (Global global : candidates) {
      Variable variable = global.variable();
      if (needed.remove(variable)
          || variable.kind() == Variable.Kind.PRIVATE
          || named.contains(global.name())
          || named.contains(variable.name())) {
        globals.add(global);
      }
    }
    for (Variable variable : used) {
      Expr value = program.constants().getOrDefault(variable, Exprs.zero(variable.type()));
      if (variable.kind() == Variable.Kind.WORKGROUP) {
        globals.add(Global.internal(variable, "shared", null));
      } else if (variable.kind() == Variable.Kind.PRIVATE
          && variable.type() instanceof Type.Array
          && needed.contains(variable)) {
        // Part of a call stack, which is written before it is read.
        globals.add(Global.internal(variable, "", null));
      } else if (needed.contains(variable) && !variable.type().opaque()) {
        String qualifier = variable.kind() == Variable.Kind.CONSTANT ? "const" : "";
        globals.add(Global.internal(variable, qualifier, ZeroValues.listed(value)));
      }
    }
    return globals;
  }
}
