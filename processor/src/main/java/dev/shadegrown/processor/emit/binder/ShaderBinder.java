package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.emit.binder.BinderClass.Parameter;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaClass;
import dev.shadegrown.processor.emit.java.JavaTypes;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Slot;
import dev.shadegrown.processor.layout.VertexSlot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Generates the binder of one shader: a setter for each component, and methods for each entry. */
final class ShaderBinder {
  private static final List<String> AXES = List.of("x", "y", "z");

  private final ShaderInterface shader;
  private final CodecCatalog catalog;
  private final Predicate<JavaName> hasBinder;
  private final BinderClass binder;
  private final Set<String> nestedBinders = new HashSet<>();

  ShaderBinder(
      ShaderInterface shader,
      Checking checking,
      CodecCatalog catalog,
      Predicate<JavaName> hasBinder) {
    this.shader = shader;
    this.catalog = catalog;
    this.hasBinder = hasBinder;
    JavaName java = shader.decl().java();
    Encoder description = new Encoder().value(Reflector.runtime(shader));
    Sites.addTo(description.value(checking.proofs()), checking.sites());
    binder =
        new BinderClass(
            "public", java.packageName(), java, RuntimeTypes.BINDER, catalog, description);
  }

  JavaClass generate(String wgsl) {
    // In order of who has the best claim to a name.
    boolean draws = Lists.any(shader.entries(), entry -> entry.decl().stage() == Stage.VERTEX);
    for (int i = 0; i < shader.entries().size(); i++) {
      EntryInterface entry = shader.entries().get(i);
      if (entry.decl().stage() == Stage.COMPUTE) {
        compute(entry.decl(), i);
      } else if (entry.decl().stage() == Stage.VERTEX) {
        vertex(entry, i);
      } else if (draws) {
        variant(
            entry.decl().name(),
            List.of(),
            "the fragment entry {@code " + entry.decl().name() + "}",
            String.valueOf(i));
      } else {
        binder.method(
            entry.decl().name(),
            List.of(),
            RuntimeTypes.DRAW,
            "Returns a draw that covers the target with {@code " + entry.decl().name() + "}.",
            List.of("return drawEntry(" + i + ");"));
      }
    }
    shader.decl().components().forEach(this::component);
    for (int i = 0; i < shader.entries().size(); i++) {
      workgroups(shader.entries().get(i).decl(), i);
    }
    if (Lists.any(shader.entries(), entry -> entry.decl().stage() != Stage.COMPUTE)) {
      variants();
    }
    if (draws) {
      variant("depthOnly", List.of(), "no fragment entry", "-1");
    }
    shader.slots().forEach(binder::codecs);
    return binder.finish(RuntimeTypes.named("ShaderCode"), wgsl, true);
  }

  private void component(ShaderDecl.Component component) {
    if (component instanceof ShaderDecl.Group group) {
      group(group);
      return;
    }
    Variable variable = ((ShaderDecl.Binding) component).variable();

    switch (variable.kind()) {
      case PARAM ->
          binder.component(
              component.name(), JavaTypes.of(variable.type()), param(variable, component.name()));
      case OVERRIDE ->
          binder.component(component.name(), JavaTypes.of(variable.type()), constant(variable));
      default -> {
        Slot slot = shader.slot(variable);
        int group = slot.entry().group();
        binder.resource(slot, group + ", " + slotsOf(group).indexOf(slot));
      }
    }
  }

  private void group(ShaderDecl.Group group) {
    int number = shader.slot(group.bindings().get(0).variable()).entry().group();
    String name = RuntimeTypes.binderName(group.java());
    String type = JavaTypes.named(group.java().packageName(), name);
    if (!hasBinder.test(group.java())) {
      // Its jar was compiled without the runtime. Any shader's stand-in will fit any other.
      if (nestedBinders.add(name)) {
        String here = shader.decl().java().packageName();
        binder.type.nest(
            Binders.group("public static", here, group.java(), slotsOf(number), catalog));
      }
      type = RuntimeTypes.GROUP_BINDER;
    }
    binder.component(group.name(), type, "putGroup(" + number + ", value)");
  }

  private List<Slot> slotsOf(int group) {
    return Lists.filter(shader.slots(), slot -> slot.entry().group() == group);
  }

  /** Primitives are stored directly, since a codec would box them. */
  private String param(Variable variable, String name) {
    Params params = requireNonNull(shader.params());
    int member = params.members().indexOf(variable);
    int offset = params.layout().offsets().get(member);
    binder.codec("." + name, params.layout().parts().get(member));
    if (!(variable.type() instanceof Scalar scalar) || scalar == Scalar.HALF) {
      return "putValue(" + member + ", value)";
    }
    return switch (scalar) {
      case FLOAT -> "putFloat(" + offset + ", value)";
      case LONG -> "putLong(" + offset + ", value)";
      case BOOL -> "putInt(" + offset + ", value ? 1 : 0)";
      default -> "putInt(" + offset + ", value)";
    };
  }

  private String constant(Variable variable) {
    return "putConstant("
        + new ArrayList<>(shader.overrides().keySet()).indexOf(variable)
        + ", value)";
  }

  private void compute(ShaderDecl.Entry entry, int index) {
    String runs = "Runs {@code " + entry.name() + "} for this many ";
    if (entry.indexDimensions() > 0) {
      run(entry.name(), index, entry.indexDimensions(), runs + "items.");
    } else {
      for (int axes = 1; axes <= 3; axes++) {
        run(entry.name(), index, axes, runs + "workgroups.");
      }
    }
  }

  private void workgroups(ShaderDecl.Entry entry, int index) {
    if (entry.stage() != Stage.COMPUTE || entry.indexDimensions() > 0) {
      return;
    }
    String verb =
        "dispatch" + Character.toUpperCase(entry.name().charAt(0)) + entry.name().substring(1);
    String runs = "Runs {@code " + entry.name() + "} for ";
    for (int axes = 1; axes <= 3; axes++) {
      run(verb, index, axes, runs + "this many workgroups.");
    }
    Parameter counts = new Parameter(RuntimeTypes.ANY_BUFFER, "counts");
    String counted = runs + "the workgroups that three ints on the device count";
    binder.fluent(verb, List.of(counts), counted + ".", "runEntry(" + index + ", counts, 0)");
    binder.fluent(
        verb,
        List.of(counts, new Parameter("int", "element")),
        counted + ", from an element on.",
        "runEntry(" + index + ", counts, element)");
  }

  private void run(String name, int index, int axes, String doc) {
    List<Parameter> parameters = new ArrayList<>();
    StringBuilder call = new StringBuilder("runEntry(").append(index);
    for (int axis = 0; axis < AXES.size(); axis++) {
      call.append(", ").append(axis < axes ? AXES.get(axis) : "1");
      if (axis < axes) {
        parameters.add(new Parameter("int", AXES.get(axis)));
      }
    }
    binder.fluent(name, parameters, doc, call + ")");
  }

  private void vertex(EntryInterface entry, int index) {
    List<Parameter> buffers = new ArrayList<>();
    String draw = "drawEntry(" + index + ")";
    for (VertexSlot slot : entry.vertexSlots()) {
      Parameter buffer =
          new Parameter(
              RuntimeTypes.bufferOfMany(slot.parameter().type()), slot.reflected().javaName());
      binder.arrayCodec(
          entry.name() + "." + buffers.size(), slot.layout(), slot.reflected().arrayStride());
      buffers.add(buffer);
      draw = "drawWith(" + draw + ", " + buffer.name() + ")";
    }
    binder.method(
        entry.decl().name(),
        buffers,
        RuntimeTypes.DRAW,
        "Returns a draw of the vertex entry {@code "
            + entry.decl().name()
            + "}, for a pass to take.",
        List.of("return " + draw + ";"));
  }

  private void variants() {
    variant(
        "pipeline",
        List.of(new Parameter(RuntimeTypes.DRAW_STATE, "state")),
        "this state",
        "state");
    String name = binder.type.name();
    String how = RuntimeTypes.DRAW_STATE + " state, int fragment)";
    binder.type.method(
        "",
        "private " + name + "(" + name + " source, " + how,
        List.of("super(source, state, fragment);"));
    binder.type.method(
        "",
        "protected " + RuntimeTypes.BINDER + " newVariant(" + how,
        List.of("return new " + name + "(this, state, fragment);"));
  }

  private void variant(String name, List<Parameter> parameters, String with, String argument) {
    binder.method(
        name,
        parameters,
        binder.type.name(),
        "Returns the binder that shares this one's components, and draws with " + with + ".",
        List.of("return (" + binder.type.name() + ") variantWith(" + argument + ");"));
  }
}
