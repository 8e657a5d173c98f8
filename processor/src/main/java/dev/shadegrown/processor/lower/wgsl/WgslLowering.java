package dev.shadegrown.processor.lower.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.rewrite.DeadFunctions;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.lower.memory.BufferLowering;
import dev.shadegrown.processor.lower.memory.MergedLoads;
import dev.shadegrown.processor.lower.memory.VectorisedArrays;
import dev.shadegrown.processor.lower.optimise.ShortCircuits;
import dev.shadegrown.processor.lower.structure.Structuring;
import dev.shadegrown.processor.lower.target.ArraySizes;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.TargetModule;
import dev.shadegrown.processor.lower.target.ZeroInitialisation;
import dev.shadegrown.processor.lower.workaround.ConstExpressionErrors;
import dev.shadegrown.processor.lower.workaround.NagaVariables;
import dev.shadegrown.processor.lower.workaround.WorkgroupBooleans;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ordered passes from a checked program to a WGSL module. */
public final class WgslLowering {

  private WgslLowering() {}

  /**
   * Goes on from the passes that all targets share. The module is not valid if that adds an error.
   */
  public static WgslModule lower(
      PassRunner passes,
      ShaderInterface shader,
      VectorisedArrays vectorised,
      Diagnostics diagnostics) {
    boolean runtime = shader.variant() == Variant.RUNTIME;
    // Checks speak of Java's indices and lengths, so they come before the stored types.
    BufferLowering.Lowered memory = BufferLowering.forWgsl(passes.program(), shader, vectorised);
    passes.next("BufferLowering", memory.program(), Invariant.BUFFERS_LOWERED);
    if (runtime) {
      // After the guard of an @Index entry is in place, so that the barrier comes ahead of it.
      passes.run(
          "ZeroInitialisation", p -> ZeroInitialisation.workgroupMemory(p, shader, Target.WGSL));
      // After the zeros, which go to whichever array a variant has.
      passes.run("MergedLoads", p -> MergedLoads.lower(p, shader));
      // After the last pass that adds or reaches workgroup memory.
      passes.run("WorkgroupBooleans", WorkgroupBooleans::lower);
    } else {
      // For the reader's sake, and only where no check lies between the operands.
      passes.run("ShortCircuits", ShortCircuits::rejoin);
    }
    if (!runtime) {
      passes.run("ArraySizes", p -> p.mapBodies(f -> ArraySizes.guard(f, shader.overrides())));
    }
    DoubleOverrides overrides = new DoubleOverrides(runtime ? Map.of() : shader.overrides());
    // After the passes that read overrides.
    passes.runOnBodies("DoubleOverrides", overrides::lower);
    WgslEntries entries = new WgslEntries(shader);
    // After the passes that may read a built-in input, which this one declares.
    passes.run("WgslEntries", entries::lower, Invariant.INPUTS_DECLARED);
    if (!entries.names().isEmpty()) {
      // Dropped checks leave helpers that nothing calls.
      passes.run("DeadFunctions", p -> DeadFunctions.remove(p, entries.names().keySet()));
    }
    Structuring.jumps(passes);
    // The last pass that adds templates, whose operands the next ones may have to name.
    passes.runOnBodies("WgslOperations", body -> WgslOperations.lower(body, runtime));
    Structuring.statements(passes, Target.WGSL);
    // After folding, which can bring two constants together.
    passes.run("ConstExpressionErrors", ConstExpressionErrors::avoid);
    if (!shader.overrides().isEmpty()) {
      // After folding, since only the lets that are left need it.
      passes.runOnBodies("NagaVariables.constantLets", NagaVariables::constantLets);
    }
    if (runtime) {
      // Last, since it makes variables that folding would otherwise have to skip.
      passes.run("NagaVariables.indexedArrays", NagaVariables::indexedArrays);
    }
    Program program = passes.program();
    Map<Object, String> named = new HashMap<>(entries.names());
    if (runtime) {
      // The runtime appends a constant for each, since naga can abort on an override.
      named.putAll(shader.overrides());
      named.putAll(ArraySizes.exact(program, shader.overrides()));
    }
    TargetModule module =
        TargetModule.of(
            program,
            directives(program, shader),
            globals(program, memory.bindings(), overrides.declarations()),
            List.of(),
            named,
            shader.sharedNames());
    WgslLimits.check(module, program.decl().span(), diagnostics);
    Variable pushable = runtime ? PushableParams.among(memory.bindings()) : null;
    return new WgslModule(module, entries.attributes(), program.checking(), pushable);
  }

  private static List<String> directives(Program program, ShaderInterface shader) {
    List<String> directives = new ArrayList<>();
    if (shader.features().contains("shader-f16")) {
      directives.add("enable f16;");
    }
    if (shader.features().contains("dual-source-blending")) {
      directives.add("enable dual_source_blending;");
    }
    if (shader.variant() == Variant.RUNTIME) {
      // naga has the features below, but does not parse the directives that browsers demand.
      return directives;
    }
    if (shader.features().contains("primitive-index")) {
      directives.add("enable primitive_index;");
    }
    if (shader.features().contains("subgroups")) {
      directives.add("enable subgroups;");
    }
    if (Lists.any(
        Lists.map(shader.slots(), slot -> slot.entry().storageAccess()),
        access -> access != null && access != BindEntry.StorageAccess.WRITE_ONLY)) {
      directives.add("requires readonly_and_readwrite_storage_textures;");
    }
    if (Lists.any(
        program.functions(),
        function -> Lists.any(function.contents().builtins(), WgslLowering::packs))) {
      directives.add("requires packed_4x8_integer_dot_product;");
    }
    return directives;
  }

  private static boolean packs(Expr.Apply call) {
    return call.builtin().has(Trait.WGSL_PACKED_INTEGERS);
  }

  private static List<Global> globals(
      Program program, Map<Variable, BindingSlot> bindings, List<Global> overrides) {
    List<Global> globals = new ArrayList<>();
    bindings.forEach((variable, slot) -> globals.add(binding(variable, slot.entry())));
    globals.addAll(overrides);
    List<Variable> used = TargetModule.globalsOf(program);
    for (Variable.Kind kind :
        List.of(Variable.Kind.CONSTANT, Variable.Kind.WORKGROUP, Variable.Kind.PRIVATE)) {
      String keyword =
          switch (kind) {
            case CONSTANT -> "const";
            case WORKGROUP -> "var<workgroup>";
            default -> "var<private>";
          };
      for (Variable variable : used) {
        if (variable.kind() == kind) {
          globals.add(Global.internal(variable, keyword, program.constants().get(variable)));
        }
      }
    }
    return globals;
  }

  private static Global binding(Variable variable, BindEntry entry) {
    String space =
        switch (entry.resourceKind()) {
          case UNIFORM_BUFFER -> "<uniform>";
          case STORAGE_BUFFER -> "<storage, " + entry.access() + ">";
          default -> "";
        };
    String qualifiers =
        "@group(" + entry.group() + ") @binding(" + entry.binding() + ") var" + space;
    return new Global(variable, entry.name(), qualifiers, handleType(entry), null, null);
  }

  private static @Nullable String handleType(BindEntry entry) {
    String shape =
        entry.textureDim() == BindEntry.TextureDim.D2_MS
            ? "multisampled_2d"
            : String.valueOf(entry.textureDim()).replace('-', '_');
    return switch (entry.resourceKind()) {
      case UNIFORM_BUFFER, STORAGE_BUFFER -> null;
      case SAMPLER -> entry.samplerComparison() ? "sampler_comparison" : "sampler";
      case EXTERNAL_TEXTURE -> "texture_external";
      case TEXTURE ->
          entry.textureDepth()
              ? "texture_depth_" + shape
              : "texture_" + shape + "<" + entry.textureElem() + ">";
      case STORAGE_TEXTURE -> {
        String access =
            switch (requireNonNull(entry.storageAccess())) {
              case READ_ONLY -> "read";
              case WRITE_ONLY -> "write";
              case READ_WRITE -> "read_write";
            };
        yield "texture_storage_" + shape + "<" + entry.storageFormat() + ", " + access + ">";
      }
    };
  }
}
