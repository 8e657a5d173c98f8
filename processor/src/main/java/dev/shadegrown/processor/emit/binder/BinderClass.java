package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.reflect.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * A binder in the making: what those of shaders and of shared groups have in common. A method gets
 * the user's name, with an underscore added while that would clash.
 */
final class BinderClass {
  /** The names of the methods that a binder inherits and that a generated one could clash with. */
  private static final Set<String> INHERITED =
      Set.of(
          "clone",
          "drawEntry",
          "drawWith",
          "equals",
          "finalize",
          "getClass",
          "hashCode",
          "newVariant",
          "notify",
          "notifyAll",
          "putConstant",
          "putElement",
          "putFloat",
          "putGroup",
          "putInt",
          "putLong",
          "putResource",
          "putValue",
          "runEntry",
          "toString",
          "variantWith",
          "verifyBindings",
          "wait");

  final ClassName name;
  final TypeSpec.Builder type;

  private final CodecCatalog catalog;
  private final Set<String> signatures = new HashSet<>();
  private final List<ParameterSpec> components = new ArrayList<>();
  private final List<String> setters = new ArrayList<>();
  private final Encoder description;
  private final MaterialRecords materials;

  /** The material whose members are being added, and the statements that set them. */
  private ShaderDecl.@Nullable Material material;

  private final List<CodeBlock> members = new ArrayList<>();

  /** Starts a binder; each codec is added to the runtime's {@code description}, after its key. */
  BinderClass(
      ClassName name,
      ClassName base,
      JavaName java,
      CodecCatalog catalog,
      MaterialRecords materials,
      Encoder description) {
    this.materials = materials;
    this.description = description;
    this.name = name;
    this.catalog = catalog;
    type =
        JavaText.newClass(name.simpleName())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .superclass(base)
            .addAnnotation(JavaText.QUIET)
            .addJavadoc("Binds {@code $L} to data on a GPU.\n", java.simple())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addParameter(RuntimeTypes.GPU, "gpu")
                    .addStatement("super(gpu, CODE)")
                    .build());
  }

  static boolean isInherited(String method) {
    return INHERITED.contains(method);
  }

  /** Adds a public method that runs a statement and returns the binder, and returns its name. */
  String fluent(String preferred, List<ParameterSpec> parameters, String doc, CodeBlock statement) {
    return method(preferred, parameters, name, doc, CodeBlock.of("$L;\nreturn this;\n", statement));
  }

  String method(
      String preferred,
      List<ParameterSpec> parameters,
      TypeName result,
      String doc,
      CodeBlock body) {
    StringBuilder erased = new StringBuilder();
    for (ParameterSpec parameter : parameters) {
      TypeName raw =
          parameter.type() instanceof ParameterizedTypeName generic
              ? generic.rawType()
              : parameter.type();
      erased.append(' ').append(raw instanceof ClassName named ? named.canonicalName() : raw);
    }

    String free = preferred;
    while (INHERITED.contains(free) || !signatures.add(free + erased)) {
      free += "_";
    }
    type.addMethod(
        MethodSpec.methodBuilder(free)
            .addJavadoc("$L\n", doc)
            .addModifiers(Modifier.PUBLIC)
            .returns(result)
            .addParameters(parameters)
            .addCode(body)
            .build());
    return free;
  }

  /**
   * Adds a component, or the next member of a material.
   *
   * @param setter makes the statement that sets it, given the expression of its value
   */
  void component(ShaderDecl.Binding binding, Function<String, CodeBlock> setter) {
    if (binding.materials().isEmpty()) {
      component(binding.name(), RuntimeTypes.argument(binding), setter.apply("value"));
      return;
    }
    ShaderDecl.Material outermost = binding.materials().get(0);
    if (!outermost.equals(material)) {
      endMaterial();
      material = outermost;
      members.add(
          CodeBlock.of(
              "$T.requireNonNull(value, $S)", Objects.class, outermost.path() + " is null"));
    }
    members.add(setter.apply("value" + MaterialRecords.accessors(binding)));
  }

  private void endMaterial() {
    ShaderDecl.Material ended = material;
    if (ended != null) {
      material = null;
      component(ended.path(), materials.nameOf(ended), CodeBlock.join(members, ";\n"));
      members.clear();
    }
  }

  /** Adds a parameter of {@code bind} and its setter, whose statement names it {@code value}. */
  void component(String component, TypeName valueType, CodeBlock statement) {
    endMaterial();
    components.add(ParameterSpec.builder(valueType, component).build());
    setters.add(
        fluent(
            component,
            List.of(ParameterSpec.builder(valueType, "value").build()),
            "Sets {@code " + component + "} for the dispatches and draws that follow.",
            statement));
  }

  /**
   * Adds a component that is a binding; {@code place} gives the runtime's arguments for its slot.
   */
  void resource(BindingSlot slot, CodeBlock place) {
    ShaderDecl.Binding binding = requireNonNull(slot.decl());
    String component = binding.name();
    String method = RuntimeTypes.takesValue(binding) ? "putValue" : "putResource";
    component(binding, value -> CodeBlock.of("$N($L, $L)", method, place, value));
    if (slot.entry().hasDynamicOffset()) {
      fluent(
          component.replace('.', '_'),
          List.of(ParameterSpec.builder(int.class, "element").build()),
          "Picks the element of its buffer that {@code " + component + "} is; at first the first.",
          CodeBlock.of("putElement($L, element)", place));
    }
  }

  void codec(String key, Layout layout) {
    catalog.describe(layout, name.packageName(), description.value(key));
  }

  void arrayCodec(String key, Layout element, int stride) {
    catalog.describeArray(element, stride, name.packageName(), description.value(key));
  }

  /** Adds the codecs of a slot's own value and, with a dynamic offset, of the array of them. */
  void codecs(BindingSlot slot) {
    Layout layout = slot.layout();
    if (layout != null && (slot.decl() != null || slot.entry().role() == Role.ORIGINS)) {
      codec(slot.name(), layout);
      if (slot.entry().hasDynamicOffset()) {
        arrayCodec(slot.name() + "[]", layout, requireNonNull(slot.entry().dynamicStride()));
      }
    }
  }

  /**
   * Adds {@code bind}, which takes every component, and the field that the runtime reads. If that
   * field does not link, the class still initialises, so that {@code bind} can say to rebuild.
   *
   * @param text the argument of that field which precedes the description
   * @param dependencies the fields by which {@link StaleCode} checks the files that were reached
   */
  TypeSpec.Builder finish(
      ClassName codeType, String text, List<String> dependencies, boolean verify) {
    endMaterial();
    Set<String> taken = Set.copyOf(Lists.map(components, ParameterSpec::name));
    String gpu = unused("gpu", taken);
    String binder = unused("binder", taken);
    MethodSpec.Builder bind =
        MethodSpec.methodBuilder("bind")
            .addJavadoc("Returns a binder with these components.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(name)
            .addParameter(RuntimeTypes.GPU, gpu)
            .addParameters(components)
            .beginControlFlow("if ($T.LINK_ERROR != null)", name)
            .addStatement(
                "throw new $T($S, $T.LINK_ERROR)",
                IllegalStateException.class,
                StaleCode.otherVersion(name.simpleName()),
                name)
            .endControlFlow()
            .addStatement("$T $N = new $T($N)", name, binder, name, gpu);
    for (int i = 0; i < components.size(); i++) {
      bind.addStatement("$N.$N($N)", binder, setters.get(i), components.get(i));
    }
    if (verify) {
      bind.addStatement("$N.verifyBindings()", binder);
    }
    return type.addMethod(bind.addStatement("return $N", binder).build())
        .addField(codeType, "CODE", Modifier.PRIVATE, Modifier.STATIC)
        .addField(LinkageError.class, "LINK_ERROR", Modifier.PRIVATE, Modifier.STATIC)
        .addStaticBlock(
            CodeBlock.builder()
                .beginControlFlow("try")
                .add(
                    "CODE = new $T($L);\n",
                    codeType,
                    description.binderArguments(JavaText.string(text), dependencies))
                .nextControlFlow("catch ($T e)", LinkageError.class)
                .addStatement("LINK_ERROR = e")
                .endControlFlow()
                .build());
  }

  private static String unused(String preferred, Set<String> taken) {
    return taken.contains(preferred) ? unused(preferred + "_", taken) : preferred;
  }
}
