package dev.shadegrown.processor.layout;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.Glsl;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives bindings their GLSL names, and points in GL's four flat namespaces. */
final class GlslPoints {
  /** The widest texture that every WebGL2 has. */
  private static final int DATA_TEXTURE_WIDTH = 2048;

  private final OutwardNames names;
  private final Needs needs;
  private final Map<Variable, Glsl.Binding> bindings = new HashMap<>();
  private final List<Glsl.CombinedSampler> samplers = new ArrayList<>();
  private int uniformBlocks;
  private int storageBlocks;
  private int images;
  private int units;

  GlslPoints(List<ShaderDecl.Binding> all, OutwardNames names, Needs needs) {
    this.names = names;
    this.needs = needs;
    // Loose names are another engine's, so they go first. Then what WebGL2 draws with gets the
    // low points, and what nothing reaches the high ones.
    List<ShaderDecl.Binding> ranked = new ArrayList<>(all);
    ranked.sort(Comparator.comparingInt(this::rank));
    ranked.forEach(this::add);
  }

  Glsl.@Nullable Binding of(Variable binding) {
    return bindings.get(binding);
  }

  /** For each texture, the pair that a plain load may go through comes first. */
  List<Glsl.CombinedSampler> samplers() {
    return List.copyOf(samplers);
  }

  private int rank(ShaderDecl.Binding binding) {
    if (binding.options().loose()) {
      return 0;
    }
    return drawn(binding.variable()) ? 1 : needs.stages(binding.variable()).isEmpty() ? 3 : 2;
  }

  private boolean drawn(Variable binding) {
    return Lists.any(needs.stages(binding), stage -> stage != Stage.COMPUTE);
  }

  private void add(ShaderDecl.Binding binding) {
    Variable variable = binding.variable();
    Type type = variable.type();
    String name = names.of(variable);
    if (type instanceof Type.Texture || type == Type.Handle.EXTERNAL_TEXTURE) {
      pairs(variable, name);
    } else if (type instanceof Type.StorageTexture) {
      bindings.put(variable, new Glsl.Binding(images++, null, null, List.of()));
    } else if (binding.options().uniform()) {
      List<String> loose = binding.options().loose() ? looseNames(type, name) : List.of();
      bindings.put(variable, new Glsl.Binding(uniformBlocks++, blockName(type, name), null, loose));
    } else if (!type.opaque()) {
      Glsl.DataTexture texture =
          drawn(variable) && needs.access(variable, binding.options()) == Access.READ
              ? new Glsl.DataTexture(
                  name, units++, "r32uint", DATA_TEXTURE_WIDTH, names.glsl(name + "_length"))
              : null;
      bindings.put(
          variable, new Glsl.Binding(storageBlocks++, blockName(type, name), texture, List.of()));
    }
  }

  private List<String> looseNames(Type type, String name) {
    return type instanceof Type.Struct struct
        ? Lists.map(
            struct.members(),
            member -> member.name().equals(name) ? name : names.glsl(member.name()))
        : List.of(name);
  }

  private String blockName(Type type, String name) {
    return names.glsl(
        type instanceof Type.Struct struct
            ? struct.name()
            : name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1) + "Block");
  }

  private void pairs(Variable texture, String name) {
    List<@Nullable Variable> met = needs.samplers(texture);
    List<Variable> paired = new ArrayList<>();
    for (Variable sampler : met) {
      if (sampler != null) {
        paired.add(sampler);
      }
    }
    paired.sort(Comparator.comparing(GlslPoints::compares));
    // A shadow sampler cannot load, and any other can.
    boolean alone = paired.isEmpty() || (met.contains(null) && compares(paired.get(0)));
    if (alone) {
      samplers.add(new Glsl.CombinedSampler(name, name, null, units++));
    }
    for (Variable sampler : paired) {
      boolean first = !alone && sampler.equals(paired.get(0));
      String samplerName = names.of(sampler);
      samplers.add(
          new Glsl.CombinedSampler(
              first ? name : names.glsl(name + "_" + samplerName), name, samplerName, units++));
    }
  }

  private static boolean compares(Variable sampler) {
    return sampler.type() == Type.Handle.COMPARISON_SAMPLER;
  }
}
