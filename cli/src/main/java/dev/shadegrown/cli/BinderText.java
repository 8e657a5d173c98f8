package dev.shadegrown.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.util.TreeScanner;
import dev.shadegrown.generated.Encoded;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.ShaderCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The two texts that a shader's binder gives to {@link ShaderCode}, less what {@link StaleCode}
 * reads.
 */
record BinderText(String wgsl, String description) {
  /**
   * Reads them from a generated file, by the binder's name. Loading it could run the user's code.
   */
  static Map<String, BinderText> in(CompilationUnitTree unit) {
    Map<String, BinderText> found = new HashMap<>();
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    new TreeScanner<@Nullable Void, String>() {
      @Override
      public @Nullable Void visitClass(ClassTree type, String outer) {
        return super.visitClass(type, prefix + type.getSimpleName());
      }

      @Override
      public @Nullable Void visitNewClass(NewClassTree creation, String binder) {
        if (creation.getIdentifier().toString().matches("(.*\\.)?ShaderCode")) {
          List<? extends ExpressionTree> arguments = creation.getArguments();
          found.put(
              binder,
              new BinderText(text(arguments.get(1)), StaleCode.body(text(arguments.get(2)))));
        }
        return null;
      }
    }.scan(unit, "");
    return found;
  }

  /** A generated string is a literal, or a {@code String.join} of such strings. */
  private static String text(ExpressionTree tree) {
    if (tree instanceof MethodInvocationTree join) {
      List<String> parts = join.getArguments().stream().map(BinderText::text).toList();
      return String.join(parts.getFirst(), parts.subList(1, parts.size()));
    }
    return (String) ((LiteralTree) tree).getValue();
  }

  private Reflection reflection() {
    return new Encoded(description).reflection();
  }

  /** The shader's name in Java, without its package. */
  String shaderName() {
    return reflection().javaType().replaceFirst(".*\\.", "").replace('$', '.');
  }

  /**
   * What the binder's methods and the buffers' bytes depend on, by component and entry. The rest of
   * the reflection follows from the bodies, and the runtime adapts to it.
   */
  Map<String, List<?>> layout() {
    Reflection reflection = reflection();
    Map<String, List<?>> parts = new LinkedHashMap<>();
    for (GroupLayout group : reflection.bindGroups()) {
      String owner = "the component " + (group.javaName() == null ? "" : group.javaName() + ".");
      for (BindEntry binding : group.entries()) {
        if (binding.role() == Role.PARAMS && binding.layout() instanceof TypeLayout.Struct params) {
          params.members().stream()
              .filter(member -> member.role() == null)
              .forEach(member -> parts.put(owner + member.javaName(), List.of(member)));
        } else if (binding.role() == null) {
          parts.put(owner + binding.javaName(), layoutOf(binding, group));
        }
      }
    }
    for (PipelineConstant constant : reflection.overrides()) {
      if (constant.role() == null) {
        int index = reflection.overrides().indexOf(constant);
        parts.put("the component " + constant.javaName(), List.of(index, constant));
      }
    }
    for (EntryPoint entry : reflection.entries()) {
      int index = reflection.entries().indexOf(entry);
      parts.put(
          "the entry " + entry.javaName(),
          Arrays.asList(index, entry.stage(), entry.indexDimensions(), entry.vertexBuffers()));
    }
    return parts;
  }

  private static List<?> layoutOf(BindEntry binding, GroupLayout group) {
    return Arrays.asList(
        group.group(),
        group.entries().indexOf(binding),
        binding.binding(),
        binding.resourceKind(),
        binding.textureDim(),
        binding.textureElem(),
        binding.storageFormat(),
        binding.samplerType(),
        binding.fallback(),
        binding.hasDynamicOffset(),
        binding.layout(),
        // A shared group's own binder is never swapped.
        group.javaName() == null
            ? null
            : Arrays.asList(
                binding.visibility(),
                binding.access(),
                binding.sampleType(),
                binding.storageAccess()));
  }
}
