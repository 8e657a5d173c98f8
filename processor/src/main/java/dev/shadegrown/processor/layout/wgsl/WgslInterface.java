package dev.shadegrown.processor.layout.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Access;
import dev.shadegrown.processor.analyse.Reach;
import dev.shadegrown.processor.analyse.TextureSamplerPair;
import dev.shadegrown.processor.analyse.Usage;
import dev.shadegrown.processor.analyse.Use;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.HostClass;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.InterfaceBuilder;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.processor.layout.Workgroups;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Builds the interface of a shader whose code is a WGSL file. The file completes the declaration
 * and says what each entry uses, so that the rules for every shader apply; the result then gets the
 * file's names.
 */
public final class WgslInterface {
  /**
   * A declaration that matches its file.
   *
   * @param program the completed declaration, with entries that have no code
   * @param overrides by component
   * @param immutableResults what the code writes that a Java object of its type cannot take back
   */
  public record Result(
      Program program,
      ShaderInterface shader,
      List<WgslFile.Entry> entries,
      Map<Variable, WgslFile.Constant> overrides,
      List<String> immutableResults) {}

  private final ShaderDecl decl;
  private final WgslFile file;
  private final List<WgslFile.Entry> entries;
  private final WgslFile.Reached reached;
  private final Mismatches mismatches;
  private final Components components;

  private WgslInterface(
      ShaderDecl decl, WgslFile file, List<String> chosen, Diagnostics diagnostics) {
    this.decl = decl;
    this.file = file;
    mismatches = new Mismatches(file.source(), diagnostics);
    entries =
        Lists.filter(file.entries(), entry -> chosen.isEmpty() || chosen.contains(entry.name()));
    List<String> names = Lists.map(file.entries(), WgslFile.Entry::name);
    for (String name : Lists.filter(chosen, name -> !names.contains(name))) {
      mismatches.report(
          decl.span(), file.source().name() + " has no entry " + name + "; name some of " + names);
    }
    reached = file.reachOf(entries);
    components = new Components(decl, file, reached, chosen.isEmpty(), mismatches);
  }

  /**
   * Checks a declaration against its file; null if it reported an error.
   *
   * @param chosen the entries that it is for; none means all
   * @throws dev.shadegrown.processor.wgsl.WgslException if the file uses what Java has no form of
   */
  public static @Nullable Result build(
      ShaderDecl decl, WgslFile file, List<String> chosen, Diagnostics diagnostics) {
    int errors = diagnostics.errorCount();
    WgslInterface builder = new WgslInterface(decl, file, chosen, diagnostics);
    file.requireBindable(builder.reached);
    Program program = builder.program();
    if (diagnostics.errorCount() > errors) {
      return null;
    }
    builder.checkSamplers();
    ShaderInterface java =
        InterfaceBuilder.build(
            program, builder.usage(program), Variant.PUBLIC, Workgroups::declared, diagnostics);
    ShaderInterface shader = java == null ? null : builder.restate(java);
    return shader == null || diagnostics.errorCount() > errors
        ? null
        : new Result(
            program,
            shader,
            builder.entries,
            builder.components.overrides,
            builder.immutableResults());
  }

  /** Whether it is a storage texture that is read and written, in a format of several channels. */
  static boolean needsTier2(WgslFile.Binding binding) {
    return binding.access() == Access.READ_WRITE
        && binding.type() instanceof WgslType.Opaque opaque
        && opaque.java() instanceof Type.StorageTexture texture
        && texture.format().channels() > 1;
  }

  /** The file cannot be asked to use less, so it may pass the default limits. */
  private Program program() {
    List<ShaderDecl.Entry> declared = Entries.declare(decl, file, entries, components, mismatches);
    return new Program(
        new ShaderDecl(
            decl.java(),
            components.completed,
            declared,
            true,
            decl.hostClasses(),
            decl.doc(),
            decl.span(),
            List.of()),
        Lists.map(
            declared,
            entry ->
                new Program.Entry(
                    entry,
                    new Signature(entry.name(), List.of(), entry.result(), true, "", entry.span()),
                    false)),
        List.of(),
        Map.of(),
        Library.EMPTY,
        Checking.NONE);
  }

  private Usage usage(Program program) {
    Map<Signature, Reach> byEntry = new HashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      byEntry.put(
          program.entries().get(i).signature(), reach(file.reach(List.of(entries.get(i).name()))));
    }
    return new Usage(program, byEntry, reach(reached));
  }

  private Reach reach(WgslFile.Reached found) {
    Map<Variable, Use> globals = new LinkedHashMap<>();
    components.bindings.forEach(
        (variable, binding) -> {
          if (found.names().contains(binding.name())) {
            globals.put(variable, new Use(variable.span(), null, null, null));
          }
        });
    return new Reach(List.of(), globals, List.of(), pairs(found), List.of(), List.of(), false);
  }

  private Set<TextureSamplerPair> pairs(WgslFile.Reached found) {
    Set<TextureSamplerPair> pairs = new LinkedHashSet<>();
    for (WgslFile.Pair pair : found.pairs()) {
      Variable texture = components.variable(pair.texture());
      Variable sampler = components.variable(pair.sampler());
      if (texture != null && sampler != null && texture.type() instanceof Type.Texture) {
        pairs.add(new TextureSamplerPair(texture, sampler));
      }
    }
    return pairs;
  }

  private void checkSamplers() {
    Set<String> unfilterable = new TreeSet<>();
    for (ShaderDecl.Binding binding : decl.bindings()) {
      if (binding.options().unfilterable()) {
        unfilterable.add(binding.name());
      }
    }
    for (TextureSamplerPair pair : pairs(reached)) {
      Variable sampler = requireNonNull(pair.sampler());
      WgslFile.Binding texture = requireNonNull(components.bindings.get(pair.texture()));
      if (sampler.type() == Type.Handle.SAMPLER
          && (!texture.filterable() || unfilterable.contains(pair.texture().name()))) {
        mismatches.report(
            sampler.span(),
            sampler.name()
                + " samples "
                + texture.name()
                + ", which cannot be filtered; write NonFilteringSampler "
                + sampler.name(),
            texture.position());
      }
    }
  }

  private ShaderInterface restate(ShaderInterface java) {
    Map<Variable, BindingSlot> slots = new LinkedHashMap<>();
    Set<String> features = new TreeSet<>(java.features());
    features.addAll(file.features(reached));
    for (BindingSlot slot : java.slots()) {
      WgslFile.Binding wgsl = components.bindings.get(slot.declared());
      if (wgsl != null && wgsl.binding() != slot.entry().binding()) {
        mismatches.report(
            slot.declared().span().calledFrom(requireNonNull(slot.group()).span()),
            "%1$s is binding %2$s of its @BindGroup, and binding %3$s in WGSL; write @Binding(%3$s)"
                .formatted(slot.declared().name(), slot.entry().binding(), wgsl.binding()),
            wgsl.position());
      }
      if (wgsl != null && needsTier2(wgsl)) {
        features.add("texture-formats-tier2");
      }
      slots.put(
          slot.variable(),
          new BindingSlot(
              slot.variable(),
              BindEntries.restate(slot.entry(), wgsl),
              slot.layout(),
              slot.decl(),
              slot.group()));
    }
    List<EntryInterface> restated = new ArrayList<>();
    for (EntryInterface entry : java.entries()) {
      List<BindingSlot> used =
          Lists.map(entry.bindings(), slot -> requireNonNull(slots.get(slot.variable())));
      restated.add(Entries.restate(entry, entries.get(restated.size()), used, mismatches));
    }
    Map<Variable, String> overrides = new LinkedHashMap<>();
    components.overrides.forEach((variable, wgsl) -> overrides.put(variable, wgsl.name()));
    return new ShaderInterface(
        java.decl(),
        java.variant(),
        List.copyOf(slots.values()),
        null,
        java.generated(),
        overrides,
        restated,
        List.copyOf(features),
        java.limits(),
        List.of(),
        java.glslTarget(),
        Set.of(),
        Set.of());
  }

  private List<String> immutableResults() {
    List<String> found = new ArrayList<>();
    components.bindings.forEach(
        (variable, binding) -> {
          if (binding.access() != Access.READ_WRITE || variable.type().opaque()) {
            return;
          }
          if (variable.type() instanceof Type.Struct own
              && binding.type() instanceof WgslType.Struct struct) {
            for (int i = 0; i < own.members().size(); i++) {
              Type.Member member = own.members().get(i);
              if (reached.writes(binding.name(), struct.members().get(i).name())
                  && !isAssignable(own, member)) {
                found.add(variable.name() + "." + member.name());
              }
            }
          } else if (reached.writes(binding.name(), null) && !variable.type().mutable()) {
            found.add(variable.name());
          }
        });
    return found;
  }

  /** Whether reading a buffer back can change a member of an object that exists. */
  private boolean isAssignable(Type.Struct owner, Type.Member member) {
    HostClass host = decl.hostClasses().get(owner);
    return (host != null && !host.finalMembers().contains(member.name()))
        || (member.type() instanceof Type.Struct inner
            ? Lists.all(inner.members(), part -> isAssignable(inner, part))
            : member.type().mutable());
  }
}
