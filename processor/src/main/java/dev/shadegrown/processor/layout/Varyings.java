package dev.shadegrown.processor.layout;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.layout.Signatures.Placed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Connects a fragment entry to the vertex entries of its shader. An input is fed by the same member
 * of the same record, else by its pinned location, else by its name.
 */
final class Varyings {
  /** A vertex entry and its outputs. */
  record Source(ShaderDecl.Entry entry, List<Placed> outputs) {}

  private record Link(
      Source source, List<Placed> inputs, Map<Leaf, String> faults, boolean sameRecord) {}

  private Varyings() {}

  /** Places a fragment entry's inputs where the best-fitting vertex entry puts its outputs. */
  static List<Placed> connect(List<Placed> inputs, List<Source> sources, Diagnostics diagnostics) {
    Optional<Link> best =
        sources.stream()
            .map(source -> link(inputs, source))
            .min(
                Comparator.comparingInt((Link link) -> link.faults().size())
                    .thenComparing(link -> !link.sameRecord()));
    if (best.isEmpty()) {
      return inputs;
    }
    ShaderDecl.Entry vertex = best.get().source().entry();
    best.get()
        .faults()
        .forEach(
            (leaf, fault) ->
                diagnostics.error(
                    InterfaceTag.VARYING,
                    leaf.span(),
                    fault,
                    new Diagnostic.Note(
                        vertex.span(), "the vertex entry " + vertex.name() + " is here")));
    return best.get().inputs();
  }

  private static Link link(List<Placed> inputs, Source source) {
    List<Placed> linked = new ArrayList<>();
    Map<Leaf, String> faults = new LinkedHashMap<>();
    Set<Integer> read = new HashSet<>();
    boolean sameRecord = false;
    for (Placed input : inputs) {
      Leaf leaf = input.leaf();
      boolean whole =
          requireNonNull(leaf.parameter()).type() instanceof Type.Struct
              && requireNonNull(leaf.parameter()).type().equals(source.entry().result());
      sameRecord |= whole;
      Placed output =
          input.location() == null
              ? null
              : source.outputs().stream()
                  .filter(
                      candidate -> candidate.location() != null && feeds(candidate, leaf, whole))
                  .findFirst()
                  .orElse(null);
      String fault = input.location() == null ? null : fault(input, output, source);
      if (fault == null && output != null && !read.add(output.location())) {
        fault = leaf.name() + " is read twice; take it once";
      }
      if (fault != null) {
        faults.put(leaf, fault);
      }
      linked.add(
          output == null
              ? input
              : new Placed(leaf, output.location(), output.interpolation(), output.sampling()));
    }
    return new Link(source, linked, faults, sameRecord);
  }

  private static boolean feeds(Placed output, Leaf input, boolean sameRecord) {
    if (sameRecord) {
      return output.leaf().path().equals(input.path());
    }
    return input.pinned() != null
        ? input.pinned().equals(output.location())
        : output.leaf().name().equals(input.name());
  }

  private static @Nullable String fault(Placed input, @Nullable Placed output, Source source) {
    Leaf leaf = input.leaf();
    String vertex = source.entry().name();
    if (output == null) {
      String given =
          source.outputs().stream()
              .filter(other -> other.location() != null)
              .map(
                  other ->
                      other.leaf().name()
                          + (leaf.pinned() == null ? "" : " at " + other.location()))
              .collect(Collectors.joining(", "));
      return vertex
          + " gives "
          + (given.isEmpty() ? "only a position" : given)
          + ", and "
          + (leaf.pinned() == null
              ? "nothing named " + leaf.name()
              : "nothing at location " + leaf.pinned())
          + "; add it to what "
          + vertex
          + " returns, and take that record here";
    }
    if (!output.leaf().type().equals(leaf.type())) {
      return vertex
          + " gives "
          + output.leaf().name()
          + " as "
          + describe(output.leaf().type())
          + ", not "
          + describe(leaf.type())
          + "; use one type on both sides";
    }
    if (leaf.interpolation() != null
        && (input.interpolation() != output.interpolation()
            || input.sampling() != output.sampling())) {
      return vertex
          + " interpolates "
          + output.leaf().name()
          + " in another way; state @Interpolate on the vertex entry's output only";
    }
    return null;
  }

  private static String describe(Type type) {
    return (type == Type.Scalar.UINT
            ? "@Unsigned "
            : type.scalar() == Type.Scalar.HALF ? "@Half " : "")
        + TypeNames.java(type);
  }
}
