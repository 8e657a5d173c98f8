package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The private compiler's class path. When javac opens a package, the user's compiler is asked for
 * the names mentioned in it, and each answer reveals a directory or a jar that can then be listed.
 * A class is served as source wherever its source is known.
 */
final class ClassPath extends ForwardingJavaFileManager<StandardJavaFileManager> {
  private static final String BUILT_IN = "dev.shadegrown";
  private static final String BUILT_IN_SOURCES = "META-INF/shadegrown/source/";

  private final Sources sources;
  private final HostCompiler host;
  private final ReferencedNames referencedNames;
  private final Set<Path> roots = new LinkedHashSet<>();
  private final Map<String, StoredSource> libraries = new HashMap<>();

  ClassPath(StandardJavaFileManager files, Sources sources) throws IOException {
    super(files);
    this.sources = sources;
    host = sources.host();
    referencedNames = sources.referencedNames();
    referencedNames.add(BUILT_IN, "Shader");
    roots.addAll(host.knownRoots());
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, roots);
  }

  /** The stored source that a listed class came with, by the class's qualified name. */
  @Nullable StoredSource storedSourceOf(String className) {
    return libraries.get(className);
  }

  /** The stored sources of the packages listed so far. */
  Collection<StoredSource> storedSources() {
    return libraries.values();
  }

  @Override
  public Iterable<JavaFileObject> list(
      Location location, String packageName, Set<Kind> kinds, boolean recurse) throws IOException {
    if (location != StandardLocation.CLASS_PATH) {
      return super.list(location, packageName, kinds, recurse);
    }
    return sources
        .thread()
        .call(
            () -> {
              try {
                return list(packageName);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  private List<JavaFileObject> list(String packageName) throws IOException {
    discoverRoots(packageName, sources.in(packageName).keySet());
    Map<String, SourceFile> compiled = sources.in(packageName);

    Map<String, JavaFileObject> files = new TreeMap<>();
    Map<String, JavaFileObject> classes = listRoots(packageName, Kind.CLASS);
    classes.forEach((name, file) -> files.put(name, binaryOrBuiltIn(packageName, name, file)));
    classes.forEach(
        (name, binary) -> {
          JavaFileObject source =
              compiled.containsKey(name) ? null : sourceBeside(packageName, name, binary);
          if (source != null) {
            files.put(name, implicitSource(packageName, name, source));
          }
        });
    for (String name : classes.keySet()) {
      StoredSource stored = StoredSource.read(host.elements(), qualify(packageName, name));
      if (stored != null) {
        addLibrary(packageName, stored, files);
      }
    }
    listRoots(packageName, Kind.SOURCE)
        .forEach(
            (name, file) -> {
              if (!compiled.containsKey(name) && file.toUri().getScheme().equals("file")) {
                files.put(name, implicitSource(packageName, name, file));
              }
            });
    files.putAll(compiled);

    List<JavaFileObject> listed = new ArrayList<>();
    files.forEach((name, file) -> listed.add(new Listed(qualify(packageName, name), file)));
    return listed;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    return file instanceof Listed listed ? listed.name : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a.toUri().equals(b.toUri());
  }

  private void discoverRoots(String packageName, Set<String> compiled) throws IOException {
    if (packageName.startsWith(BUILT_IN + ".processor.")) {
      // The prelude is in the processor's jar, which the user's class path lacks.
      URL self = requireNonNull(ClassPath.class.getResource("ClassPath.class"));
      addRoot(URI.create(self.toString()), ClassPath.class.getPackageName());
    }
    Set<String> classes = listRoots(packageName, Kind.CLASS).keySet();
    Set<String> known = listRoots(packageName, Kind.SOURCE).keySet();
    for (String name : List.copyOf(referencedNames.in(packageName))) {
      if (compiled.contains(name) || known.contains(name)) {
        continue;
      }
      FileObject source = host.findSource(packageName, name);
      if (source != null && addRoot(Eclipse.uriOf(source), packageName)) {
        known = listRoots(packageName, Kind.SOURCE).keySet();
      }
      FileObject binary = classes.contains(name) ? null : host.findClass(packageName, name);
      if (binary != null && addRoot(Eclipse.uriOf(binary), packageName)) {
        classes = listRoots(packageName, Kind.CLASS).keySet();
      }
      if (source == null && !classes.contains(name) && !packageName.equals(BUILT_IN)) {
        sources.addIfCompiled(qualify(packageName, name));
      }
    }
  }

  private boolean addRoot(URI file, String packageName) throws IOException {
    Path root = rootOf(file, packageName);
    if (root == null || !roots.add(root)) {
      return false;
    }
    fileManager.setLocationFromPaths(StandardLocation.CLASS_PATH, roots);
    return true;
  }

  /** The jar or the folder that a file of this package is found under. */
  static @Nullable Path rootOf(URI file, String packageName) {
    if ("jar".equals(file.getScheme())) {
      String path = file.getRawSchemeSpecificPart();
      String jar = path.substring(0, path.lastIndexOf('!'));
      return Path.of(URI.create(jar.startsWith("file:") ? jar : "file:" + jar));
    }
    Path root = "file".equals(file.getScheme()) ? Path.of(file).getParent() : null;
    int depth = packageName.isEmpty() ? 0 : packageName.split("\\.", -1).length;
    for (int i = 0; i < depth && root != null; i++) {
      root = root.getParent();
    }
    return root;
  }

  private Map<String, JavaFileObject> listRoots(String packageName, Kind kind) throws IOException {
    Map<String, JavaFileObject> files = new LinkedHashMap<>();
    for (JavaFileObject file :
        fileManager.list(StandardLocation.CLASS_PATH, packageName, Set.of(kind), false)) {
      String name = fileManager.inferBinaryName(StandardLocation.CLASS_PATH, file);
      if (!name.endsWith("-info")) {
        files.putIfAbsent(name.substring(name.lastIndexOf('.') + 1), file);
      }
    }
    return files;
  }

  private JavaFileObject binaryOrBuiltIn(String packageName, String name, JavaFileObject binary) {
    String className = qualify(packageName, name);
    URL source =
        packageName.startsWith(BUILT_IN) && !name.contains("$")
            ? ClassPath.class
                .getClassLoader()
                .getResource(BUILT_IN_SOURCES + className.replace('.', '/') + ".java")
            : null;
    if (source == null) {
      return binary;
    }
    return sources.register(SourceFile.library(className, name + ".java", () -> read(source)));
  }

  /**
   * An IDE compiles only the files that changed, and gives the rest of the module as a folder of
   * classes. Their source is under the same roots, and counts if it is no newer than its class.
   */
  private @Nullable JavaFileObject sourceBeside(
      String packageName, String name, JavaFileObject binary) {
    if (name.contains("$") || !"file".equals(binary.toUri().getScheme())) {
      return null;
    }
    for (Path root : sources.roots()) {
      Path file = root.resolve(qualify(packageName, name).replace('.', '/') + ".java");
      long changed = file.toFile().lastModified();
      if (changed != 0 && changed <= binary.getLastModified()) {
        return fileManager.getJavaFileObjects(file).iterator().next();
      }
    }
    return null;
  }

  private static String read(URL resource) throws IOException {
    try (InputStream in = resource.openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private void addLibrary(
      String packageName, StoredSource stored, Map<String, JavaFileObject> files) {
    String first = qualify(packageName, stored.classes().get(0));
    SourceFile source =
        sources.register(SourceFile.library(first, stored.file(), stored::restored));
    for (String name : stored.classes()) {
      libraries.put(qualify(packageName, name), stored);
      if (stored.readable()) {
        files.put(name, source);
      }
    }
  }

  private SourceFile implicitSource(String packageName, String name, JavaFileObject listed) {
    return sources.register(
        SourceFile.user(
            qualify(packageName, name),
            name + ".java",
            listed.toUri(),
            // Only the user's compiler knows the encoding.
            () ->
                sources.read(
                    () -> Objects.requireNonNullElse(host.findSource(packageName, name), listed))));
  }

  private static String qualify(String packageName, String name) {
    return packageName.isEmpty() ? name : packageName + "." + name;
  }

  /** A file under one of its classes' names; the names in it are noted before javac reads it. */
  private final class Listed extends ForwardingJavaFileObject<JavaFileObject> {
    private final String name;

    Listed(String name, JavaFileObject file) {
      super(file);
      this.name = name;
    }

    @Override
    public InputStream openInputStream() throws IOException {
      try (InputStream in = super.openInputStream()) {
        byte[] bytes = in.readAllBytes();
        if (!name.startsWith(BUILT_IN + ".")) {
          referencedNames.addClass(new ByteArrayInputStream(bytes));
        }
        return new ByteArrayInputStream(bytes);
      }
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
      if (fileObject instanceof SourceFile source) {
        sources.scan(source);
      }
      return super.getCharContent(ignoreEncodingErrors);
    }
  }
}
