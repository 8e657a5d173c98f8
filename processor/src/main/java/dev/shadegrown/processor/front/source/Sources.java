package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.JavaFile;
import dev.shadegrown.processor.ir.Lists;
import java.io.IOException;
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
import java.util.function.Predicate;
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
 * The source files of one compilation, gathered over its rounds. Its monitor also guards the user's
 * compiler, which the private one consults from its own thread.
 */
public final class Sources {
  private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

  private final HostCompiler host;
  private final Mentions mentions = new Mentions();
  private final Map<URI, SourceFile> byLocation = new LinkedHashMap<>();
  private final Map<String, SourceFile> byKey = new HashMap<>();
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
                      SourceFile.user(type.getQualifiedName().toString(), name, () -> read(file))));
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

  synchronized CharSequence read(FileObject file) throws IOException {
    return file.getCharContent(true);
  }

  /** Whether a class was compiled from source in a round seen so far. */
  public boolean has(TypeElement type) {
    return fileOf(type) != null;
  }

  /** Whether this top-level class was compiled from source in a round seen so far. */
  public synchronized boolean has(String packageName, String simpleName) {
    return in(packageName).containsKey(simpleName);
  }

  /** The classes that carry these roots' libraries and shared groups to other compilations. */
  public Map<TypeElement, JavaFile> carriers(Collection<? extends Element> roots) {
    Map<TypeElement, JavaFile> carriers = new LinkedHashMap<>();
    Set<SourceFile> carried = new HashSet<>();
    for (TypeElement type : ElementFilter.typesIn(roots)) {
      SourceFile source = fileOf(type);
      if (source != null && Carrier.wanted(type) && carried.add(source)) {
        carriers.put(type, Carrier.write(host.elements(), type, source, classesOf(source)));
      }
    }
    return carriers;
  }

  /** Describes a class that {@link #has} knows, for {@link #open}. */
  public synchronized Subject subject(TypeElement type) {
    module = host.elements().getModuleOf(type);
    List<String> names = new ArrayList<>();
    for (Element at = type; at instanceof TypeElement; at = at.getEnclosingElement()) {
      names.add(0, at.getSimpleName().toString());
    }
    return new Subject(requireNonNull(fileOf(type)), names);
  }

  /** Starts a private compiler on the files of these classes. */
  public Workspace open(List<Subject> subjects) throws IOException {
    synchronized (this) {
      // Javac opens a package once, so every name must be known before it starts.
      byLocation.values().forEach(this::scan);
    }
    return new Workspace(this, new LinkedHashSet<>(Lists.map(subjects, subject -> subject.file)));
  }

  /** Notes a class of an earlier round; a processor sees none before its annotations appear. */
  void addIfCompiled(String className) {
    TypeElement type = find(className);
    if (type != null) {
      add(List.of(type));
    }
  }

  /** Whether the user's compiler has a class of this name, and it passes a test. */
  public synchronized boolean test(String className, Predicate<TypeElement> test) {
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

  private List<String> classesOf(SourceFile file) {
    return in(file.packageName()).entrySet().stream()
        .filter(entry -> entry.getValue().equals(file))
        .map(Map.Entry::getKey)
        .toList();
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
  synchronized List<SourceFile> naming(String word) {
    if (indexed < byLocation.size()) {
      for (SourceFile file : byLocation.values().stream().skip(indexed).toList()) {
        WORD.matcher(file.text())
            .results()
            .map(MatchResult::group)
            .distinct()
            .forEach(found -> byWord.computeIfAbsent(found, key -> new ArrayList<>()).add(file));
      }
      indexed = byLocation.size();
    }
    return List.copyOf(byWord.getOrDefault(word, List.of()));
  }

  Mentions mentions() {
    return mentions;
  }

  /** The files being compiled, by the simple name of each top-level class. */
  Map<String, SourceFile> in(String packageName) {
    return byPackage.getOrDefault(packageName, Map.of());
  }

  synchronized @Nullable SourceFile file(String key) {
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

  synchronized void scan(SourceFile file) {
    if (scanned.add(file.key())) {
      mentions.addSource(file.packageName(), file.text());
    }
  }
}
