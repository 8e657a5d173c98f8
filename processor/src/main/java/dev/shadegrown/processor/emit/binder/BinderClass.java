package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaClass;
import dev.shadegrown.processor.emit.java.Literals;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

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

  /** A method's parameter. */
  record Parameter(String type, String name) {}

  final JavaClass type;

  private final String packageName;
  private final CodecCatalog catalog;
  private final Encoder description;
  private final Set<String> signatures = new HashSet<>();
  private final List<Parameter> components = new ArrayList<>();
  private final List<String> setters = new ArrayList<>();

  /**
   * Starts a binder.
   *
   * @param description for the runtime, to which each codec is added after its key
   */
  BinderClass(
      String modifiers,
      String packageName,
      JavaName java,
      String base,
      CodecCatalog catalog,
      Encoder description) {
    this.packageName = packageName;
    this.catalog = catalog;
    this.description = description;
    String name = RuntimeTypes.binderName(java);
    type =
        new JavaClass(
            "Binds {@code " + java.simple() + "} to data on a GPU.",
            JavaClass.QUIET + modifiers + " final class",
            name);
    type.extend(base);
    type.method(
        "", "private " + name + "(" + RuntimeTypes.GPU + " gpu)", List.of("super(gpu, CODE);"));
  }

  /** Adds a public method that makes a call and returns the binder, and returns its name. */
  String fluent(String wish, List<Parameter> parameters, String doc, String call) {
    return method(wish, parameters, type.name(), doc, List.of(call + ";", "return this;"));
  }

  String method(
      String wish, List<Parameter> parameters, String result, String doc, List<String> body) {
    StringBuilder erased = new StringBuilder();
    for (Parameter parameter : parameters) {
      String full = parameter.type();
      int open = full.indexOf('<');
      erased.append(' ');
      erased.append(
          open < 0 ? full : full.substring(0, open) + full.substring(full.lastIndexOf('>') + 1));
    }
    String free = wish;
    while (INHERITED.contains(free) || !signatures.add(free + erased)) {
      free += "_";
    }
    type.method(doc, "public " + result + " " + free + declare(parameters), body);
    return free;
  }

  private static String declare(List<Parameter> parameters) {
    StringJoiner list = new StringJoiner(", ", "(", ")");
    for (Parameter parameter : parameters) {
      list.add(parameter.type() + " " + parameter.name());
    }
    return list.toString();
  }

  /** Adds a parameter of {@code bind} and its setter, whose call names it {@code value}. */
  void component(String component, String valueType, String call) {
    components.add(new Parameter(valueType, component));
    setters.add(
        fluent(
            component,
            List.of(new Parameter(valueType, "value")),
            "Sets {@code " + component + "} for the dispatches and draws that follow.",
            call));
  }

  /**
   * Adds a component that is a binding; {@code place} gives the runtime's arguments for its slot.
   */
  void resource(Slot slot, String place) {
    String component = requireNonNull(slot.decl()).name();
    component(component, RuntimeTypes.resource(slot), "putResource(" + place + ", value)");
    if (slot.entry().hasDynamicOffset()) {
      fluent(
          component,
          List.of(new Parameter("int", "element")),
          "Picks the element of its buffer that {@code " + component + "} is; at first the first.",
          "putElement(" + place + ", element)");
    }
  }

  void codec(String key, Layout layout) {
    catalog.describe(layout, packageName, description.value(key));
  }

  void arrayCodec(String key, Layout element, int stride) {
    catalog.describeArray(element, stride, packageName, description.value(key));
  }

  /** Adds the codecs of a slot's own value and, with a dynamic offset, of the array of them. */
  void codecs(Slot slot) {
    Layout layout = slot.layout();
    if (layout != null && slot.decl() != null) {
      codec(slot.name(), layout);
      if (slot.entry().hasDynamicOffset()) {
        arrayCodec(slot.name() + "[]", layout, requireNonNull(slot.entry().dynamicStride()));
      }
    }
  }

  /**
   * Adds {@code bind}, which takes every component, and the constant that the runtime reads.
   *
   * @param text the argument of that constant which precedes the description
   */
  JavaClass finish(String codeType, String text, boolean verify) {
    Set<String> taken = new HashSet<>();
    for (Parameter component : components) {
      taken.add(component.name());
    }
    String gpu = unused("gpu", taken);
    String binder = unused("binder", taken);
    List<Parameter> parameters = new ArrayList<>(components);
    parameters.add(0, new Parameter(RuntimeTypes.GPU, gpu));
    List<String> lines = new ArrayList<>();
    lines.add(type.name() + " " + binder + " = new " + type.name() + "(" + gpu + ");");
    for (int i = 0; i < components.size(); i++) {
      lines.add(binder + "." + setters.get(i) + "(" + components.get(i).name() + ");");
    }
    if (verify) {
      lines.add(binder + ".verifyBindings();");
    }
    lines.add("return " + binder + ";");
    type.method(
        "Returns a binder with these components.",
        "public static " + type.name() + " bind" + declare(parameters),
        lines);
    String code = "new " + codeType + description.arguments(Literals.string(text));
    type.constant("", "private", codeType, "CODE", code);
    return type;
  }

  private static String unused(String wish, Set<String> taken) {
    return taken.contains(wish) ? unused(wish + "_", taken) : wish;
  }
}
