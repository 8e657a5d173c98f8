package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.wgsl.WgslException;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The WGSL files that classes name: beside their source, or stored with a library's. */
public final class WgslSources {
  private final Workspace workspace;
  private final Map<TypeElement, WgslFile> known = new HashMap<>();
  private final Set<Path> used = new LinkedHashSet<>();

  WgslSources(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The files that a shader or a library names; mostly none. */
  public static List<String> names(TypeElement type) {
    List<String> own = Annotations.strings(type, "Shader", "wgsl");
    return own.isEmpty() ? Annotations.strings(type, "ShaderLibrary", "wgsl") : own;
  }

  /** Where a file is that a source on disk names. */
  static @Nullable Path beside(SourceFile source, String name) {
    Path java = source.path();
    try {
      return java == null ? null : java.resolveSibling(name).normalize();
    } catch (InvalidPathException e) {
      return null;
    }
  }

  /**
   * The module that a class's files make.
   *
   * @throws IOException with a message for the user
   * @throws WgslException if it is malformed
   */
  public WgslFile of(TypeElement type) throws IOException {
    SourceFile source = sourceOf(type);
    WgslFile file = known.get(type);
    if (file == null) {
      List<WgslSource.File> parts = new ArrayList<>();
      for (String name : names(type)) {
        parts.add(read(source, name));
      }
      file = new WgslFile(parts);
      known.put(type, file);
    }
    for (String name : names(type)) {
      Path path = beside(source, name);
      if (path != null) {
        used.add(path);
      }
    }
    return file;
  }

  /** The files on disk that were asked for since the last call. */
  public List<Path> takeUsed() {
    List<Path> taken = List.copyOf(used);
    used.clear();
    return taken;
  }

  /** The text of each file that these classes name, if it can be read. */
  Map<String, String> texts(Iterable<TypeElement> types) {
    Map<String, String> texts = new TreeMap<>();
    for (TypeElement type : types) {
      try {
        for (String name : names(type)) {
          texts.put(name, read(sourceOf(type), name).text());
        }
      } catch (IOException | WgslException reportedAtItsClass) {
        // The build fails.
      }
    }
    return texts;
  }

  private SourceFile sourceOf(TypeElement type) {
    return workspace.file(workspace.trees().getPath(type).getCompilationUnit());
  }

  private WgslSource.File read(SourceFile source, String name) throws IOException {
    StoredSource library = workspace.storedSource(source);
    String stored = library == null ? null : library.wgsl().get(name);
    if (stored != null) {
      return new WgslSource.File(name, stored);
    }
    Path path = beside(source, name);
    if (path == null || !Files.isRegularFile(path)) {
      throw new IOException(
          "there is no file "
              + (path == null ? name : path)
              + "; put it in the folder of "
              + source.fileName()
              + ", or give its path from there");
    }
    try {
      return WgslSource.File.read(path, name);
    } catch (IOException e) {
      throw new IOException(path + " cannot be read: " + e, e);
    }
  }
}
