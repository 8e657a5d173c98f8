package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.Access;
import dev.shadegrown.Binding;
import dev.shadegrown.Fallback;
import dev.shadegrown.Group;
import dev.shadegrown.HostOwned;
import dev.shadegrown.Stage;
import dev.shadegrown.Storage;
import dev.shadegrown.Uniform;
import dev.shadegrown.Visibility;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Decides what one component of a shader or of a shared group becomes. */
final class BindingReader {
  private static final List<Integer> WHITE = List.of(255, 255, 255, 255);

  private final Workspace workspace;
  private final VariableElement field;
  private final Type type;
  private final @Nullable TypeElement group;
  private final List<ShaderDecl.Material> materials;
  private final @Nullable Group pinnedGroup;
  private final @Nullable Fallback fallback;
  private final String name;

  /** Reads a component of this type; {@code group} is the shared group that declares it. */
  BindingReader(
      Workspace workspace,
      VariableElement field,
      Type type,
      @Nullable TypeElement group,
      ComponentReader.Enclosing enclosing) {
    materials = enclosing.materials();
    pinnedGroup = enclosing.pinned();
    fallback = enclosing.fallback();
    this.workspace = workspace;
    this.field = field;
    this.type = type;
    this.group = group;
    name = ComponentReader.path(materials, field);
  }

  ShaderDecl.Binding read() throws InvalidDeclaration {
    Hints hints = HintReader.read(field, null);
    if (hints.system() != null) {
      throw refuse(
          "@"
              + hints.system().annotation()
              + " is for an entry's parameter or result; move it there");
    }
    forbid(
        "is for an entry's parameter or result; move it there",
        "Location",
        "Interpolate",
        "Invariant",
        "Format",
        "Attribute");
    if (group == null) {
      forbid(
          "is for a member of a @BindGroup; here the compiler infers it, so remove it",
          "Visibility");
    } else {
      forbid(
          "is for a component of a shader, not of a @BindGroup; move it there",
          "Constant",
          "Group",
          "HostOwned");
    }
    if (!(type instanceof Type.Texture texture
        && texture.element() == Scalar.FLOAT
        && !texture.depth())) {
      forbid("is for a texture of Vec4; remove it", "Unfilterable");
    }
    if (!canFallBack()) {
      forbid(
          "is for a texture of Vec4 or of depths that is not multisampled; remove it", "Fallback");
    }
    if (has("Constant")) {
      return override();
    }
    if (isPlain() && group == null) {
      forbid(
          "pins a binding, but "
              + name
              + " is a member of the shared params buffer; mark it @Uniform",
          "Group",
          "Binding");
      var options = ShaderDecl.Options.of(false, Packing.UNIFORM, Access.INFERRED, null, hints);
      return binding(Variable.Kind.PARAM, false, options);
    }
    forbid("is for a member of a struct; move it there", "Offset", "Size");
    return resource();
  }

  private boolean isPlain() {
    return !type.opaque()
        && !has("Uniform")
        && !has("Storage")
        && !has("HostOwned")
        && !needsStorage(type);
  }

  /** Whether a type with no annotation is a storage buffer: it can only be useful as one. */
  private static boolean needsStorage(Type type) {
    return type instanceof Type.Array
        || holdsAtomic(type)
        || (type instanceof Type.Struct struct
            && struct.members().get(struct.members().size() - 1).type() instanceof Type.Array tail
            && tail.runtimeSized());
  }

  private static boolean holdsAtomic(Type type) {
    if (type instanceof Type.Struct struct) {
      return struct.mutable()
          && struct.members().stream()
              .map(Type.Member::type)
              .distinct()
              .anyMatch(BindingReader::holdsAtomic);
    }
    return type instanceof Type.Array array
        ? holdsAtomic(array.element())
        : type instanceof Type.Atomic;
  }

  private ShaderDecl.Binding override() throws InvalidDeclaration {
    forbid(
        "does not go with @Constant, which is set when the pipeline is made; remove one of them",
        "Uniform",
        "Storage",
        "Group",
        "Binding",
        "HostOwned",
        "Offset",
        "Size",
        "Half");
    if (!(type instanceof Type.Enumeration || (type instanceof Scalar && type != Scalar.LONG))) {
      throw refuse(
          "a @Constant is one 32-bit number, a double, a boolean or an enum, not "
              + TypeNames.java(type)
              + "; remove @Constant, or declare one for each part");
    }
    return binding(Variable.Kind.OVERRIDE, false, ShaderDecl.Options.NONE);
  }

  private ShaderDecl.Binding resource() throws InvalidDeclaration {
    Uniform uniform = field.getAnnotation(Uniform.class);
    Storage storage = field.getAnnotation(Storage.class);
    HostOwned host = field.getAnnotation(HostOwned.class);
    if (uniform != null && storage != null) {
      throw refuse(name + " cannot be both @Uniform and @Storage; remove one of them");
    }
    if (type.opaque()) {
      forbid("is for data, and " + name + " is a texture or a sampler; remove it", "Uniform");
      if (!(type instanceof Type.StorageTexture)) {
        forbid("is for data and storage textures; remove it, or use a StorageTexture2D", "Storage");
      }
    }
    boolean isUniform =
        !type.opaque() && storage == null && (uniform != null || !needsStorage(type));
    boolean dynamic =
        (uniform != null && uniform.dynamic()) || (storage != null && storage.dynamic());
    boolean loose = host != null && host.loose();
    if (dynamic && (type.opaque() || loose)) {
      throw refuse("only a buffer has an offset; remove dynamic = true");
    }
    if (loose && type.holds(Type::isUnion)) {
      throw refuse(
          "a sealed interface needs a buffer, since its cases share bytes; remove loose = true");
    }
    if (loose && !isUniform) {
      throw refuse("only a uniform can be loose; remove loose = true");
    }
    boolean hasAccess = type instanceof Type.StorageTexture || (!type.opaque() && !isUniform);
    Access access =
        hasAccess ? access(storage == null ? Access.INFERRED : storage.value()) : Access.INFERRED;
    boolean writable = hasAccess && access != Access.READ;
    Binding pinned = field.getAnnotation(Binding.class);
    var options =
        new ShaderDecl.Options(
            isUniform,
            isUniform ? Packing.UNIFORM : Packing.STORAGE,
            access,
            dynamic,
            pinnedGroup == null ? null : HintReader.natural("Group", pinnedGroup.value()),
            pinned == null ? null : HintReader.natural("Binding", pinned.value()),
            host != null,
            loose,
            has("Unfilterable"),
            group == null ? null : visibility(group, writable),
            Hints.NONE);
    return binding(Variable.Kind.BINDING, writable, options);
  }

  private Access access(Access stated) throws InvalidDeclaration {
    if (holdsAtomic(type)) {
      if (stated == Access.READ) {
        throw refuse(
            "WGSL has no read-only atomics; remove Access.READ, or declare the numbers int");
      }
      return Access.READ_WRITE;
    }
    boolean texture = type instanceof Type.StorageTexture;
    if (stated == Access.INFERRED && group != null) {
      return texture ? Access.WRITE : Access.READ;
    }
    return stated == Access.WRITE && !texture ? Access.READ_WRITE : stated;
  }

  private Set<Stage> visibility(TypeElement owner, boolean writable) throws InvalidDeclaration {
    Visibility own = field.getAnnotation(Visibility.class);
    Visibility stated = own != null ? own : owner.getAnnotation(Visibility.class);
    Set<Stage> stages = EnumSet.noneOf(Stage.class);
    stages.addAll(List.of(stated == null ? Stage.values() : stated.value()));
    if (writable && stages.remove(Stage.VERTEX) && own != null) {
      throw refuse(
          name
              + " is writable, and WebGPU hides such bindings from the vertex stage; remove"
              + " Stage.VERTEX, or make it read-only");
    }
    return Collections.unmodifiableSet(stages);
  }

  private ShaderDecl.Binding binding(
      Variable.Kind kind, boolean writable, ShaderDecl.Options options) throws InvalidDeclaration {
    var variable =
        new Variable(name, type, kind, ClassFacts.doc(workspace, field), workspace.span(field));
    return new ShaderDecl.Binding(
        name, variable, writable, options, materials, isPlain(), fallback());
  }

  private boolean canFallBack() {
    return type instanceof Type.Texture texture
        && texture.element() == Scalar.FLOAT
        && texture.dimension() != Type.Dimension.D2_MULTISAMPLED;
  }

  private @Nullable List<Integer> fallback() throws InvalidDeclaration {
    if (!canFallBack() || (fallback == null && materials.isEmpty())) {
      return null;
    }
    boolean depth = ((Type.Texture) type).depth();
    if (fallback == null || (depth && !has("Fallback"))) {
      return WHITE;
    }
    List<Integer> bytes = new ArrayList<>();
    for (float channel : fallback.value()) {
      bytes.add(channel >= 0 && channel <= 1 ? Math.round(channel * 255) : -1);
    }
    if (bytes.size() != 4 || bytes.contains(-1)) {
      throw refuse(
          "@Fallback takes red, green, blue and alpha, each from 0 to 1; write, say, {0.5f, 0.5f,"
              + " 1, 1}");
    }
    if (depth && !bytes.equals(WHITE)) {
      throw refuse("a depth texture falls back to the depth 1; write @Fallback with no colour");
    }
    return List.copyOf(bytes);
  }

  private boolean has(String annotation) {
    return Annotations.has(field, annotation);
  }

  private void forbid(String why, String... annotations) throws InvalidDeclaration {
    HintReader.forbid(field, why, annotations);
  }

  private static InvalidDeclaration refuse(String message) {
    return new InvalidDeclaration(DeclarationTag.ANNOTATION, message);
  }
}
