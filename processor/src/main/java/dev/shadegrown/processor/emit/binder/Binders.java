package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.processor.emit.java.CodecCatalog;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.ShaderInterface;
import java.util.List;
import java.util.function.Predicate;

/** The entry points of this stage. The catalog must already have the types' codecs. */
public final class Binders {
  /** The class whose presence means that binders can be compiled. */
  public static final String RUNTIME_CLASS = RuntimeTypes.BINDER.canonicalName();

  private Binders() {}

  /** Whether the runtime can bind these; only browsers have external textures. */
  public static boolean canBind(List<BindingSlot> slots) {
    return !Lists.any(slots, slot -> slot.variable().type() == Type.Handle.EXTERNAL_TEXTURE);
  }

  /** The canonical name of a shader's or a shared group's binder. */
  public static String nameOf(JavaName java) {
    return RuntimeTypes.binderOf(java).canonicalName();
  }

  /**
   * Generates a shader's binder.
   *
   * @param shader its {@code RUNTIME} interface
   * @param wgsl that variant's code
   * @param sites what that code can report
   * @param hasBinder whether a shared group has, or will have, a binder of its own
   * @param dependencies what tells at run time whether code in other files has changed
   */
  public static JavaFile shader(
      ShaderInterface shader,
      String wgsl,
      RuntimePlan plan,
      List<Site> sites,
      CodecCatalog catalog,
      MaterialRecords materials,
      Predicate<JavaName> hasBinder,
      List<String> dependencies) {
    return JavaText.file(
        shader.decl().java().packageName(),
        new ShaderBinder(shader, plan, sites, catalog, materials, hasBinder)
            .generate(wgsl, dependencies));
  }

  /** Generates a shared group's binder. */
  public static JavaFile group(
      JavaName java, List<BindingSlot> slots, CodecCatalog catalog, MaterialRecords materials) {
    return JavaText.file(
        java.packageName(),
        group(RuntimeTypes.binderOf(java), java, slots, catalog, materials).build());
  }

  static TypeSpec.Builder group(
      ClassName name,
      JavaName java,
      List<BindingSlot> slots,
      CodecCatalog catalog,
      MaterialRecords materials) {
    BinderClass binder =
        new BinderClass(
            name,
            RuntimeTypes.GROUP_BINDER,
            java,
            catalog,
            materials,
            new Encoder().value(Reflector.group(slots)));
    for (ShaderDecl.Binding member : requireNonNull(slots.get(0).group()).bindings()) {
      BindingSlot slot =
          slots.stream()
              .filter(s -> s.declared().equals(member.variable()))
              .findFirst()
              .orElseThrow();
      binder.resource(slot, CodeBlock.of("$L", slots.indexOf(slot)));
      binder.codecs(slot);
    }
    return binder.finish(RuntimeTypes.named("GroupCode"), java.simple(), List.of(), false);
  }
}
