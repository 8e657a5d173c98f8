package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.PrimitiveTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.shadegrown.internal.Intrinsic;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * One private javac. Its trees, elements and types mix with each other, and never with those of the
 * user's compiler. Files are parsed and attributed when first asked for.
 */
public final class Workspace implements Closeable {
  // The newest language reads every older source; the user's compiler refuses what is too new.
  static final List<String> LANGUAGE =
      List.of("--enable-preview", "-source", String.valueOf(Runtime.version().feature()));

  private static final List<String> OPTIONS =
      Lists.concat(
          LANGUAGE,
          List.of(
              "-proc:none",
              "-nowarn",
              "-Xlint:none",
              "-Xmaxerrs",
              String.valueOf(Integer.MAX_VALUE)));

  private final Sources sources;
  private final ClassPath classPath;
  private final Trees trees;
  private final SourcePositions positions;
  private final Elements elements;
  private final Types types;
  private final List<CompilationUnitTree> units = new ArrayList<>();
  private final Map<CompilationUnitTree, SourceFile> files = new HashMap<>();
  private final Map<String, TreePath> unitsByKey = new HashMap<>();
  private final WgslSources wgsl = new WgslSources(this);
  private final ModuleElement module;

  private final JavacErrors errors;
  private final JavacTask task;
  private final Set<Element> attributed = new HashSet<>();
  private final Map<Element, TreePath> declarations = new HashMap<>();
  private final Map<Tree, String> binaryNames = new HashMap<>();
  private final Map<Element, Intrinsic> intrinsics = new HashMap<>();
  private final Set<TreePath> reached = new LinkedHashSet<>();
  private final Set<Element> read = new HashSet<>();
  private final Set<StoredSource> libraries = new LinkedHashSet<>();

  Workspace(Sources sources, Collection<SourceFile> shaders) throws IOException {
    this.sources = sources;
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    classPath =
        new ClassPath(javac.getStandardFileManager(null, null, sources.host().encoding()), sources);
    errors = new JavacErrors(sources, classPath);
    task =
        (JavacTask) javac.getTask(Writer.nullWriter(), classPath, errors, OPTIONS, null, shaders);
    task.setLocale(Locale.ROOT);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void finished(TaskEvent event) {
            if (event.getKind() == TaskEvent.Kind.PARSE) {
              parsed(event.getCompilationUnit());
            }
          }
        });
    task.parse();
    trees = Trees.instance(task);
    positions = trees.getSourcePositions();
    elements = task.getElements();
    types = task.getTypes();
    // The first look-up also makes javac enter the files.
    module = elements.getModuleElement("");
  }

  private void parsed(CompilationUnitTree unit) {
    SourceFile file = requireNonNull(sources.file(unit.getSourceFile().toUri().toString()));
    files.put(unit, file);
    unitsByKey.put(file.key(), new TreePath(unit));
    if (SourceFile.isUser(file.key()) || classPath.storedSourceOf(file.className()) != null) {
      units.add(unit);
    }
  }

  /** The private compiler's trees. */
  public Trees trees() {
    return trees;
  }

  /** The private compiler's elements. */
  public Elements elements() {
    return elements;
  }

  /** The private compiler's types. */
  public Types types() {
    return types;
  }

  /** The class with this canonical name, as the private compiler knows it. */
  public @Nullable TypeElement type(String canonicalName) {
    // Naming the module saves a search of all the JDK's.
    return elements.getTypeElement(module, canonicalName);
  }

  /**
   * What makes a method a built-in. It is kept, since javac builds an annotation anew each time.
   */
  public @Nullable Intrinsic intrinsic(Element method) {
    return Annotations.has(method, "internal.Intrinsic")
        ? intrinsics.computeIfAbsent(method, key -> key.getAnnotation(Intrinsic.class))
        : null;
  }

  /** This compiler's element for a class of the user's compiler that it was opened on. */
  public TypeElement element(ClassLocation location) {
    // Not by qualified name, which a class in a compact source file does not have.
    TreePath unit = requireNonNull(unitsByKey.get(location.file.key()));
    List<Element> outermost = new ArrayList<>();
    for (Tree type : unit.getCompilationUnit().getTypeDecls()) {
      if (trees.getElement(new TreePath(unit, type)) instanceof TypeElement element) {
        outermost.add(element);
      }
    }
    TypeElement found = null;
    for (String name : location.simpleNames) {
      List<TypeElement> classes =
          ElementFilter.typesIn(found == null ? outermost : found.getEnclosedElements());
      found = Lists.filter(classes, type -> type.getSimpleName().contentEquals(name)).get(0);
    }
    return requireNonNull(found);
  }

  /** The user's and libraries' files parsed so far, without the built-in ones. */
  public List<CompilationUnitTree> units() {
    return List.copyOf(units);
  }

  /** The compilation's files that hold a word, parsed now if they were not. */
  public List<CompilationUnitTree> unitsNaming(String word) {
    List<CompilationUnitTree> found = new ArrayList<>();
    for (SourceFile file : sources.naming(word)) {
      if (!unitsByKey.containsKey(file.key())) {
        type(file.className());
      }
      TreePath unit = unitsByKey.get(file.key());
      if (unit != null) {
        found.add(unit.getCompilationUnit());
      }
    }
    return found;
  }

  /**
   * The attributed declaration of a class, method or variable. Null for a member of a plain binary,
   * and for what javac declares with no tree, such as a record's implicit accessors.
   */
  public @Nullable TreePath declaration(Element element) {
    if (Sources.outermost(element) instanceof TypeElement outermost) {
      StoredSource stored = classPath.storedSourceOf(outermost.getQualifiedName().toString());
      if (stored != null) {
        libraries.add(stored);
      }
      read.add(outermost);
      if (attributed.add(outermost)) {
        attribute(outermost);
      }
    }
    return declarations.get(element);
  }

  private void attribute(TypeElement type) {
    // Asking for the kind makes javac load the class.
    TreePath path = type.getKind() == ElementKind.OTHER ? null : trees.getPath(type);
    if (path == null || Annotations.isKotlin(type)) {
      return;
    }
    // Asking for the element of a tree that has none makes javac attribute the class around it.
    trees.getElement(new TreePath(path, ((ClassTree) path.getLeaf()).getModifiers()));
    new TreePathScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree tree, Void unused) {
        index(getCurrentPath());
        return super.visitClass(tree, null);
      }

      @Override
      public Void visitMethod(MethodTree tree, Void unused) {
        index(getCurrentPath());
        code(tree.getBody());
        return super.visitMethod(tree, null);
      }

      @Override
      public Void visitAnnotation(AnnotationTree tree, Void unused) {
        // A library's annotations, such as @Nullable, are often not on its users' class path.
        errors.forget(span(getCurrentPath()));
        return null;
      }

      @Override
      public Void visitVariable(VariableTree tree, Void unused) {
        index(getCurrentPath());
        // The value of a primitive may be needed by an annotation, and so by a signature.
        code(tree.getType() instanceof PrimitiveTypeTree ? null : tree.getInitializer());
        return super.visitVariable(tree, null);
      }

      private void code(@Nullable Tree tree) {
        if (tree != null && !errors.isEmpty()) {
          errors.markAsCode(span(new TreePath(getCurrentPath(), tree)));
        }
      }
    }.scan(path, null);
    if (file(path.getCompilationUnit()).usesLombok()) {
      new LombokInBodies(this, errors).scan(path, null);
    }
  }

  private void index(TreePath path) {
    Element element = trees.getElement(path);
    if (element != null) {
      declarations.put(element, path);
    }
  }

  /** Where a tree is; a tree that javac made up is where its parent is. */
  public Span span(TreePath path) {
    CompilationUnitTree unit = path.getCompilationUnit();
    int start = (int) positions.getStartPosition(unit, path.getLeaf());
    if (start < 0) {
      return path.getParentPath() == null ? Span.NONE : span(path.getParentPath());
    }
    int end = Math.max(start, (int) positions.getEndPosition(unit, path.getLeaf()));
    String method = "";
    TreePath owner = path;
    while (owner != null && !(owner.getLeaf() instanceof ClassTree)) {
      if (owner.getLeaf() instanceof MethodTree enclosing) {
        method = enclosing.getName().toString();
      }
      owner = owner.getParentPath();
    }
    SourceFile file = requireNonNull(files.get(unit));
    int line = (int) unit.getLineMap().getLineNumber(namePosition(path, start));
    String ownerName = owner == null ? "" : binaryName(owner);
    return new Span(file.key(), file.fileName(), start, end, line, ownerName, method, null);
  }

  SourceFile file(CompilationUnitTree unit) {
    return requireNonNull(files.get(unit));
  }

  /** What a library's file was read from; null for the user's files and the built-in ones. */
  @Nullable StoredSource storedSource(SourceFile file) {
    return SourceFile.isUser(file.key()) ? null : classPath.storedSourceOf(file.className());
  }

  /** Whether javac's errors in a tree all name classes that another processor may yet generate. */
  public boolean lacksOnlyClasses(TreePath path) {
    return errors.areMissingClasses(span(path));
  }

  /** Where an element is declared, or else the nearest declaration around it that has source. */
  public Span span(Element element) {
    TreePath path = declaration(element);
    if (path != null) {
      return span(path);
    }
    Element outer = element.getEnclosingElement();
    if (outer == null || outer.getKind() == ElementKind.PACKAGE) {
      return Span.NONE;
    }
    // A record's component and its implicit accessor are written where its field is.
    for (VariableElement field : ElementFilter.fieldsIn(outer.getEnclosedElements())) {
      if (!field.equals(element) && field.getSimpleName().equals(element.getSimpleName())) {
        return span(field);
      }
    }
    return span(outer);
  }

  /** Where an element has one of the API's annotations. */
  public Span span(Element element, String annotation) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      TreePath path = Annotations.is(mirror, annotation) ? trees.getPath(element, mirror) : null;
      if (path != null) {
        return span(path);
      }
    }
    return span(element);
  }

  /** The WGSL files that classes name. */
  public WgslSources wgsl() {
    return wgsl;
  }

  /** A declaration's line is the one after its annotations, as in javac's own messages. */
  private long namePosition(TreePath path, int start) {
    Tree after = null;
    if (path.getLeaf() instanceof MethodTree method) {
      after = method.getReturnType();
    } else if (path.getLeaf() instanceof VariableTree variable) {
      after = variable.getType();
    }
    return after == null
        ? start
        : Math.max(start, positions.getStartPosition(path.getCompilationUnit(), after));
  }

  private String binaryName(TreePath type) {
    return binaryNames.computeIfAbsent(
        type.getLeaf(),
        tree ->
            trees.getElement(type) instanceof TypeElement element
                ? elements.getBinaryName(element).toString()
                : "");
  }

  /** Whether a span is in the compilation's own source, and not in a library or a built-in. */
  public boolean isUserCode(Span span) {
    return SourceFile.isUser(span.source());
  }

  /** Whether the private compiler reported an error inside an attributed tree. */
  public boolean hasJavacError(TreePath path) {
    return !errors.isEmpty() && !errors.within(span(path)).isEmpty();
  }

  /** Whether a class generated in a later round might fix the declaration at {@code span}. */
  public boolean awaitsClass(Span span) {
    return errors.awaitsClass(span);
  }

  /** The javac errors that kept the declaration at {@code span} from being read; at least one. */
  public List<Diagnostic> explain(Span span) {
    return errors.explain(span);
  }

  /** Notes that a shader reaches the code of a declaration. */
  public void reach(TreePath declaration) {
    reached.add(declaration);
  }

  /** The declarations that were reached since the last call. */
  public List<TreePath> takeReached() {
    List<TreePath> taken = List.copyOf(reached);
    reached.clear();
    return taken;
  }

  /**
   * The errors of javac's flow analysis in some declarations, such as a missing return, which
   * attribution does not find. This costs a pass of its own, so it is only for explaining a
   * failure.
   */
  public List<Diagnostic> flowErrors(List<TreePath> within) {
    List<Span> spans = Lists.map(within, this::span);
    try {
      task.analyze();
    } catch (IOException | RuntimeException e) {
      return List.of();
    }
    Set<Diagnostic> found = new LinkedHashSet<>();
    spans.forEach(span -> found.addAll(errors.within(span)));
    return List.copyOf(found);
  }

  /** Whether a declaration in another file than this class's was asked for since the last take. */
  public boolean readOtherFiles(TypeElement type) {
    CompilationUnitTree own = requireNonNull(declaration(type)).getCompilationUnit();
    for (Element outermost : read) {
      TreePath path = declarations.get(outermost);
      if (path != null && !path.getCompilationUnit().equals(own) && !isBuiltIn(path)) {
        return true;
      }
    }
    return false;
  }

  boolean isBuiltIn(TreePath path) {
    SourceFile file = file(path.getCompilationUnit());
    return !SourceFile.isUser(file.key()) && storedSource(file) == null;
  }

  /** The libraries whose declarations were asked for since the last call. */
  public Libraries takeLibraries() {
    Libraries taken = new Libraries(libraries);
    libraries.clear();
    read.clear();
    return taken;
  }

  @Override
  public void close() throws IOException {
    classPath.close();
  }
}
