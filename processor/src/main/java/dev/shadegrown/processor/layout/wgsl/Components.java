package dev.shadegrown.processor.layout.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Pairs a shader's components with its file's bindings and overrides, and checks each pair. */
final class Components {
  /** The components, with all that the file says of them. */
  final List<ShaderDecl.Component> completed = new ArrayList<>();

  /** By the variable of a completed component. */
  final Map<Variable, WgslFile.Binding> bindings = new LinkedHashMap<>();

  final Map<Variable, WgslFile.Constant> overrides = new LinkedHashMap<>();

  private final WgslFile file;
  private final WgslFile.Reached reached;
  private final Mismatches mismatches;

  /** The position of each component's partner among the bindings, and then the overrides. */
  private final Map<Variable, Integer> partners = new HashMap<>();

  /** With {@code whole}, even the bindings that are not reached need components. */
  Components(
      ShaderDecl decl,
      WgslFile file,
      WgslFile.Reached reached,
      boolean whole,
      Mismatches mismatches) {
    this.file = file;
    this.reached = reached;
    this.mismatches = mismatches;
    List<ShaderDecl.Binding> all = decl.bindings();
    List<String> names = new ArrayList<>(Lists.map(file.bindings(), WgslFile.Binding::name));
    names.addAll(Lists.map(file.overrides(), WgslFile.Constant::name));
    int[] paired = JavaNames.pair(Lists.map(all, ShaderDecl.Binding::name), names);
    for (int i = 0; i < paired.length; i++) {
      partners.put(all.get(i).variable(), paired[i]);
    }
    for (ShaderDecl.Component component : decl.components()) {
      completed.add(
          component instanceof ShaderDecl.Group group
              ? group(group)
              : own((ShaderDecl.Binding) component, names));
    }
    checkSlots(decl.span());
    checkMissing(decl, file.bindingsOf(reached, whole));
  }

  /** The variable of the component for a binding. */
  @Nullable Variable variable(String binding) {
    for (Map.Entry<Variable, WgslFile.Binding> entry : bindings.entrySet()) {
      if (entry.getValue().name().equals(binding)) {
        return entry.getKey();
      }
    }
    return null;
  }

  private int partner(ShaderDecl.Binding java) {
    return requireNonNull(partners.get(java.variable()));
  }

  private ShaderDecl.Binding own(ShaderDecl.Binding java, List<String> names) {
    int partner = partner(java);
    if (partner < 0) {
      mismatches.report(
          java.variable().span(),
          file.source().name()
              + " has no binding or override named "
              + java.name()
              + (names.isEmpty() ? "" : ", only " + String.join(", ", names))
              + "; rename or remove this component");
      return java;
    }
    return partner < file.bindings().size()
        ? binding(java, file.bindings().get(partner))
        : override(java, file.overrides().get(partner - file.bindings().size()));
  }

  /** A shared group may hold more than the file uses. */
  private ShaderDecl.Group group(ShaderDecl.Group group) {
    Integer number = group.group();
    boolean used = false;
    for (ShaderDecl.Binding member : group.bindings()) {
      int partner = partner(member);
      if (partner < 0 || partner >= file.bindings().size()) {
        continue;
      }
      WgslFile.Binding wgsl = file.bindings().get(partner);
      used = true;
      number = Objects.requireNonNullElse(number, wgsl.group());
      if (number != wgsl.group()) {
        mismatches.report(
            group.span(),
            group.name()
                + " is group "
                + number
                + ", but its member "
                + member.name()
                + " is in group "
                + wgsl.group()
                + " in WGSL; give each group a record of its own, and remove any @Group",
            wgsl.position());
      }
      bindings.put(member.variable(), wgsl);
      check(member, wgsl);
    }
    if (!used) {
      mismatches.report(
          group.span(),
          "no member of "
              + group.java().simple()
              + " has the name of a binding in "
              + file.source().name()
              + "; rename them, or remove this component");
    }
    return new ShaderDecl.Group(
        group.name(), group.java(), group.bindings(), number, group.hostClasses(), group.span());
  }

  private ShaderDecl.Binding binding(ShaderDecl.Binding java, WgslFile.Binding wgsl) {
    ShaderDecl.Options stated = java.options();
    Variable variable = restated(java.variable(), java.variable().type(), Variable.Kind.BINDING);
    bindings.put(variable, wgsl);
    checkNumber(java, "Group", stated.group(), wgsl.group(), wgsl);
    checkNumber(java, "Binding", stated.binding(), wgsl.binding(), wgsl);
    Packing packing = check(java, wgsl);
    // The interface would refuse what core WebGPU lacks, and a file may ask for more.
    Access access = WgslInterface.needsTier2(wgsl) ? Access.WRITE : wgsl.access();
    return new ShaderDecl.Binding(
        java.name(),
        variable,
        access != Access.READ && access != Access.INFERRED,
        new ShaderDecl.Options(
            wgsl.uniform(),
            packing == null ? Packing.STORAGE : packing,
            access,
            stated.dynamic(),
            wgsl.group(),
            wgsl.binding(),
            stated.hostOwned(),
            false,
            stated.unfilterable(),
            null,
            Hints.NONE),
        java.materials(),
        java.plain(),
        java.fallback());
  }

  private void checkNumber(
      ShaderDecl.Binding java,
      String annotation,
      @Nullable Integer stated,
      int wanted,
      WgslFile.Binding wgsl) {
    if (stated != null && stated != wanted) {
      mismatches.report(
          java.variable().span(),
          "@%s(%s) differs from the file, which has %s; remove it, since the file gives the numbers"
              .formatted(annotation, stated, wanted),
          wgsl.position());
    }
  }

  /** Checks all but a binding's numbers, and returns the packing of a buffer that matches. */
  private @Nullable Packing check(ShaderDecl.Binding java, WgslFile.Binding wgsl) {
    Variable variable = java.variable();
    ShaderDecl.Options stated = java.options();
    boolean buffer = !(wgsl.type() instanceof WgslType.Opaque);
    String problem = null;
    if (variable.kind() == Variable.Kind.OVERRIDE) {
      problem = " is a @Constant in Java, and a binding in WGSL";
    } else if (buffer
        ? variable.type().opaque()
        : TypeMatch.ofBytes(variable.type(), wgsl.type()) != null) {
      Type type = variable.type();
      String own = type.opaque() ? mismatches.spelling.opaque(type) : TypeMatch.describe(type);
      problem = " is " + own + " in Java, and " + wgsl.type() + " in WGSL";
    } else if (buffer
        && variable.kind() == Variable.Kind.BINDING
        && stated.uniform() != wgsl.uniform()) {
      problem =
          stated.uniform()
              ? " is a uniform buffer in Java, and a storage buffer in WGSL"
              : " is a storage buffer in Java, and a uniform buffer in WGSL";
    } else if (stated.access() != Access.INFERRED && stated.access() != wgsl.access()) {
      problem =
          " has the access " + stated.access() + " in Java, and " + wgsl.access() + " in WGSL";
    }
    if (problem != null) {
      mismatches.report(
          variable.span(),
          java.name() + problem + "; write " + mismatches.component(wgsl, java.name()),
          wgsl.position());
    }
    return problem == null && buffer ? BufferMatch.packing(java, wgsl, mismatches) : null;
  }

  private ShaderDecl.Binding override(ShaderDecl.Binding java, WgslFile.Constant wgsl) {
    Type given = java.variable().type();
    Type wanted = requireNonNull(JavaSpelling.numeric(wgsl.type()));
    boolean enumerated = given instanceof Type.Enumeration && wanted == Type.Scalar.INT;
    boolean fits =
        enumerated
            || given.equals(wanted)
            || (given == Type.Scalar.INT && wanted == Type.Scalar.UINT)
            || (given == Type.Scalar.FLOAT && wanted == Type.Scalar.HALF);
    if (!fits || wanted.wide() || java.variable().kind() == Variable.Kind.BINDING) {
      mismatches.report(
          java.variable().span(),
          java.name()
              + " is "
              + (fits ? "a buffer" : TypeMatch.describe(given))
              + " in Java, and an override of "
              + wgsl.type()
              + " in WGSL; write "
              + mismatches.spelling.constant(wgsl)
              + " "
              + java.name(),
          wgsl.position());
    }
    Variable variable =
        restated(java.variable(), enumerated ? given : wanted, Variable.Kind.OVERRIDE);
    overrides.put(variable, wgsl);
    return new ShaderDecl.Binding(
        java.name(),
        variable,
        false,
        ShaderDecl.Options.NONE,
        java.materials(),
        java.plain(),
        null);
  }

  private static Variable restated(Variable variable, Type type, Variable.Kind kind) {
    return new Variable(variable.name(), type, kind, variable.doc(), variable.span());
  }

  private void checkSlots(Span shader) {
    List<WgslFile.Binding> all = List.copyOf(bindings.values());
    for (int i = 0; i < all.size(); i++) {
      WgslFile.Binding later = all.get(i);
      for (WgslFile.Binding earlier : Lists.filter(all.subList(0, i), later::sharesSlot)) {
        mismatches.report(shader, sharedSlot(earlier, later), later.position());
      }
    }
  }

  private static String sharedSlot(WgslFile.Binding first, WgslFile.Binding second) {
    return first.name()
        + " and "
        + second.name()
        + " have the same @group and @binding, and a shader has one layout; declare a shader for"
        + " each, and name the entries that use it, as in entries = \"main\"";
  }

  private void checkMissing(ShaderDecl decl, List<WgslFile.Binding> needed) {
    List<String> missing = new ArrayList<>();
    List<Integer> positions = new ArrayList<>();
    for (WgslFile.Binding binding : needed) {
      if (!bindings.containsValue(binding)) {
        for (WgslFile.Binding other : Lists.filter(needed, binding::sharesSlot)) {
          if (!other.equals(binding)) {
            mismatches.report(decl.span(), sharedSlot(other, binding), binding.position());
          }
        }
        missing.add(mismatches.component(binding));
        positions.add(binding.position());
      }
    }
    for (WgslFile.Constant override : file.overrides()) {
      if (!override.optional()
          && reached.names().contains(override.name())
          && !overrides.containsValue(override)) {
        missing.add(
            mismatches.spelling.constant(override) + " " + JavaNames.variable(override.name()));
        positions.add(override.position());
      }
    }
    if (!missing.isEmpty()) {
      StringBuilder text = new StringBuilder(decl.java().simple());
      text.append(" lacks a component for what the file declares; add ");
      text.append(String.join(", ", missing));
      positions.forEach(position -> text.append(file.source().note(position)));
      mismatches.report(decl.span(), text.toString());
    }
  }
}
