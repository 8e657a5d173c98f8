package dev.shadegrown.processor.layout;

import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the built-in values of an entry. */
final class SystemValues {
  private static final Set<SystemValue> RAW =
      EnumSet.range(SystemValue.GLOBAL_ID, SystemValue.LOCAL_INDEX);

  private SystemValues() {}

  private static Set<SystemValue> allowed(Stage stage, boolean input) {
    return switch (stage) {
      case COMPUTE -> EnumSet.range(SystemValue.INDEX, SystemValue.SUBGROUP_INDEX);
      case VERTEX ->
          input
              ? EnumSet.of(SystemValue.VERTEX_INDEX, SystemValue.INSTANCE_INDEX)
              : EnumSet.of(SystemValue.CLIP_POSITION);
      case FRAGMENT ->
          input
              ? EnumSet.of(
                  SystemValue.FRAG_COORD,
                  SystemValue.CLIP_POSITION,
                  SystemValue.FRONT_FACING,
                  SystemValue.PRIMITIVE_INDEX,
                  SystemValue.SAMPLE_INDEX,
                  SystemValue.SAMPLE_MASK,
                  SystemValue.SUBGROUP_SIZE,
                  SystemValue.SUBGROUP_INDEX)
              : EnumSet.of(
                  SystemValue.FRAG_DEPTH, SystemValue.SAMPLE_MASK, SystemValue.BLEND_SOURCE);
    };
  }

  /** Checks the built-ins among an entry's inputs, or among its outputs. */
  static void check(
      ShaderDecl.Entry entry, List<Leaf> leaves, boolean input, Diagnostics diagnostics) {
    Set<SystemValue> seen = EnumSet.noneOf(SystemValue.class);
    for (Leaf leaf : leaves) {
      SystemValue value = leaf.hints().system();
      String fault = value == null ? null : fault(entry, leaf, value, input, !seen.add(value));
      if (fault == null
          && leaf.hints().invariant()
          && value != SystemValue.CLIP_POSITION
          && value != SystemValue.FRAG_COORD) {
        fault = "@Invariant is for the @ClipPosition; move it there";
      }
      if (fault == null && value == SystemValue.BLEND_SOURCE && !hasOneColor(leaves)) {
        fault =
            "@BlendSource blends into a single target; give the result just one other member, a"
                + " Vec4 at location 0";
      }
      if (fault != null) {
        diagnostics.error(InterfaceTag.PORT, leaf.span(), fault);
      }
    }
  }

  private static boolean hasOneColor(List<Leaf> leaves) {
    List<Leaf> colors = Lists.filter(leaves, leaf -> leaf.hints().system() == null);
    // naga 27 allows no depth or sample mask beside them.
    return leaves.size() == 2
        && colors.size() == 1
        && colors.get(0).targetType(false).equals(SystemValue.BLEND_SOURCE.type())
        && Objects.requireNonNullElse(colors.get(0).pinned(), 0) == 0;
  }

  private static @Nullable String fault(
      ShaderDecl.Entry entry, Leaf leaf, SystemValue value, boolean input, boolean again) {
    String annotation = "@" + value.annotation();
    Set<SystemValue> allowed = allowed(entry.stage(), input);
    if (!allowed.contains(value)) {
      return annotation
          + " is no "
          + (input ? "input" : "output")
          + " of a "
          + entry.stage()
          + " entry, which has "
          + allowed.stream()
              .map(other -> "@" + other.annotation())
              .collect(Collectors.joining(", "));
    }
    List<Type> types = types(value);
    if (!types.contains(leaf.type())) {
      return annotation
          + " cannot be this "
          + TypeNames.java(leaf.type())
          + "; declare it "
          + types.stream().map(TypeNames::java).distinct().collect(Collectors.joining(" or "));
    }
    if (again && (!input || value == SystemValue.INDEX)) {
      return entry.name()
          + " has "
          + annotation
          + " twice; keep one"
          + (input ? ", as an IVec2 or IVec3 for more axes" : "");
    }
    if (leaf.hints().location() != null) {
      return "a built-in has no location; remove @Location or " + annotation;
    }
    if (RAW.contains(value) && entry.index() != null) {
      return "with @Index the compiler chooses the workgroups, so "
          + annotation
          + " has no meaning; use @GlobalId in place of @Index";
    }
    return null;
  }

  private static List<Type> types(SystemValue value) {
    if (value.type().scalar() != Scalar.UINT) {
      return List.of(value.type());
    }
    List<Type> types = new ArrayList<>();
    for (Scalar scalar :
        value == SystemValue.INDEX ? List.of(Scalar.INT) : List.of(Scalar.INT, Scalar.UINT)) {
      types.add(scalar);
      if (value.type() instanceof Type.Vector) {
        types.add(new Type.Vector(scalar, 2));
        types.add(new Type.Vector(scalar, 3));
      }
    }
    return types;
  }
}
