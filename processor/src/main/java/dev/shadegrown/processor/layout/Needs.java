package dev.shadegrown.processor.layout;

import dev.shadegrown.Access;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.TextureSamplerPair;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.Use;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.BindEntry.SampleType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a shader's code needs of each binding, generated ones included. */
final class Needs {
  private final List<Program.Entry> entries;
  private final Usage usage;
  private final Generated generated;
  private final @Nullable Params params;
  private final Variant variant;

  Needs(
      List<Program.Entry> entries,
      Usage usage,
      Generated generated,
      @Nullable Params params,
      Variant variant) {
    this.entries = entries;
    this.usage = usage;
    this.generated = generated;
    this.params = params;
    this.variant = variant;
  }

  List<Program.Entry> entries() {
    return entries;
  }

  Variant variant() {
    return variant;
  }

  Reach all() {
    return usage.all();
  }

  @Nullable Use use(Program.Entry entry, Variable variable) {
    return usage.of(entry.signature()).use(variable);
  }

  /** Whether an entry reaches a binding, now or once it is lowered. */
  boolean reaches(Program.Entry entry, Variable binding) {
    Reach reach = usage.of(entry.signature());
    boolean checked = generated.faults() != null && entry.decl().stage() == Stage.COMPUTE;
    if (generated.objects().bindings().contains(binding)) {
      return checked;
    }
    if (params == null || !binding.equals(params.variable())) {
      return reach.reaches(generated.arrays().ownerOf(binding))
          || (checked && binding.equals(generated.faults()))
          || (entry.decl().stage() == Stage.COMPUTE && binding.equals(generated.scratch()));
    }
    return checked
        || entry.decl().index() != null
        || Lists.any(params.members(), reach::reaches)
        || Lists.any(
            generated.lengths().keySet(),
            array -> variant == Variant.RUNTIME ? reach.reaches(array) : reach.readsLength(array));
  }

  Set<Stage> stages(Variable binding) {
    Set<Stage> stages = EnumSet.noneOf(Stage.class);
    for (Program.Entry entry : entries) {
      if (reaches(entry, binding)) {
        stages.add(entry.decl().stage());
      }
    }
    return stages;
  }

  /** The access to a storage buffer or a storage texture; never {@code INFERRED}. */
  Access access(Variable binding, ShaderDecl.Options options) {
    if (options.access() != Access.INFERRED) {
      return options.access();
    }
    boolean writes = all().writes(binding);
    if (!(binding.type() instanceof Type.StorageTexture)) {
      return writes ? Access.READ_WRITE : Access.READ;
    }
    if (writes) {
      return all().reads(binding) ? Access.READ_WRITE : Access.WRITE;
    }
    return all().reads(binding) || stages(binding).contains(Stage.VERTEX)
        ? Access.READ
        : Access.WRITE;
  }

  SampleType sampleType(Variable binding, Type.Texture texture, ShaderDecl.Options options) {
    if (texture.depth()) {
      return SampleType.DEPTH;
    }
    if (texture.element() != Scalar.FLOAT) {
      return texture.element() == Scalar.INT ? SampleType.SINT : SampleType.UINT;
    }
    boolean shared = options.visibility() != null;
    return texture.dimension() != Type.Dimension.D2_MULTISAMPLED
            && !options.unfilterable()
            && (shared || all().filters(binding))
        ? SampleType.FLOAT
        : SampleType.UNFILTERABLE_FLOAT;
  }

  /** The samplers that a texture meets, with null where it is loaded or measured. */
  List<@Nullable Variable> samplers(Variable texture) {
    List<@Nullable Variable> samplers = new ArrayList<>();
    for (TextureSamplerPair pair : all().pairs()) {
      if (pair.texture().equals(texture)) {
        samplers.add(pair.sampler());
      }
    }
    return samplers;
  }
}
