package dev.shadegrown.processor.emit.web;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Layouts;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Writes the module of a shader: its types, its code and its descriptors. */
final class ShaderModule {
  private final ShaderInterface shader;
  private final Reflection reflection;
  private final boolean minify;
  private final Scope scope = new Scope();
  private final Source source;
  private final Codecs codecs;
  private final Values values;
  private final Map<String, String> aliases = new LinkedHashMap<>();
  private final List<String> constants = new ArrayList<>();

  ShaderModule(ShaderInterface shader, Reflection reflection, boolean minify) {
    this.shader = shader;
    this.reflection = reflection;
    this.minify = minify;
    source = new Source(minify);
    codecs = new Codecs(scope, source);
    values = new Values(codecs);
  }

  Unit write(String wgsl, Map<String, String> glsl, ShaderSummary summary) {
    // A struct's storage layout gets its plain name, since that is the one that arrays have.
    shader.slots().stream()
        .filter(slot -> slot.decl() != null && slot.group() == null)
        .map(BindingSlot::layout)
        .filter(Objects::nonNull)
        .sorted(Comparator.comparing(Layout::packing))
        .forEach(codecs::of);
    shader.decl().components().forEach(this::add);
    Entries entries = new Entries(shader, scope, source, codecs, values);
    values.exportBuffers(source);
    Params params = shader.params();
    if (params != null) {
      codecs.of(params.layout());
    }
    exportCode(wgsl, glsl);
    exportDescriptors();
    entries.export(constants);

    JavaName java = shader.decl().java();
    Map<String, String> files = new TreeMap<>(glsl);
    files.put(java.flat() + ".wgsl", wgsl);
    files.put(
        java.flat() + ".json",
        minify ? ReflectionJson.compact(reflection) + "\n" : ReflectionJson.write(reflection));
    List<Unit.Import> imports = new ArrayList<>();
    aliases.forEach((className, alias) -> imports.add(new Unit.Import(alias, className)));
    return new Unit(
        java.canonical(),
        java.packageName(),
        java.flat(),
        imports,
        source.code(),
        source.declarations(),
        files,
        summary);
  }

  private void add(ShaderDecl.Component component) {
    if (component instanceof ShaderDecl.Group group) {
      JavaName java = group.java();
      values.group(
          group.name(),
          aliases.computeIfAbsent(java.canonical(), key -> scope.claim(java.simple())));
      return;
    }
    Variable variable = ((ShaderDecl.Binding) component).variable();
    switch (variable.kind()) {
      case OVERRIDE ->
          constants.add(values.plain(variable, new Layouts().of(variable.type(), Packing.STORAGE)));
      case PARAM -> {
        Params params = requireNonNull(shader.params());
        values.plain(variable, params.layout().parts().get(params.members().indexOf(variable)));
      }
      default -> values.binding(component.name(), shader.slot(variable));
    }
  }

  private void exportCode(String wgsl, Map<String, String> glsl) {
    source.text("The code of all its entries.", "wgsl", "string", Js.template(wgsl));
    Map<String, String> types = new LinkedHashMap<>();
    List<String> fields = new ArrayList<>();
    for (EntryPoint entry : reflection.entries()) {
      Glsl.Form form = entry.glsl();
      String text = form == null || form.file() == null ? null : glsl.get(form.file());
      if (text != null) {
        types.put(entry.javaName(), "string");
        fields.add("  " + Js.key(entry.javaName()) + ": " + Js.template(text) + ",\n");
      }
    }
    source.text(
        "The GLSL ES of each entry that has some.",
        "glsl",
        "sg.Fixed<" + Js.object(types) + ">",
        fields.stream().collect(joining("", "{\n", "}")));
    source.text("", "reflection", "sg.Reflection", ReflectionJson.compact(reflection));
  }

  private void exportDescriptors() {
    List<String> layouts = new ArrayList<>();
    for (GroupLayout group : reflection.bindGroups()) {
      while (layouts.size() < group.group()) {
        layouts.add(Descriptors.bindGroupLayout("unused", List.of()));
      }
      layouts.add(
          shader.slots().stream()
              .filter(slot -> slot.entry().group() == group.group())
              .map(BindingSlot::group)
              .filter(Objects::nonNull)
              .findFirst()
              .map(shared -> aliases.get(shared.java().canonical()) + ".bindGroupLayout")
              .orElseGet(() -> Descriptors.bindGroupLayout(reflection.name(), group.entries())));
    }
    source.constant(
        "For `device.createBindGroupLayout`, by group number.",
        "bindGroupLayouts",
        "readonly sg.BindGroupLayoutDescriptor[]",
        Js.list(layouts));

    Map<String, String> overrides = new LinkedHashMap<>();
    Iterator<PipelineConstant> reflected = reflection.overrides().iterator();
    for (Variable variable : shader.overrides().keySet()) {
      PipelineConstant override = reflected.next();
      Integer id = override.id();
      overrides.put(variable.name(), Js.string(id == null ? override.name() : id.toString()));
    }
    source.constant(
        "The name or the id in WGSL of each constant, which is its key in a pipeline's"
            + " `constants`.",
        "overrides",
        "sg.Fixed<" + Js.object(overrides) + ">",
        Js.object(overrides));

    String features = Js.strings(reflection.requiredFeatures());
    Map<String, Integer> limits = new LinkedHashMap<>();
    reflection.requiredLimits().forEach(limit -> limits.put(limit.name(), limit.value()));
    source.constant("For `adapter.requestDevice`.", "requiredFeatures", features, features);
    source.constant(
        "For `adapter.requestDevice`.",
        "requiredLimits",
        "{ [limit: string]: number }",
        Js.object(limits));
    source.function(
        "Opens a device that can run this shader, and those of any other modules that you pass.",
        "requestDevice",
        "(...others: { reflection: sg.Reflection }[]): Promise<sg.Device>",
        "(...others) => sg.requestDevice([{ reflection }, ...others])");
  }
}
