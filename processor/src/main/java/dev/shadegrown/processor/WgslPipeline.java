package dev.shadegrown.processor;

import dev.shadegrown.internal.RuntimePlan;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.emit.binder.Binders;
import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.processor.emit.reflection.Reflector;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.wgsl.WgslInterface;
import dev.shadegrown.processor.lower.glsl.GlslTag;
import dev.shadegrown.processor.print.WgslPrinter;
import dev.shadegrown.processor.wgsl.NativeText;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What stands in for {@link Pipeline} where a shader's code is a WGSL file. */
final class WgslPipeline {
  private WgslPipeline() {}

  /** Compiles a declaration that matches its file; null after an error. */
  static Pipeline.@Nullable Result run(
      WgslInterface.Result matched,
      WgslFile file,
      Options options,
      boolean hasRuntime,
      Diagnostics diagnostics) {
    ShaderInterface shader = matched.shader();
    String reason = "its code is " + file.source().name() + ", and WGSL is not translated to GLSL";
    if (options.glsl().demanded()) {
      diagnostics.error(
          GlslTag.GLSL_DIALECT,
          shader.decl().span(),
          "the build demands GLSL of this shader, but "
              + reason
              + "; write the shader in Java, or let -Ashadegrown.glsl choose with es or desktop");
      return null;
    }
    Map<String, Glsl.Form> forms = new HashMap<>();
    shader
        .entries()
        .forEach(one -> forms.put(one.decl().name(), new Glsl.Form(null, null, reason)));
    Reflection reflection =
        withoutGlsl(Reflector.reflect(shader, forms), List.copyOf(matched.overrides().values()));
    Pipeline.Checked checked =
        hasRuntime && Binders.canBind(shader.slots())
            ? new Pipeline.Checked(
                shader,
                NativeText.of(
                    file,
                    matched.entries(),
                    Set.copyOf(Lists.map(matched.overrides().values(), WgslFile.Constant::name))),
                RuntimePlan.unchecked(matched.entries().size(), matched.immutableResults()),
                List.of(),
                List.of())
            : null;
    var reflected = new Pipeline.Reflected(Map.of(), reflection);
    return new Pipeline.Result(
        shader,
        new WgslPrinter.Printed(file.source().text(), List.of()),
        reflected,
        ReflectionJson.write(reflection),
        options.export() == null ? null : reflected,
        checked);
  }

  private static Reflection withoutGlsl(Reflection all, List<WgslFile.Constant> overrides) {
    List<PipelineConstant> constants = new ArrayList<>();
    for (PipelineConstant one : all.overrides()) {
      Integer id = overrides.get(constants.size()).id();
      constants.add(new PipelineConstant(one.name(), id, one.javaName(), one.type(), null, null));
    }
    return new Reflection(
        all.version(),
        all.name(),
        all.javaType(),
        all.bindGroups(),
        all.entries(),
        constants,
        all.requiredFeatures(),
        all.requiredLimits(),
        List.of(),
        null);
  }
}
