package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.Fallback;
import dev.shadegrown.Group;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Reads one component as bindings. No buffer can hold a texture or a sampler, so a class that has
 * some, a material, stands for its members, each as if it were a component.
 */
final class ComponentReader {
  /** The materials around a field, and the nearest of the annotations that reach their members. */
  record Enclosing(
      List<ShaderDecl.Material> materials, @Nullable Group pinned, @Nullable Fallback fallback) {
    Enclosing and(VariableElement field) {
      Group ownGroup = field.getAnnotation(Group.class);
      Fallback ownFallback = field.getAnnotation(Fallback.class);
      return new Enclosing(
          materials,
          ownGroup != null ? ownGroup : pinned,
          ownFallback != null ? ownFallback : fallback);
    }
  }

  private static final int MAX_DEPTH = 16;
  private static final int MAX_MEMBERS = 1000;

  private final Workspace workspace;
  private final TypeReader types;
  private final HostData host;
  private final @Nullable TypeElement group;
  private final List<ShaderDecl.Binding> bindings = new ArrayList<>();

  /** Prepares to read a component of a shader, or of the shared {@code group}. */
  ComponentReader(
      Workspace workspace, TypeReader types, HostData host, @Nullable TypeElement group) {
    this.workspace = workspace;
    this.types = types;
    this.host = host;
    this.group = group;
  }

  List<ShaderDecl.Binding> read(VariableElement field, TypeMirror mirror)
      throws InvalidDeclaration {
    add(field, mirror, new Enclosing(List.of(), null, null));
    return bindings;
  }

  /** The name of a field within these materials. */
  static String path(List<ShaderDecl.Material> materials, VariableElement field) {
    String name = field.getSimpleName().toString();
    return materials.isEmpty() ? name : materials.get(materials.size() - 1).path() + '.' + name;
  }

  private void add(VariableElement field, TypeMirror mirror, Enclosing enclosing)
      throws InvalidDeclaration {
    if (!field.getModifiers().contains(Modifier.FINAL)) {
      throw new InvalidDeclaration(
          DeclarationTag.SHADER_CLASS,
          field.getSimpleName()
              + " is a binding, which no invocation can assign; declare it final,"
              + " and keep results in an array");
    }

    if (mirror instanceof DeclaredType declared && isMaterial(declared, new HashSet<>())) {
      addMembers(field, declared, enclosing.and(field));
    } else {
      Type type = types.type(mirror, field);
      host.add(mirror, type);
      bindings.add(new BindingReader(workspace, field, type, group, enclosing.and(field)).read());
    }
  }

  private void addMembers(VariableElement field, DeclaredType mirror, Enclosing enclosing)
      throws InvalidDeclaration {
    List<ShaderDecl.Material> outer = enclosing.materials;
    TypeElement element = (TypeElement) mirror.asElement();
    String name = element.getSimpleName().toString();
    HintReader.forbidBindingAnnotations(
        field,
        "does not apply to "
            + name
            + ", which holds textures or samplers, so that each member is"
            + " bound by itself; put it on a member");
    if (group != null) {
      HintReader.forbid(
          field, "is for a component of a shader, not of a @BindGroup; move it there", "Group");
    }
    if (!element.getModifiers().contains(Modifier.FINAL) || ClassFacts.isInner(element)) {
      throw refuse(
          name
              + " holds textures or samplers, so the shader must know all that it is;"
              + " make it a record, or a static final class");
    }
    if (outer.size() == MAX_DEPTH || bindings.size() >= MAX_MEMBERS) {
      throw refuse(
          name
              + " holds itself, or is in a material over "
              + MAX_DEPTH
              + " deep or of over "
              + MAX_MEMBERS
              + " members; give it fewer");
    }
    host.checkAccessors(element);
    JavaName java = ClassFacts.name(workspace, element, List.of());
    // A shader has a binder of the plain name.
    String stem =
        java.flat() + arguments(mirror) + (Annotations.has(element, "Shader") ? "Material" : "");
    List<ShaderDecl.Material> materials = new ArrayList<>(outer);
    materials.add(new ShaderDecl.Material(path(outer, field), java, stem));
    var inner = new Enclosing(List.copyOf(materials), enclosing.pinned, enclosing.fallback);
    for (VariableElement member : ClassFacts.fields(element)) {
      try {
        add(member, workspace.types().asMemberOf(mirror, member), inner);
      } catch (InvalidDeclaration refusal) {
        throw refusal.in(member);
      }
    }
  }

  private static String arguments(DeclaredType mirror) {
    StringBuilder words = new StringBuilder();
    for (TypeMirror argument : mirror.getTypeArguments()) {
      words
          .append('_')
          .append(argument.toString().replaceAll("[\\w$]+\\.", "").replaceAll("\\W+", "_"));
    }
    return words.toString().replaceAll("_+$", "");
  }

  private static boolean isMaterial(DeclaredType mirror, Set<TypeElement> seen)
      throws InvalidDeclaration {
    TypeElement element = (TypeElement) mirror.asElement();
    if (!element.getKind().isClass()
        || element.getKind() == ElementKind.ENUM
        || BuiltInTypes.of(mirror) != null
        || BuiltInTypes.name(mirror).startsWith("java.")
        || Annotations.has(element, "BindGroup")) {
      return false;
    }
    List<TypeMirror> held = new ArrayList<>(mirror.getTypeArguments());
    if (seen.add(element)) {
      ClassFacts.fields(element).forEach(field -> held.add(field.asType()));
    }
    for (TypeMirror each : held) {
      if (each instanceof DeclaredType declared
          && (BuiltInTypes.isOpaque(declared) || isMaterial(declared, seen))) {
        return true;
      }
    }
    return false;
  }

  private static InvalidDeclaration refuse(String message) {
    return new InvalidDeclaration(DeclarationTag.DATA_TYPE, message);
  }
}
