package dev.shadegrown.processor.layout;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes an entry's parameters and result apart, and gives out locations. */
final class Signatures {
  /** A leaf with its location and, if it is a varying, how it is blended. */
  record Placed(
      Leaf leaf,
      @Nullable Integer location,
      @Nullable Interpolation interpolation,
      Sampling sampling) {}

  private static final Type POSITION = SystemValue.CLIP_POSITION.type();

  private final Diagnostics diagnostics;

  Signatures(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  List<Leaf> inputs(ShaderDecl.Entry entry) {
    List<Leaf> leaves = new ArrayList<>();
    for (ShaderDecl.Parameter parameter : entry.parameters()) {
      Variable variable = parameter.variable();
      if (variable.kind() != Variable.Kind.PARAMETER) {
        continue;
      }
      if (entry.stage() == Stage.COMPUTE
          && parameter.hints().system() == null
          && !(variable.type() instanceof Type.Struct)) {
        unfed(variable.name(), variable.span());
        continue;
      }
      List<Leaf> parts =
          Leaf.of(
              variable,
              variable.name(),
              variable.type(),
              parameter.hints(),
              variable.span(),
              diagnostics);
      if (entry.stage() == Stage.COMPUTE
          && Lists.any(parts, leaf -> leaf.hints().system() == null)) {
        unfed(variable.name(), variable.span());
      }
      leaves.addAll(parts);
    }
    SystemValues.check(entry, leaves, true, diagnostics);
    return leaves;
  }

  private void unfed(String name, Span at) {
    diagnostics.error(
        InterfaceTag.PORT,
        at,
        "nothing gives "
            + name
            + " a value; mark it @Index, @GlobalId, @LocalId or @Workgroup, or make it a component"
            + " of the shader");
  }

  List<Leaf> outputs(ShaderDecl.Entry entry) {
    Hints hints = entry.resultHints();
    boolean vertex = entry.stage() == Stage.VERTEX;
    if (vertex
        && entry.result().equals(POSITION)
        && hints.system() == null
        && hints.location() == null) {
      hints = hints.withSystem(SystemValue.CLIP_POSITION);
    }
    List<Leaf> leaves =
        entry.result() == Scalar.VOID
            ? List.of()
            : Leaf.of(
                null,
                hints.system() == null ? "color" : hints.system().wgsl(),
                entry.result(),
                hints,
                entry.span(),
                diagnostics);
    SystemValues.check(entry, leaves, false, diagnostics);
    if (vertex && !Lists.any(leaves, leaf -> leaf.hints().system() == SystemValue.CLIP_POSITION)) {
      diagnostics.error(
          InterfaceTag.PORT,
          entry.span(),
          "a vertex entry must give a position; return a Vec4, or a record with a @ClipPosition"
              + " Vec4");
    }
    return leaves;
  }

  /** Gives pinned leaves their locations, and the others the lowest free ones in order. */
  List<Placed> locate(List<Leaf> leaves, boolean varyings) {
    Map<Integer, Leaf> taken = new HashMap<>();
    for (Leaf leaf : leaves) {
      Leaf other =
          leaf.hints().system() != null || leaf.pinned() == null
              ? null
              : taken.putIfAbsent(leaf.pinned(), leaf);
      if (other != null) {
        diagnostics.error(
            InterfaceTag.PORT,
            leaf.span(),
            leaf.name()
                + " and "
                + other.name()
                + " are both at location "
                + leaf.pinned()
                + "; change or remove a @Location",
            new Diagnostic.Note(other.span(), other.name() + " is here"));
      }
    }
    List<Placed> placed = new ArrayList<>();
    int next = 0;
    for (Leaf leaf : leaves) {
      if (leaf.hints().system() != null) {
        placed.add(new Placed(leaf, null, null, Sampling.DEFAULT));
        continue;
      }
      while (taken.containsKey(next)) {
        next++;
      }
      int location = leaf.pinned() != null ? leaf.pinned() : next++;
      placed.add(
          varyings ? varying(leaf, location) : new Placed(leaf, location, null, Sampling.DEFAULT));
    }
    return placed;
  }

  private Placed varying(Leaf leaf, int location) {
    Sampling sampling = leaf.sampling();
    boolean forFlat = sampling == Sampling.FIRST || sampling == Sampling.EITHER;
    boolean integer = leaf.targetType(false).scalar() != Scalar.FLOAT;
    Interpolation stated = leaf.interpolation();
    boolean flat = stated == Interpolation.FLAT || integer;
    if (integer && stated != null && stated != Interpolation.FLAT && !forFlat) {
      diagnostics.error(
          InterfaceTag.PORT,
          leaf.span(),
          "only floats can be interpolated; remove @Interpolate, or make "
              + leaf.name()
              + " a float");
    } else if (sampling != Sampling.DEFAULT && flat != forFlat) {
      diagnostics.error(
          InterfaceTag.PORT,
          leaf.span(),
          "Sampling."
              + sampling
              + " is "
              + (flat ? "not " : "only ")
              + "for flat values; remove it");
    }
    boolean usual = sampling == Sampling.CENTER || sampling == Sampling.FIRST;
    return new Placed(
        leaf,
        location,
        flat ? Interpolation.FLAT : Objects.requireNonNullElse(stated, Interpolation.PERSPECTIVE),
        usual ? Sampling.DEFAULT : sampling);
  }
}
