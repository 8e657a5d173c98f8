package dev.shadegrown.processor.emit.web;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.print.WgslPrinter.Printed;
import dev.shadegrown.reflect.Reflection;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Collects the shaders of one compilation, and then brings the export's folder up to date. */
public final class WebExport {
  private static final String LIBRARY = "shadegrown";
  private static final String PAGE = "index.html";
  static final String HEADER = "// Written by Shadegrown. Do not edit.\n";

  /** Each after those that it needs when it is loaded. */
  private static final List<String> LIBRARY_PARTS =
      List.of(
          "errors",
          "cache",
          "buffer",
          "codec",
          "scalars",
          "indices",
          "rows",
          "values",
          "pipelines",
          "fallbacks",
          "groups",
          "webgpu",
          "programs",
          "textures",
          "flat",
          "webgl");

  private final String root;
  private final boolean minify;
  private final @Nullable NpmPackage npm;
  private final Map<String, Unit> compiled = new HashMap<>();

  /** An export to this folder, which is made if need be, and is maybe an npm package. */
  public WebExport(String root, boolean minify, @Nullable NpmPackage npm) {
    this.npm = npm;
    this.root = root;
    this.minify = minify;
  }

  /**
   * Adds a shader and its shared groups.
   *
   * @param glsl the GLSL ES of its entries, with their version lines, by file name
   */
  public void add(
      ShaderInterface shader,
      Reflection reflection,
      Printed wgsl,
      Map<String, String> glsl,
      ShaderSummary summary) {
    Unit unit = new ShaderModule(shader, reflection, minify).write(wgsl.text(), glsl, summary);
    put(npm == null || wgsl.origins().isEmpty() ? unit : withSourceMap(unit, wgsl));
    for (ShaderDecl.Component component : shader.decl().components()) {
      if (component instanceof ShaderDecl.Group group) {
        List<BindingSlot> slots =
            shader.slots().stream().filter(slot -> group.equals(slot.group())).toList();
        put(GroupModule.write(group.java(), slots, minify));
      }
    }
  }

  private static Unit withSourceMap(Unit unit, Printed wgsl) {
    String file = unit.name() + ".wgsl";
    // Not in the module's copy, where a bundler would take the comment for the module's own.
    return unit.with(file, wgsl.text() + "//# sourceMappingURL=" + file + ".map\n")
        .with(file + ".map", SourceMap.of(file, wgsl.text(), wgsl.origins()));
  }

  private void put(Unit unit) {
    compiled.put(unit.className(), unit);
  }

  /**
   * Writes the folder.
   *
   * @param isShader tells by canonical name whether a class is still a shader. An incremental build
   *     compiles only some, and the others keep what was exported for them
   * @param note takes what the user should know
   * @throws IOException with a message for the user
   */
  public void write(Predicate<String> isShader, Consumer<String> note) throws IOException {
    try {
      write(new Folder(Path.of(root)), isShader, note);
    } catch (FileSystemException | InvalidPathException e) {
      // The message of these is often only a path.
      throw new IOException(e.getClass().getSimpleName() + ": " + e.getMessage(), e);
    }
  }

  private void write(Folder folder, Predicate<String> isShader, Consumer<String> note)
      throws IOException {
    Map<String, Unit> known = new HashMap<>();
    folder.units().forEach(unit -> known.put(unit.className(), unit));
    known.putAll(compiled);
    Map<String, Unit> units = new TreeMap<>();
    for (Unit unit : known.values()) {
      String name = unit.className();
      if (unit.about() != null && (compiled.containsKey(name) || isShader.test(name))) {
        units.put(name, unit);
        unit.imports().forEach(group -> units.put(group.className(), known.get(group.className())));
      }
    }
    if (units.isEmpty()) {
      note.accept("there is no @Shader class to export");
      folder.replace(Map.of(), List.of());
      return;
    }
    Map<String, String> stems = stems(units.values());
    Map<String, String> files = files(units.values(), stems);
    String page = PageFile.write(units.values(), stems, files);
    if (npm != null) {
      npm.addTo(files, stems.values());
    }
    if (folder.isFree(PAGE, page)) {
      files.put(PAGE, page);
    } else {
      note.accept(Path.of(root, PAGE) + " is yours, so the exported page is " + LIBRARY + ".html");
      files.put(LIBRARY + ".html", page);
    }
    folder.replace(files, List.copyOf(units.values()));
  }

  /**
   * The path of each unit's files without their extension, by its class's name. Those whose names
   * would collide, on a file system that ignores case too, go in a folder named for their package.
   */
  private Map<String, String> stems(Collection<Unit> units) {
    Map<String, Long> uses = units.stream().collect(groupingBy(WebExport::folded, counting()));
    uses.merge(LIBRARY, 1L, Long::sum);
    if (npm != null) {
      NpmPackage.STEMS.forEach(stem -> uses.merge(stem, 1L, Long::sum));
    }
    Map<String, String> stems = new HashMap<>();
    for (Unit unit : units) {
      String folder = unit.packageName().isEmpty() ? "default/" : unit.packageName() + "/";
      stems.put(
          unit.className(), (uses.getOrDefault(folded(unit), 0L) > 1 ? folder : "") + unit.name());
    }
    return stems;
  }

  private static String folded(Unit unit) {
    return unit.name().toLowerCase(Locale.ROOT);
  }

  private Map<String, String> files(Collection<Unit> units, Map<String, String> stems)
      throws IOException {
    Map<String, String> files = new TreeMap<>();
    String library = Resources.bundle("library", LIBRARY_PARTS);
    files.put(LIBRARY + ".js", HEADER + (minify ? Js.squeeze(library) : library));
    files.put(LIBRARY + ".d.ts", HEADER + "\n" + Resources.text("library/types.d.ts"));
    for (Unit unit : units) {
      String stem = requireNonNull(stems.get(unit.className()));
      String folder = stem.substring(0, stem.indexOf('/') + 1);
      String up = folder.isEmpty() ? "./" : "../";
      StringBuilder head = new StringBuilder(HEADER).append(importAs("sg", up + LIBRARY));
      for (Unit.Import group : unit.imports()) {
        head.append(importAs(group.alias(), up + stems.get(group.className())));
        head.append("export { ").append(group.alias()).append(" };\n");
      }
      files.put(stem + ".js", head + unit.code());
      files.put(stem + ".d.ts", head + unit.declarations());
      unit.files().forEach((name, text) -> files.put(folder + name, text));
    }
    return files;
  }

  private static String importAs(String alias, String stem) {
    return "import * as " + alias + " from " + Js.string(stem + ".js") + ";\n";
  }
}
