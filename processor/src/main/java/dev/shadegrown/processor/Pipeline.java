package dev.shadegrown.processor;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.InPlace;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.internal.SharedBinding;
import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.analyse.LoopInputs;
import dev.shadegrown.processor.analyse.RawNames;
import dev.shadegrown.processor.analyse.StageRules;
import dev.shadegrown.processor.analyse.Uniformity;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.access.InPlacePairs;
import dev.shadegrown.processor.analyse.access.Independence;
import dev.shadegrown.processor.analyse.access.SharedSlots;
import dev.shadegrown.processor.analyse.proof.Proofs;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.lower.CheckedDraws;
import dev.shadegrown.processor.lower.PortablePasses;
import dev.shadegrown.processor.lower.RuntimePasses;
import dev.shadegrown.processor.lower.accumulate.Accumulations;
import dev.shadegrown.processor.lower.glsl.GlslEntry;
import dev.shadegrown.processor.lower.glsl.GlslOptions;
import dev.shadegrown.processor.lower.numbers.RoundingErrors;
import dev.shadegrown.processor.lower.wgsl.WgslModule;
import dev.shadegrown.processor.print.GlslPrinter;
import dev.shadegrown.processor.print.WgslPrinter;
import dev.shadegrown.processor.print.WgslPrinter.Printed;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stages after the front end, in order. They know no javac, so shaders pass them in parallel.
 */
final class Pipeline {
  /** The GLSL of a shader's entries, by file name, and the reflection that describes it. */
  record Reflected(Map<String, String> glsl, Reflection reflection) {}

  /** The runtime's own variant. */
  record Checked(
      ShaderInterface shader,
      String wgsl,
      RuntimePlan plan,
      List<Site> sites,
      List<String> scheduleReport) {}

  /**
   * A compiled shader.
   *
   * @param web what the export takes, if there is one
   * @param checked null if the shader gets no binder
   */
  record Result(
      ShaderInterface shader,
      Printed wgsl,
      Reflected reflected,
      String json,
      @Nullable Reflected web,
      @Nullable Checked checked) {}

  private final Program program;
  private final PassRunner passes;
  private final Usage usage;
  private final Options options;
  private final Diagnostics diagnostics;

  private Pipeline(PassRunner passes, Options options, Diagnostics diagnostics) {
    this.passes = passes;
    program = passes.program();
    this.options = options;
    this.diagnostics = diagnostics;

    usage = Usage.of(program);
  }

  /** Compiles a program; null after an error. */
  static @Nullable Result run(
      Program program, Options options, boolean hasRuntime, Diagnostics diagnostics) {
    PassInspector inspector = new PassInspector(options);
    try {
      return new Pipeline(PassRunner.start(program, inspector), options, diagnostics)
          .run(hasRuntime);
    } finally {
      inspector.finish(program.decl(), diagnostics);
    }
  }

  private @Nullable Result run(boolean hasRuntime) {
    RawNames.check(program, usage, diagnostics);
    StageRules.check(program, usage, diagnostics);
    boolean stagesFit = !failed();
    ShaderInterface shader =
        InterfaceBuilder.build(program, usage, Variant.PUBLIC, Workgroups::declared, diagnostics);
    if (stagesFit) {
      Uniformity.check(program, usage, shader == null ? Set.of() : readWrite(shader), diagnostics);
    }
    if (shader == null || failed()) {
      return null;
    }
    // Before any pass that may regroup a sum.
    passes.run("RoundingErrors", RoundingErrors::keep);
    Accumulations shared = new Accumulations(passes, usage, diagnostics);
    if (shared.needsScratch()) {
      shader =
          InterfaceBuilder.build(
              program, shared.usage, Variant.PUBLIC, Workgroups::declared, diagnostics);
    }
    if (shader == null || failed()) {
      return null;
    }
    PortablePasses portable = new PortablePasses(passes, shared, shader);
    WgslModule module = portable.wgsl(diagnostics);
    Reflected reflected = reflect(portable, shader, options.glsl());
    if (failed()) {
      return null;
    }
    Reflected web = null;
    if (options.export() != null && shared.exports(diagnostics)) {
      // Browsers take only GLSL ES with its version line, whatever the build asks for.
      web =
          options.glsl().equals(GlslOptions.DEFAULT)
              ? reflected
              : reflect(portable, shader, GlslOptions.DEFAULT);
    }
    Checked checked = hasRuntime && Binders.canBind(shader.slots()) ? checked(shared) : null;
    String refusal = shared.notPortable();
    // No host accepts this, and its error shows the name.
    Printed wgsl =
        refusal == null
            ? WgslPrinter.print(module, options.style())
            : new Printed(
                "// "
                    + refusal
                    + "\nconst_assert a_shared_64_bit_extreme_needs_the_Java_runtime;\n",
                List.of());
    String json = ReflectionJson.write(reflected.reflection());
    return failed() ? null : new Result(shader, wgsl, reflected, json, web, checked);
  }

  private static Set<Variable> readWrite(ShaderInterface shader) {
    List<BindingSlot> written =
        Lists.filter(
            shader.slots(),
            slot ->
                slot.entry().access() == BindEntry.BufferAccess.READ_WRITE
                    || slot.entry().storageAccess() == BindEntry.StorageAccess.READ_WRITE);
    return new HashSet<>(Lists.map(written, BindingSlot::declared));
  }

  private Reflected reflect(PortablePasses portable, ShaderInterface shader, GlslOptions dialects) {
    Map<String, String> files = new LinkedHashMap<>();
    Map<String, Glsl.Form> forms = new HashMap<>();
    for (GlslEntry entry : portable.glsl(dialects, diagnostics)) {
      Glsl.Form form = new Glsl.Form(null, null, entry.reason());
      if (entry.dialect() != null && entry.module() != null) {
        String file =
            shader.decl().java().flat() + "." + entry.entry().name() + extension(entry.entry());
        files.put(file, GlslPrinter.print(entry.module(), options.style()));
        form = new Glsl.Form(entry.dialect().version(), file, entry.reason());
      }
      forms.put(entry.entry().name(), form);
    }
    return new Reflected(files, Reflector.reflect(shader, forms));
  }

  private static String extension(ShaderDecl.Entry entry) {
    return switch (entry.stage()) {
      case VERTEX -> ".vert";
      case FRAGMENT -> ".frag";
      case COMPUTE -> ".comp";
    };
  }

  private @Nullable Checked checked(Accumulations shared) {
    RuntimePasses.Result lowered = RuntimePasses.run(passes, shared, diagnostics);
    if (lowered == null) {
      return null;
    }
    Checking checking = lowered.module().checking();
    WgslPrinter.Split code = WgslPrinter.split(lowered.module(), options.style());
    if (lowered.ownSlots() != null) {
      WgslPrinter.Split own = WgslPrinter.split(lowered.ownSlots(), options.style());
      code = WgslPrinter.Split.either(VariantFlag.SHARED_SLOTS, code, own);
    }
    CheckedDraws draws = CheckedDraws.of(passes, shared, lowered);
    if (draws != null) {
      checking = draws.checking();
      WgslPrinter.Split checked = WgslPrinter.split(draws.module(), options.style());
      code = WgslPrinter.Split.either(VariantFlag.CHECKED_DRAWS, checked, code);
    }
    return new Checked(
        lowered.shader(),
        code.shared(),
        new RuntimePlan(
            checking.proofs(),
            lowered.slicings(),
            lowered.schedules(),
            loopInputs(lowered.shader()),
            tracked(lowered.shader()),
            inPlace(lowered.shader()),
            sharedBindings(shared, lowered.shader()),
            draws == null ? "" : draws.constant(),
            List.of(),
            code.pieces()),
        checking.sites(),
        lowered.scheduleReport());
  }

  private List<InPlace> inPlace(ShaderInterface shader) {
    List<InPlace> all = new ArrayList<>();
    for (int i = 0; i < program.entries().size(); i++) {
      Program.Entry entry = program.entries().get(i);
      for (InPlacePairs.Pair pair : InPlacePairs.of(program, entry, usage.of(entry.signature()))) {
        Proof overlap = overlap(pair.apart(), entry, shader);
        String input = shader.slot(pair.input()).name();
        all.add(new InPlace(i, input, shader.slot(pair.output()).name(), overlap));
      }
    }
    return all;
  }

  private List<SharedBinding> sharedBindings(Accumulations shared, ShaderInterface shader) {
    List<SharedBinding> all = new ArrayList<>();
    for (int i = 0; i < program.entries().size(); i++) {
      Program.Entry entry = program.entries().get(i);
      if (entry.decl().stage() == Stage.COMPUTE) {
        for (Independence.Meeting meeting :
            shared.slots.meetings(program.decl(), entry, usage.of(entry.signature()))) {
          all.add(
              new SharedBinding(i, overlap(meeting.apart(), entry, shader), meeting.accumulated()));
        }
      }
    }
    return all;
  }

  /** The proof that asks for a bit unless a dispatch's items stay apart. */
  private Proof overlap(Expr apart, Program.Entry entry, ShaderInterface shader) {
    if (apart instanceof Expr.Literal) {
      return apart.equals(Exprs.TRUE) ? Proof.EMPTY : Proof.always(1);
    }
    return Proofs.unless(apart, 1, SharedSlots.COUNTS, program, entry, shader);
  }

  private static List<TrackedBuffer> tracked(ShaderInterface shader) {
    return shader.generated().objects().describe(buffer -> shader.slot(buffer).name());
  }

  private RuntimePlan.Loops loopInputs(ShaderInterface shader) {
    Set<Variable> inputs = LoopInputs.of(program);
    if (inputs.isEmpty()) {
      return RuntimePlan.Loops.NONE;
    }
    List<String> bindings = new ArrayList<>();
    for (BindingSlot slot : shader.slots()) {
      if (inputs.contains(slot.declared())) {
        bindings.add(slot.entry().name());
      }
    }
    Params params = shader.params();
    List<Integer> offsets = new ArrayList<>();
    for (int i = 0; params != null && i < params.members().size(); i++) {
      Variable member = params.members().get(i);
      // Bounds that come from memory, such as the starts of rows, may span any array.
      if (inputs.contains(member)
          || (!bindings.isEmpty() && isLength(shader.generated().role(member)))) {
        offsets.add(params.layout().offsets().get(i));
      }
    }
    return new RuntimePlan.Loops(offsets, bindings);
  }

  private static boolean isLength(@Nullable Role role) {
    return role == Role.LENGTH || role == Role.ROW_LENGTHS;
  }

  private boolean failed() {
    return diagnostics.errorCount() > 0;
  }
}
