package dev.shadegrown.processor.layout.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.layout.VertexSlot;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import dev.shadegrown.reflect.VertexLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Feeds a vertex entry's inputs from the attributes that Java declares: by {@code @Location}, else
 * by name, else by their order.
 */
final class VertexInputs {
  /** A Java attribute, with the member or parameter that it is or is a part of. */
  private record Attribute(Port port, String name, boolean pinned, Span span) {}

  private VertexInputs() {}

  /** A buffer for each input, for an entry that Java does not declare. */
  static List<ShaderDecl.Parameter> byDefault(WgslFile.Entry entry, Span span) {
    List<WgslFile.Port> inputs = entry.attributes();
    List<String> names = JavaNames.variables(Lists.map(inputs, WgslFile.Port::name));
    List<ShaderDecl.Parameter> parameters = new ArrayList<>();
    for (WgslFile.Port input : inputs) {
      Type type = requireNonNull(JavaSpelling.numeric(input.type()));
      parameters.add(
          new ShaderDecl.Parameter(
              new Variable(names.get(parameters.size()), type, Variable.Kind.PARAMETER, "", span),
              Hints.at(requireNonNull(input.location()))));
    }
    return parameters;
  }

  /** The entry's buffers, with only the attributes that the file reads, at its locations. */
  static List<VertexSlot> connect(EntryInterface java, WgslFile.Entry wgsl, Mismatches mismatches) {
    List<Attribute> free = new ArrayList<>();
    for (Port port : Lists.filter(java.inputs(), port -> port.location() != null)) {
      free.add(attribute(java.decl(), port));
    }
    Map<Integer, Integer> locations = new HashMap<>();
    List<WgslFile.Port> unfed = new ArrayList<>(wgsl.attributes());
    for (int round = 0; round < 3; round++) {
      for (WgslFile.Port input : List.copyOf(unfed)) {
        Predicate<Attribute> placed =
            one -> requireNonNull(input.location()).equals(one.port.location());
        List<Attribute> found =
            Lists.filter(
                free,
                switch (round) {
                  case 0 -> placed.and(Attribute::pinned);
                  case 1 -> one -> !one.pinned && JavaNames.match(one.name, input.name());
                  default -> placed;
                });
        if (!found.isEmpty()) {
          checkType(found.get(0), input, mismatches);
          locations.put(found.get(0).port.location(), input.location());
          free.remove(found.get(0));
          unfed.remove(input);
        }
      }
    }
    for (WgslFile.Port input : unfed) {
      mismatches.report(
          java.decl().span(),
          "no vertex buffer of "
              + java.decl().name()
              + " gives "
              + input.name()
              + "; add "
              + declaration(input, JavaNames.variable(input.name()), mismatches)
              + " to its parameters or to their records",
          input.position());
    }
    return Lists.map(java.vertexSlots(), slot -> moved(slot, locations, mismatches));
  }

  private static Attribute attribute(ShaderDecl.Entry entry, Port port) {
    Variable parameter = requireNonNull(port.parameter());
    Hints hints =
        Lists.filter(entry.parameters(), one -> one.variable().equals(parameter)).get(0).hints();
    Attribute found =
        new Attribute(port, parameter.name(), hints.location() != null, parameter.span());
    Type type = parameter.type();
    for (int step : port.path()) {
      if (type instanceof Type.Struct struct) {
        Type.Member member = struct.members().get(step);
        boolean pinned = found.pinned || member.hints().location() != null;
        found =
            new Attribute(port, member.name(), pinned, member.span().calledFrom(parameter.span()));
        type = member.type();
      } else {
        found = new Attribute(port, found.name + step, found.pinned, found.span);
        type = type.indexed();
      }
    }
    return found;
  }

  /** WebGPU would fill in any missing components, which is meant only of a position's fourth. */
  private static void checkType(Attribute java, WgslFile.Port input, Mismatches mismatches) {
    Type given = java.port.targetType();
    Type wanted = requireNonNull(JavaSpelling.numeric(input.type()));
    Type.Scalar kind = wanted.scalar() == Type.Scalar.HALF ? Type.Scalar.FLOAT : wanted.scalar();
    if (given.scalar() != kind || count(given) < Math.min(3, count(wanted))) {
      mismatches.report(
          java.span,
          java.name
              + " is "
              + TypeMatch.describe(java.port.type())
              + " in Java, and the vertex input "
              + input.name()
              + " is "
              + input.type()
              + "; write "
              + declaration(input, java.name, mismatches),
          input.position());
    }
  }

  private static int count(Type type) {
    return type instanceof Type.Vector vector ? vector.size() : 1;
  }

  private static String declaration(WgslFile.Port input, String name, Mismatches mismatches) {
    return mismatches.spelling.attribute(input) + " " + name;
  }

  private static VertexSlot moved(
      VertexSlot slot, Map<Integer, Integer> locations, Mismatches mismatches) {
    VertexLayout old = slot.reflected();
    List<VertexLayout.Input> attributes = new ArrayList<>();
    for (VertexLayout.Input input : old.attributes()) {
      Integer location = locations.get(input.shaderLocation());
      if (location != null) {
        attributes.add(
            new VertexLayout.Input(location, input.format(), input.offset(), input.glslName()));
      }
    }
    if (attributes.isEmpty()) {
      mismatches.report(
          slot.parameter().span(),
          "the WGSL entry reads nothing of " + old.javaName() + "; remove this parameter");
    }
    return new VertexSlot(
        slot.parameter(),
        slot.layout(),
        new VertexLayout(
            old.slot(),
            old.javaName(),
            old.arrayStride(),
            old.stepMode(),
            List.copyOf(attributes),
            old.packing(),
            old.layout()));
  }
}
