package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaClass;
import dev.shadegrown.processor.emit.java.JavaFile;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Slot;
import java.util.List;
import java.util.function.Predicate;

/** The entry points of this stage. The catalog must already have the types' codecs. */
public final class Binders {
  /** The class whose presence means that binders can be compiled. */
  public static final String RUNTIME_CLASS = RuntimeTypes.PACKAGE + ".Binder";

  private Binders() {}

  /** Whether the runtime can bind these; only browsers have external textures. */
  public static boolean canBind(List<Slot> slots) {
    return !Lists.any(slots, slot -> slot.variable().type() == Type.Handle.EXTERNAL_TEXTURE);
  }

  /** The canonical name of a shader's or a shared group's binder. */
  public static String nameOf(JavaName java) {
    return (java.packageName().isEmpty() ? "" : java.packageName() + ".")
        + RuntimeTypes.binderName(java);
  }

  /**
   * Generates a shader's binder.
   *
   * @param shader its {@code RUNTIME} interface
   * @param wgsl that variant's code
   * @param checking that of the code
   * @param hasBinder whether a shared group has, or will have, a binder of its own
   */
  public static JavaFile shader(
      ShaderInterface shader,
      String wgsl,
      Checking checking,
      CodecCatalog catalog,
      Predicate<JavaName> hasBinder) {
    return new ShaderBinder(shader, checking, catalog, hasBinder)
        .generate(wgsl)
        .file(shader.decl().java().packageName());
  }

  /** Generates a shared group's binder. */
  public static JavaFile group(JavaName java, List<Slot> slots, CodecCatalog catalog) {
    return group("public", java.packageName(), java, slots, catalog).file(java.packageName());
  }

  static JavaClass group(
      String modifiers, String packageName, JavaName java, List<Slot> slots, CodecCatalog catalog) {
    Encoder description = new Encoder().value(Reflector.group(slots));
    BinderClass binder =
        new BinderClass(
            modifiers, packageName, java, RuntimeTypes.GROUP_BINDER, catalog, description);
    for (ShaderDecl.Binding member : requireNonNull(slots.get(0).group()).bindings()) {
      Slot slot =
          slots.stream()
              .filter(s -> s.variable().equals(member.variable()))
              .findFirst()
              .orElseThrow();
      binder.resource(slot, String.valueOf(slots.indexOf(slot)));
      binder.codecs(slot);
    }
    return binder.finish(RuntimeTypes.named("GroupCode"), java.simple(), false);
  }
}
