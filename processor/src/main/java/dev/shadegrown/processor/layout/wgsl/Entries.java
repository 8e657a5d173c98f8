package dev.shadegrown.processor.layout.wgsl;

import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WorkgroupMemory;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Declares a file's entries as Java's would be, and then restates what crosses their boundaries.
 */
final class Entries {
  private Entries() {}

  /** The entries as the interface takes them: of their ports, they have only vertex buffers. */
  static List<ShaderDecl.Entry> declare(
      ShaderDecl decl,
      WgslFile file,
      List<WgslFile.Entry> entries,
      Components components,
      Mismatches mismatches) {
    List<String> names = Lists.map(entries, WgslFile.Entry::name);
    int[] paired = JavaNames.pair(Lists.map(decl.entries(), ShaderDecl.Entry::name), names);
    Map<Integer, ShaderDecl.Entry> written = new HashMap<>();
    for (int i = 0; i < paired.length; i++) {
      ShaderDecl.Entry method = decl.entries().get(i);
      if (method.stage() != Stage.VERTEX) {
        mismatches.report(
            method.span(),
            "the entries of this shader are in "
                + file.source().name()
                + ", and only a vertex entry's buffers are declared in Java; remove this method");
      } else if (paired[i] < 0 || entries.get(paired[i]).stage() != Stage.VERTEX) {
        mismatches.report(
            method.span(),
            file.source().name()
                + " has no vertex entry named "
                + method.name()
                + "; give this method the name of one, or remove it");
      } else {
        written.put(paired[i], method);
      }
    }
    List<String> methods = JavaNames.methods(names);
    List<ShaderDecl.Entry> declared = new ArrayList<>();
    for (WgslFile.Entry entry : entries) {
      ShaderDecl.Entry method = written.get(declared.size());
      List<ShaderDecl.Parameter> parameters =
          method != null
              ? method.parameters()
              : entry.stage() == Stage.VERTEX
                  ? VertexInputs.byDefault(entry, decl.span())
                  : workgroupMemory(new WorkgroupMemory(file, entry).bytes());
      List<Variable> from = sizeOverrides(entry, components);
      List<Integer> size = new ArrayList<>();
      for (int axis = 0; axis < 3 && entry.stage() == Stage.COMPUTE; axis++) {
        boolean stated = axis >= from.size() && axis < entry.workgroupSize().size();
        size.add(stated ? entry.workgroupSize().get(axis).size() : 1);
      }
      declared.add(
          new ShaderDecl.Entry(
              method != null ? method.name() : methods.get(declared.size()),
              entry.stage(),
              parameters,
              entry.stage() == Stage.VERTEX ? SystemValue.CLIP_POSITION.type() : Type.Scalar.VOID,
              Hints.NONE,
              size,
              from,
              true,
              entry.doc(),
              method != null ? method.span() : decl.span()));
    }
    return declared;
  }

  private static List<ShaderDecl.Parameter> workgroupMemory(int bytes) {
    Type words = new Type.Array(Type.Scalar.INT, bytes / 4);
    return bytes == 0
        ? List.of()
        : List.of(
            new ShaderDecl.Parameter(
                new Variable("memory", words, Variable.Kind.WORKGROUP), Hints.NONE));
  }

  /** The components that, each by itself, size the first axes. */
  private static List<Variable> sizeOverrides(WgslFile.Entry entry, Components components) {
    List<Variable> from = new ArrayList<>();
    for (WgslFile.Axis axis : entry.workgroupSize()) {
      List<Map.Entry<Variable, WgslFile.Constant>> named =
          Lists.filter(
              components.overrides.entrySet(), pair -> pair.getValue().name().equals(axis.code()));
      if (named.isEmpty()) {
        break;
      }
      from.add(named.get(0).getKey());
    }
    return from;
  }

  /** An entry's interface with the file's own name and ports. */
  static EntryInterface restate(
      EntryInterface java, WgslFile.Entry wgsl, List<BindingSlot> bindings, Mismatches mismatches) {
    boolean vertex = wgsl.stage() == Stage.VERTEX;
    return new EntryInterface(
        java.decl(),
        wgsl.name(),
        Lists.map(wgsl.inputs(), port -> port(port, !vertex)),
        Lists.map(wgsl.outputs(), port -> port(port, vertex)),
        vertex ? VertexInputs.connect(java, wgsl, mismatches) : List.of(),
        java.workgroups(),
        java.workgroupMemory(),
        bindings);
  }

  private static Port port(WgslFile.Port port, boolean varying) {
    // Only clip distances are an array.
    Type type = requireNonNullElse(JavaSpelling.numeric(port.type()), Type.Scalar.FLOAT);
    String sampling = requireNonNullElse(port.sampling(), "center");
    String interpolation =
        requireNonNullElse(
            port.interpolation(),
            type.scalar() == Type.Scalar.INT || type.scalar() == Type.Scalar.UINT
                ? "flat"
                : "perspective");
    boolean blended = varying && port.location() != null;
    return new Port(
        null,
        List.of(),
        type,
        type.scalar() == Type.Scalar.HALF ? type.withScalar(Type.Scalar.FLOAT) : type,
        null,
        port.builtin(),
        port.location(),
        blended ? Interpolation.valueOf(interpolation.toUpperCase(Locale.ROOT)) : null,
        !blended || sampling.equals("center") || sampling.equals("first")
            ? Sampling.DEFAULT
            : Sampling.valueOf(sampling.toUpperCase(Locale.ROOT)),
        false,
        port.name(),
        "");
  }
}
