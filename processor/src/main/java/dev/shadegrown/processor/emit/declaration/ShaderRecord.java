package dev.shadegrown.processor.emit.declaration;

import dev.shadegrown.Access;
import dev.shadegrown.processor.emit.declaration.SourceText.Part;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The {@code @Shader} record for some or all of a file's entries. */
final class ShaderRecord {
  private final WgslFile file;
  private final List<WgslFile.Entry> entries;
  private final boolean whole;
  private final Structs structs;
  private final JavaSpelling spelling;
  private final WgslFile.Reached reached;
  private final List<Part> components = new ArrayList<>();

  /** The records of vertices, and the methods that take them. */
  private final List<String> members = new ArrayList<>();

  /** By the declarations of their components. */
  private final Map<List<String>, String> vertexRecords = new HashMap<>();

  ShaderRecord(WgslFile file, List<WgslFile.Entry> entries, Structs structs) {
    this.file = file;
    this.entries = entries;
    this.structs = structs;
    whole = entries.size() == file.entries().size();
    spelling = structs.spelling;
    reached = file.reachOf(entries);
    file.requireBindable(reached);
    addComponents();
    List<String> names = JavaNames.methods(Lists.map(entries, WgslFile.Entry::name));
    List<String> methods = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      if (!entries.get(i).attributes().isEmpty()) {
        methods.add(vertexEntry(entries.get(i), names.get(i)));
      }
    }
    members.addAll(methods);
  }

  /** The record, with {@code nested} as its first members. */
  String write(String name, String doc, List<String> nested) {
    StringBuilder text = new StringBuilder(doc);
    for (WgslFile.Entry entry : entries) {
      if (!entry.doc().isEmpty() && entry.attributes().isEmpty()) {
        text.append("\n\n")
            .append(entries.size() > 1 ? entry.name() + ": " : "")
            .append(entry.doc());
      }
    }
    String files = SourceText.literals(Lists.map(file.source().files(), WgslSource.File::name));
    String chosen =
        whole ? "" : ", entries = " + SourceText.literals(Lists.map(entries, WgslFile.Entry::name));
    List<String> all = new ArrayList<>(nested);
    all.addAll(members);
    String annotation = spelling.annotation("Shader", "wgsl = " + files + chosen).strip() + "\n";
    return SourceText.record(text.toString(), annotation, name, components, all);
  }

  private void addComponents() {
    List<String> wanted = new ArrayList<>(Lists.map(file.bindings(), WgslFile.Binding::name));
    wanted.addAll(Lists.map(file.overrides(), WgslFile.Constant::name));
    List<String> names = JavaNames.variables(wanted);
    for (WgslFile.Binding binding : file.bindingsOf(reached, whole)) {
      String name = names.get(wanted.indexOf(binding.name()));
      components.add(new Part(spelling.space(binding) + typeOf(binding), name, binding.doc()));
    }
    for (WgslFile.Constant override : file.overrides()) {
      String initial = override.initial();
      // One that is worked out from others is left to the file.
      if ((whole || reached.names().contains(override.name()))
          && (initial != null || !override.optional())) {
        String doc = override.doc().replaceFirst("\\.$", "");
        components.add(
            new Part(
                spelling.constant(override),
                names.get(wanted.indexOf(override.name())),
                initial == null ? doc : (doc.isEmpty() ? "" : doc + "; ") + "default " + initial));
      }
    }
  }

  /** What the shader writes gets a type that {@code gpu.dispatch} can put the result into. */
  private String typeOf(WgslFile.Binding binding) {
    WgslType type = binding.type();
    if (type instanceof WgslType.Opaque opaque
        && opaque.java() == Type.Handle.SAMPLER
        && Lists.any(reached.pairs(), pair -> readsUnfilterable(binding, pair))) {
      return spelling.opaque(Type.Handle.NON_FILTERING_SAMPLER);
    }
    if (binding.access() == Access.READ_WRITE && !(type instanceof WgslType.Opaque)) {
      if (type instanceof WgslType.Struct struct) {
        if (Lists.any(
            struct.members(),
            member -> isValue(member.type()) && reached.writes(binding.name(), member.name()))) {
          structs.assigned.add(struct);
        }
      } else if (isValue(type) && reached.writes(binding.name(), null)) {
        type = new WgslType.Array(type, 1, null);
      }
    }
    return spelling.type(type, binding.position());
  }

  private static boolean isValue(WgslType type) {
    return !(type instanceof WgslType.Array)
        && !(type instanceof WgslType.Atomic && type.size() == 4);
  }

  private boolean readsUnfilterable(WgslFile.Binding sampler, WgslFile.Pair pair) {
    return pair.sampler().equals(sampler.name())
        && Lists.any(
            file.bindings(), one -> one.name().equals(pair.texture()) && !one.filterable());
  }

  /** A buffer for each struct that the entry takes, and one for all its other inputs. */
  private String vertexEntry(WgslFile.Entry entry, String name) {
    Map<Optional<WgslFile.Parameter>, List<WgslFile.Port>> buffers = new LinkedHashMap<>();
    for (WgslFile.Port input : entry.attributes()) {
      buffers
          .computeIfAbsent(Optional.ofNullable(input.owner()), key -> new ArrayList<>())
          .add(input);
    }
    List<String> types = new ArrayList<>();
    List<String> names = new ArrayList<>();
    buffers.forEach(
        (owner, inputs) -> {
          String described = owner.map(one -> one.name() + " " + one.type()).orElse("");
          boolean instances = described.toLowerCase(Locale.ROOT).contains("instance");
          types.add(
              (instances ? spelling.annotation("PerInstance") : "")
                  + vertex(owner.map(one -> (WgslType.Struct) one.type()), inputs));
          String wanted = JavaNames.variable(owner.map(WgslFile.Parameter::name).orElse("vertex"));
          names.add(names.contains(wanted) ? wanted + names.size() : wanted);
        });
    List<String> parameters = new ArrayList<>();
    names.forEach(one -> parameters.add(types.get(parameters.size()) + " " + one));
    return SourceText.javadoc(entry.doc(), List.of())
        + spelling.annotation("VertexEntry").strip()
        + "\n"
        + SourceText.call("void " + name, parameters, " {}");
  }

  private String vertex(Optional<WgslType.Struct> struct, List<WgslFile.Port> inputs) {
    // A struct that is also in a buffer keeps that layout, so that one buffer can be both.
    if (struct.isPresent()
        && structs.has(struct.get())
        && struct.get().members().size() == inputs.size()) {
      structs.vertices.put(struct.get(), inputs);
      return structs.nameOf(struct.get());
    }
    List<Part> parts = new ArrayList<>();
    for (String name : JavaNames.variables(Lists.map(inputs, WgslFile.Port::name))) {
      WgslFile.Port input = inputs.get(parts.size());
      parts.add(new Part(spelling.attribute(input), name, input.doc()));
    }
    return vertexRecords.computeIfAbsent(
        Lists.map(parts, Part::declaration),
        key -> {
          String name = structs.claim(struct.map(WgslType.Struct::name).orElse("Vertex"), "Input");
          String doc = struct.map(WgslType.Struct::doc).orElse("");
          members.add(
              SourceText.record(
                  doc, spelling.annotation("Packed").strip() + "\n", name, parts, List.of()));
          return name;
        });
  }
}
