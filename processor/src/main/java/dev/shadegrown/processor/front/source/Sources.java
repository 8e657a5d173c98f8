package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import org.jspecify.annotations.Nullable;

/**
 * The source files of one compilation, gathered over its rounds. During a round they change only
 * while the private compiler's thread waits in {@link CompilerThread#call}.
 */
public final class Sources {
  private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

  private final HostCompiler host;
  private final CompilerThread thread = new CompilerThread();
  private final ReferencedNames referencedNames = new ReferencedNames();
  private final Map<URI, SourceFile> byLocation = new LinkedHashMap<>();
  private final Map<String, SourceFile> byKey = new ConcurrentHashMap<>();
  private final Map<String, Map<String, SourceFile>> byPackage = new HashMap<>();
  private final Map<String, TypeElement> declared = new HashMap<>();
  private final Set<Path> folders = new LinkedHashSet<>();
  private final Set<String> scanned = new HashSet<>();
  private final Map<String, List<SourceFile>> byWord = new HashMap<>();
  private int indexed;
  private @Nullable ModuleElement module;

  /** Starts with no files. */
  public Sources(ProcessingEnvironment environment) {
    host = new HostCompiler(environment);
  }

  /** Notes the files of a round's root elements. */
  public void add(Collection<? extends Element> roots) {
    for (TypeElement type : ElementFilter.typesIn(roots)) {
      FileObject file = host.sourceOf(type);
      if (file == null) {
        continue;
      }
      String location = file.toUri().getSchemeSpecificPart();
      String name = location.substring(location.lastIndexOf('/') + 1);
      SourceFile source =
          byLocation.computeIfAbsent(
              file.toUri(),
              uri ->
                  register(
                      SourceFile.user(
                          type.getQualifiedName().toString(),
                          name,
                          file.toUri(),
                          () -> read(() -> file))));
      declared.put(source.key(), type);
      Path root = ClassPath.rootOf(file.toUri(), source.packageName());
      if (root != null) {
        folders.add(root);
      }
      byPackage
          .computeIfAbsent(source.packageName(), key -> new LinkedHashMap<>())
          .put(type.getSimpleName().toString(), source);
    }
  }

  /** Reads a file of the user's compiler, from any thread. */
  CharSequence read(Supplier<FileObject> file) {
    return thread.call(
        () -> {
          try {
            return file.get().getCharContent(true).toString();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  /** The thread of the user's compiler. */
  public CompilerThread thread() {
    return thread;
  }

  /** Whether a class was compiled from source in a round seen so far. */
  public boolean has(TypeElement type) {
    return fileOf(type) != null;
  }

  /** Whether this top-level class was compiled from source in a round seen so far. */
  public boolean has(String packageName, String simpleName) {
    return in(packageName).containsKey(simpleName);
  }

  /** Where the WGSL files are that a class of this compilation names. */
  public List<Path> wgslFiles(TypeElement type) {
    List<Path> paths = new ArrayList<>();
    for (String name : WgslSources.names(type)) {
      SourceFile source = fileOf(type);
      Path path = source == null ? null : WgslSources.beside(source, name);
      if (path != null) {
        paths.add(path);
      }
    }
    return paths;
  }

  /** Of these roots, one for each file that other compilations need the shader code of. */
  public List<TypeElement> libraries(Collection<? extends Element> roots) {
    Set<SourceFile> seen = new HashSet<>();
    return Lists.filter(
        List.copyOf(ElementFilter.typesIn(roots)),
        type ->
            StoredSource.wanted(type)
                && !Annotations.isKotlin(type)
                && has(type)
                && seen.add(fileOf(type)));
  }

  /** Describes a class that {@link #has} knows, for {@link #open}. */
  public ClassLocation locate(TypeElement type) {
    module = host.elements().getModuleOf(type);
    List<String> names = new ArrayList<>();
    for (Element at = type; at instanceof TypeElement; at = at.getEnclosingElement()) {
      names.add(0, at.getSimpleName().toString());
    }
    return new ClassLocation(requireNonNull(fileOf(type)), names);
  }

  /** Starts a private compiler on the files of these classes. */
  public Workspace open(List<ClassLocation> locations) throws IOException {
    // Javac opens a package once, so every name must be known before it starts.
    byLocation.values().forEach(this::scan);
    return new Workspace(
        this, new LinkedHashSet<>(Lists.map(locations, location -> location.file)));
  }

  /** Notes a class of an earlier round; a processor sees none before its annotations appear. */
  void addIfCompiled(String className) {
    TypeElement type = find(className);
    if (type != null) {
      add(List.of(type));
    }
  }

  /** Whether the user's compiler has a class of this name, and it passes a test. */
  public boolean test(String className, Predicate<TypeElement> test) {
    TypeElement type = find(className);
    return type != null && test.test(type);
  }

  /** The top-level class of this name, if it is compiled from a file that is named for another. */
  public @Nullable TypeElement auxiliary(String className) {
    TypeElement type = find(className);
    SourceFile file = type == null ? null : fileOf(type);
    return type == null || file == null || file.fileName().equals(type.getSimpleName() + ".java")
        ? null
        : type;
  }

  private @Nullable TypeElement find(String className) {
    Elements elements = host.elements();
    return module == null
        ? elements.getTypeElement(className)
        : elements.getTypeElement(module, className);
  }

  @Nullable SourceFile fileOf(TypeElement type) {
    String packageName = host.elements().getPackageOf(type).getQualifiedName().toString();
    return in(packageName).get(outermost(type).getSimpleName().toString());
  }

  /** The top-level class around an element, or the element itself if there is none. */
  static Element outermost(Element element) {
    Element outer = element.getEnclosingElement();
    return outer == null || outer.getKind() == ElementKind.PACKAGE ? element : outermost(outer);
  }

  HostCompiler host() {
    return host;
  }

  /** The source roots of the files being compiled. */
  Set<Path> roots() {
    return folders;
  }

  /** The files being compiled that hold a word. */
  List<SourceFile> naming(String word) {
    if (indexed < byLocation.size()) {
      for (SourceFile file : byLocation.values().stream().skip(indexed).toList()) {
        WORD.matcher(file.written())
            .results()
            .map(MatchResult::group)
            .distinct()
            .forEach(found -> byWord.computeIfAbsent(found, key -> new ArrayList<>()).add(file));
      }
      indexed = byLocation.size();
    }
    return List.copyOf(byWord.getOrDefault(word, List.of()));
  }

  ReferencedNames referencedNames() {
    return referencedNames;
  }

  /** The files being compiled, by the simple name of each top-level class. */
  Map<String, SourceFile> in(String packageName) {
    return byPackage.getOrDefault(packageName, Map.of());
  }

  @Nullable SourceFile file(String key) {
    return byKey.get(key);
  }

  /** A class that a user's file declares, in the user's compiler. */
  @Nullable TypeElement classIn(SourceFile file) {
    TypeElement root = declared.get(file.key());
    return root != null ? root : host.elements().getTypeElement(file.className());
  }

  SourceFile register(SourceFile file) {
    byKey.put(file.key(), file);
    return file;
  }

  void scan(SourceFile file) {
    if (scanned.add(file.key())) {
      referencedNames.addSource(file.packageName(), file.written());
    }
  }
}
