package dev.shadegrown.processor.lower.glsl;

import dev.shadegrown.Sampling;
import dev.shadegrown.Stage;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.lower.target.Template;
import dev.shadegrown.reflect.BindEntry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what keeps an entry out of a dialect. */
final class DialectSupport {
  /** Something that the dialect lacks, and where the entry uses it. */
  record Obstacle(String lack, Span span) {}

  private final Dialect dialect;
  private final Set<Type> seen = new HashSet<>();
  private final List<Obstacle> found = new ArrayList<>();

  private DialectSupport(Dialect dialect) {
    this.dialect = dialect;
  }

  /** The first obstacle, or null; {@code program} holds only what the entry reaches. */
  static @Nullable Obstacle first(Program program, EntryInterface entry, Dialect dialect) {
    DialectSupport obstacles = new DialectSupport(dialect);
    Span span = entry.decl().span();
    obstacles.refuse(
        entry.decl().stage() == Stage.COMPUTE && !dialect.computes(), "compute shaders", span);
    Rewrites.concat(entry.inputs(), entry.outputs()).forEach(port -> obstacles.port(port, span));
    entry.bindings().forEach(obstacles::binding);
    program.functions().forEach(function -> obstacles.function(function, entry));
    return obstacles.found.isEmpty() ? null : obstacles.found.get(0);
  }

  private void port(Port port, Span span) {
    SystemValue system = port.system();
    refuse(
        system == SystemValue.SUBGROUP_SIZE || system == SystemValue.SUBGROUP_INDEX,
        "subgroups",
        span);
    boolean perSample =
        system == SystemValue.SAMPLE_INDEX
            || system == SystemValue.SAMPLE_MASK
            || port.sampling() == Sampling.SAMPLE;
    refuse(perSample && dialect != Dialect.DESKTOP_430, "shading for each sample", span);
    refuse(system == SystemValue.PRIMITIVE_INDEX && dialect.es(), "primitive index", span);
    refuse(system == SystemValue.BLEND_SOURCE && dialect.es(), "dual-source blending", span);
  }

  private void binding(BindingSlot slot) {
    BindEntry entry = slot.entry();
    Span span = slot.variable().span();
    String such = ", such as " + slot.name();
    refuse(holdsHalves(slot.variable().type()), "16-bit floats, such as in " + slot.name(), span);
    refuse(
        entry.textureDim() == BindEntry.TextureDim.CUBE_ARRAY, "cube array textures" + such, span);
    if (!dialect.computes()) {
      refuse(
          entry.textureDim() == BindEntry.TextureDim.D2_MS, "multisampled textures" + such, span);
      refuse(entry.access() == BindEntry.BufferAccess.READ_WRITE, "writable buffers" + such, span);
      refuse(entry.storageFormat() != null, "storage textures" + such, span);
    }
    if (slot.variable().type() instanceof Type.StorageTexture image && dialect.es()) {
      refuse(!ImageFormats.inEs(image.format()), entry.storageFormat() + " images" + such, span);
    }
  }

  private void function(Function function, EntryInterface entry) {
    Signature signature = function.signature();
    if (function.raw() != null) {
      String code = function.raw().glsl();
      refuse(
          code.isBlank(),
          (function.raw().included().isEmpty()
                  ? "text for the @Raw method "
                  : "form of the WGSL function ")
              + signature.name(),
          signature.span());
      Set<String> named = new Template(code).identifiers();
      for (BindingSlot slot : entry.bindings()) {
        boolean buffer =
            slot.entry().access() != null
                && (named.contains(slot.name()) || named.contains(slot.variable().name()));
        refuse(
            buffer && !dialect.computes(),
            "storage buffer for @Raw text to name",
            signature.span());
      }
    }
    Stmts.walkExpressions(
        function.body(),
        expr -> {
          refuse(holdsHalves(expr.type()), "16-bit floats", signature.span());
          if (expr instanceof Expr.Apply apply) {
            Builtin builtin = apply.builtin();
            boolean missing =
                builtin.glsl().isEmpty()
                    || (builtin.has(Trait.GLSL_310) && !dialect.computes())
                    || (dialect == Dialect.DESKTOP_330 && builtin.has(Trait.GLSL_PACKING));
            refuse(missing, "form of " + builtin.name(), apply.span());
          }
        });
  }

  /** A type is looked at once, since only the first obstacle counts. */
  private boolean holdsHalves(Type type) {
    if (!seen.add(type)) {
      return false;
    }
    if (type instanceof Type.Struct struct) {
      return Lists.any(struct.members(), member -> holdsHalves(member.type()));
    }
    return type instanceof Type.Array array
        ? holdsHalves(array.element())
        : type.scalar() == Type.Scalar.HALF;
  }

  private void refuse(boolean lacks, String what, Span span) {
    if (lacks) {
      found.add(new Obstacle(dialect + " has no " + what, span));
    }
  }
}
