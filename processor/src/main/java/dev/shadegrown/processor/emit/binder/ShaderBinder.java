package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.Stage;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.VertexSlot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/** Generates the binder of one shader: a setter for each component, and methods for each entry. */
final class ShaderBinder {
  private static final List<String> AXES = List.of("x", "y", "z");

  private final ShaderInterface shader;
  private final CodecCatalog catalog;
  private final MaterialRecords materials;
  private final Predicate<JavaName> hasBinder;
  private final BinderClass binder;
  private final Set<ClassName> nestedBinders = new HashSet<>();

  ShaderBinder(
      ShaderInterface shader,
      RuntimePlan plan,
      List<Site> sites,
      CodecCatalog catalog,
      MaterialRecords materials,
      Predicate<JavaName> hasBinder) {
    this.materials = materials;
    this.shader = shader;
    this.catalog = catalog;
    this.hasBinder = hasBinder;
    JavaName java = shader.decl().java();
    Encoder description = new Encoder().value(Reflector.runtime(shader));
    plan.write(description::value);
    description.value(shader.decl().tables());
    Sites.addTo(description, sites);
    binder =
        new BinderClass(
            RuntimeTypes.binderOf(java),
            RuntimeTypes.BINDER,
            java,
            catalog,
            materials,
            description);
  }

  TypeSpec generate(String wgsl, List<String> dependencies) {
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
            CodeBlock.of("return drawEntry($L);\n", i));
      }
    }
    shader.decl().components().forEach(this::component);
    for (int i = 0; i < shader.entries().size(); i++) {
      workgroups(shader.entries().get(i).decl(), i);
      describedVertices(shader.entries().get(i), i);
    }
    if (Lists.any(shader.entries(), entry -> entry.decl().stage() != Stage.COMPUTE)) {
      variants();
    }
    if (draws) {
      variant("depthOnly", List.of(), "no fragment entry", "-1");
    }
    shader.slots().forEach(binder::codecs);
    return binder.finish(RuntimeTypes.named("ShaderCode"), wgsl, dependencies, true).build();
  }

  private void component(ShaderDecl.Component component) {
    if (component instanceof ShaderDecl.Group group) {
      group(group);
      return;
    }
    ShaderDecl.Binding binding = (ShaderDecl.Binding) component;
    Variable variable = binding.variable();
    switch (variable.kind()) {
      case PARAM -> binder.component(binding, value -> param(variable, value));
      case OVERRIDE -> binder.component(binding, value -> constant(variable, value));
      default -> {
        BindingSlot slot = shader.slot(variable);
        int group = slot.entry().group();
        binder.resource(
            slot,
            CodeBlock.of(
                "$L, $L",
                group,
                Lists.map(slotsOf(group), BindingSlot::variable).indexOf(slot.variable())));
      }
    }
  }

  private void group(ShaderDecl.Group group) {
    int number = shader.slot(group.bindings().get(0).variable()).entry().group();
    ClassName type = RuntimeTypes.binderOf(group.java());
    if (!hasBinder.test(group.java())) {
      // Its jar was compiled without the runtime. A binder nested in one shader's works for any
      // other.
      ClassName nested = binder.name.nestedClass(type.simpleName());
      if (nestedBinders.add(nested)) {
        binder.type.addType(
            Binders.group(nested, group.java(), slotsOf(number), catalog, materials)
                .addModifiers(Modifier.STATIC)
                .build());
      }
      type = RuntimeTypes.GROUP_BINDER;
    }
    binder.component(group.name(), type, CodeBlock.of("putGroup($L, value)", number));
  }

  private List<BindingSlot> slotsOf(int group) {
    return Lists.filter(shader.slots(), slot -> slot.entry().group() == group);
  }

  /** Primitives are stored directly, since a codec would box them. */
  private CodeBlock param(Variable variable, String value) {
    Params params = requireNonNull(shader.params());
    int member = params.members().indexOf(variable);
    int offset = params.layout().offsets().get(member);
    binder.codec("." + variable.name(), params.layout().parts().get(member));
    if (!(variable.type() instanceof Scalar scalar) || scalar == Scalar.HALF) {
      return CodeBlock.of("putValue($L, $L)", member, value);
    }
    return switch (scalar) {
      case FLOAT -> CodeBlock.of("putFloat($L, $L)", offset, value);
      case LONG -> CodeBlock.of("putLong($L, $L)", offset, value);
      case DOUBLE ->
          CodeBlock.of("putLong($L, $T.doubleToRawLongBits($L))", offset, Double.class, value);
      case BOOL -> CodeBlock.of("putInt($L, $L ? 1 : 0)", offset, value);
      default -> CodeBlock.of("putInt($L, $L)", offset, value);
    };
  }

  private CodeBlock constant(Variable variable, String value) {
    return CodeBlock.of(
        "putConstant($L, $L)",
        new ArrayList<>(shader.overrides().keySet()).indexOf(variable),
        value);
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
    ParameterSpec counts = ParameterSpec.builder(RuntimeTypes.ANY_BUFFER, "counts").build();
    String counted = runs + "the workgroups that three ints on the device count";
    binder.fluent(
        verb, List.of(counts), counted + ".", CodeBlock.of("runEntry($L, counts, 0)", index));
    binder.fluent(
        verb,
        List.of(counts, ParameterSpec.builder(int.class, "element").build()),
        counted + ", from an element on.",
        CodeBlock.of("runEntry($L, counts, element)", index));
  }

  private void run(String name, int index, int axes, String doc) {
    List<String> counts = List.of("x", axes > 1 ? "y" : "1", axes > 2 ? "z" : "1");
    binder.fluent(
        name,
        Lists.map(AXES.subList(0, axes), axis -> ParameterSpec.builder(int.class, axis).build()),
        doc,
        CodeBlock.of("runEntry($L, $L)", index, String.join(", ", counts)));
  }

  private void vertex(EntryInterface entry, int index) {
    List<ParameterSpec> buffers = new ArrayList<>();
    CodeBlock draw = CodeBlock.of("drawEntry($L)", index);
    for (VertexSlot slot : entry.vertexSlots()) {
      ParameterSpec buffer =
          ParameterSpec.builder(
                  RuntimeTypes.bufferOfMany(slot.parameter().type()), slot.reflected().javaName())
              .build();
      binder.arrayCodec(
          entry.name() + "." + buffers.size(), slot.layout(), slot.reflected().arrayStride());
      buffers.add(buffer);
      draw = CodeBlock.of("drawWith($L, $N)", draw, buffer);
    }
    binder.method(
        entry.decl().name(),
        buffers,
        RuntimeTypes.DRAW,
        "Returns a draw of the vertex entry {@code "
            + entry.decl().name()
            + "}, for a pass to take.",
        CodeBlock.of("return $L;\n", draw));
  }

  private void describedVertices(EntryInterface entry, int index) {
    if (!entry.vertexSlots().isEmpty()) {
      binder.method(
          entry.decl().name() + "From",
          List.of(ParameterSpec.builder(RuntimeTypes.named("Vertices"), "vertices").build()),
          RuntimeTypes.DRAW,
          "Returns a draw of {@code "
              + entry.decl().name()
              + "} whose layout is given at run time.",
          CodeBlock.of("return drawWith(drawEntry($L), vertices);\n", index));
    }
  }

  private void variants() {
    variant(
        "pipeline",
        List.of(ParameterSpec.builder(RuntimeTypes.DRAW_STATE, "state").build()),
        "this state",
        "state");
    binder
        .type
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(binder.name, "source")
                .addParameter(RuntimeTypes.DRAW_STATE, "state")
                .addParameter(int.class, "fragment")
                .addStatement("super(source, state, fragment)")
                .build())
        .addMethod(
            MethodSpec.methodBuilder("newVariant")
                .addModifiers(Modifier.PROTECTED)
                .returns(RuntimeTypes.BINDER)
                .addParameter(RuntimeTypes.DRAW_STATE, "state")
                .addParameter(int.class, "fragment")
                .addStatement("return new $T(this, state, fragment)", binder.name)
                .build());
  }

  private void variant(String name, List<ParameterSpec> parameters, String with, String argument) {
    binder.method(
        name,
        parameters,
        binder.name,
        "Returns the binder that shares this one's components, and draws with " + with + ".",
        CodeBlock.of("return ($T) variantWith($L);\n", binder.name, argument));
  }
}
