package dev.shadegrown.processor.emit.binder;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.emit.java.JavaText;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.ShaderDecl;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/** Generates for each material the record that binders take, which holds the GPU's resources. */
public final class MaterialRecords {
  private final String binderPackage;
  private final Predicate<JavaName> isSource;
  private final Predicate<String> exists;

  /**
   * Prepares for one binder.
   *
   * @param isSource whether a class is being compiled
   * @param exists whether generated code can name a class
   */
  public MaterialRecords(
      String binderPackage, Predicate<JavaName> isSource, Predicate<String> exists) {
    this.binderPackage = binderPackage;
    this.isSource = isSource;
    this.exists = exists;
  }

  /**
   * Generates the records that a binder with these bindings needs.
   *
   * @param written the names of those that this compilation has, to which it adds
   */
  public List<JavaFile> generate(List<ShaderDecl.Binding> bindings, Set<String> written) {
    List<JavaFile> files = new ArrayList<>();
    for (int first = 0; first < bindings.size(); first++) {
      List<ShaderDecl.Material> materials = bindings.get(first).materials();
      for (int depth = 0; depth < materials.size(); depth++) {
        ShaderDecl.Material material = materials.get(depth);
        ClassName name = nameOf(material);
        if (!isInLibrary(material) && written.add(name.canonicalName())) {
          files.add(JavaText.file(name.packageName(), record(name, bindings, first, depth)));
        }
      }
    }
    return files;
  }

  /** It is beside the material, unless that is in a jar which has no such record. */
  ClassName nameOf(ShaderDecl.Material material) {
    ClassName beside = beside(material);
    return isSource.test(material.java()) || isInLibrary(material)
        ? beside
        : ClassName.get(binderPackage, beside.simpleName());
  }

  private boolean isInLibrary(ShaderDecl.Material material) {
    return !isSource.test(material.java()) && exists.test(beside(material).canonicalName());
  }

  private static ClassName beside(ShaderDecl.Material material) {
    return ClassName.get(material.java().packageName(), material.stem() + "Gpu");
  }

  /** The calls that lead from the outermost record to a binding's value. */
  static String accessors(ShaderDecl.Binding binding) {
    StringBuilder calls = new StringBuilder();
    for (int depth = 0; depth < binding.materials().size(); depth++) {
      calls.append('.').append(member(binding, depth)).append("()");
    }
    return calls.toString();
  }

  /** The member of the material at this depth that is, or holds, the binding. */
  private static String member(ShaderDecl.Binding binding, int depth) {
    String name = binding.name().split("\\.", -1)[depth + 1];
    return BinderClass.isInherited(name) ? name + "_" : name;
  }

  /** The record of the material that the binding {@code first} starts, at this depth. */
  private TypeSpec record(ClassName name, List<ShaderDecl.Binding> bindings, int first, int depth) {
    ShaderDecl.Material material = bindings.get(first).materials().get(depth);
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    MethodSpec.Builder checks =
        MethodSpec.compactConstructorBuilder()
            .addJavadoc("Refuses null, except for a texture that has a fallback.\n")
            .addModifiers(Modifier.PUBLIC);
    Set<String> seen = new HashSet<>();
    for (ShaderDecl.Binding binding : bindings) {
      if (!binding.materials().contains(material) || !seen.add(member(binding, depth))) {
        continue;
      }
      String member = member(binding, depth);
      boolean nested = binding.materials().size() > depth + 1;
      TypeName type =
          nested ? nameOf(binding.materials().get(depth + 1)) : RuntimeTypes.argument(binding);
      components.addParameter(type, member);
      if (!type.isPrimitive() && (nested || binding.fallback() == null)) {
        checks.addStatement(
            "$T.requireNonNull($N, $S)",
            Objects.class,
            member,
            material.java().simple() + '.' + member + " is null");
      }
    }
    return TypeSpec.recordBuilder(name)
        .addJavadoc(
            "A {@code $L} whose textures and buffers are on a GPU.\n", material.java().simple())
        .addModifiers(Modifier.PUBLIC)
        .addAnnotation(JavaText.QUIET)
        .recordConstructor(components.build())
        .addMethod(checks.build())
        .build();
  }
}
