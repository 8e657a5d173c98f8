package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.JavaFile;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/** Chooses what a library's file offers to other compilations' shaders, and stores that. */
public final class LibraryCode {
  private final ReachableCode code;
  private final Predicate<Element> isHostCode;

  /** The marked classes, those nested in them and their supertypes. */
  private final Set<TypeElement> open = new HashSet<>();

  private LibraryCode(
      Workspace workspace, CompilationUnitTree unit, Predicate<Element> isHostCode) {
    this.isHostCode = isHostCode;
    code = new ReachableCode(workspace, isHostCode, path -> path.getCompilationUnit().equals(unit));
  }

  /**
   * The class that stores the shader code in a library's file.
   *
   * @param isHostCode whether a member can run only on the JVM, or a class cannot be a shader's
   *     data
   */
  public static JavaFile store(
      Workspace workspace, TypeElement library, Predicate<Element> isHostCode) {
    CompilationUnitTree unit = requireNonNull(workspace.declaration(library)).getCompilationUnit();
    List<TypeElement> outermost = new ArrayList<>();
    for (Tree tree : unit.getTypeDecls()) {
      if (workspace.trees().getElement(new TreePath(new TreePath(unit), tree))
          instanceof TypeElement type) {
        outermost.add(type);
      }
    }
    LibraryCode chosen = new LibraryCode(workspace, unit, isHostCode);
    outermost.forEach(type -> chosen.findRoots(type, false));
    chosen.grow();
    outermost.retainAll(chosen.code.classes);
    return StoredSource.write(
        workspace.elements(),
        library,
        workspace.file(unit),
        Lists.map(outermost, type -> type.getSimpleName().toString()),
        SourceExcerpt.toCompile(chosen.code, unit),
        workspace.wgsl().texts(chosen.code.classes));
  }

  private void findRoots(TypeElement type, boolean inMarked) {
    boolean marked = StoredSource.isMarked(type) || (inMarked && !isPrivate(type));
    if (marked) {
      open(type);
      if (StoredSource.isMarked(type) || !isHostCode.test(type)) {
        code.reach(type);
        code.documented.add(type);
      }
    }
    ElementFilter.typesIn(type.getEnclosedElements()).forEach(inner -> findRoots(inner, marked));
  }

  private void open(TypeElement type) {
    if (code.source(type) != null && open.add(type)) {
      for (Element member : type.getEnclosedElements()) {
        if (ReachableCode.isStatic(member) && isOffered(member)) {
          code.reach(member);
        }
      }
      code.supertypes(type).forEach(this::open);
    }
  }

  /** String constants are not stored for their own sake, since the class file has them. */
  private boolean isOffered(Element member) {
    return (member instanceof ExecutableElement
            || (member instanceof VariableElement field
                && !(field.getConstantValue() instanceof String)))
        && !isPrivate(member)
        && !isHostCode.test(member);
  }

  /** Each class that is reached offers more, which may reach further classes. */
  private void grow() {
    for (int known = -1; known < size(); ) {
      known = size();
      code.close();
      List.copyOf(code.classes).forEach(this::offerInstances);
      code.close();
      Set<String> names = new HashSet<>();
      code.members.forEach(
          (member, extent) -> {
            if (extent == ReachableCode.Extent.WHOLE) {
              names.add(member.getSimpleName().toString());
            }
          });
      List.copyOf(code.classes).forEach(type -> keepSignatures(type, names));
    }
  }

  private int size() {
    return code.members.size() + code.classes.size() + code.withFields.size();
  }

  private void offerInstances(TypeElement type) {
    boolean isData = !isPrivate(type) && !isHostCode.test(type);
    if (isData && type.getKind() == ElementKind.CLASS) {
      code.reachFields(type);
    }
    if (type.getKind() == ElementKind.CLASS && !code.withFields.contains(type)) {
      return;
    }
    for (Element member : type.getEnclosedElements()) {
      boolean visible =
          member.getKind() == ElementKind.CONSTRUCTOR
              ? open.contains(type) && isData
              : open.contains(type) || isCalledUnnamed(member, type);
      // The compiler reads a record's constructor to see whether it changes the components.
      if (!ReachableCode.isStatic(member)
          && (visible ? isOffered(member) : isRecordConstructor(member, type))) {
        code.reach(member);
      }
    }
  }

  private static boolean isRecordConstructor(Element member, TypeElement type) {
    return type.getKind() == ElementKind.RECORD && member.getKind() == ElementKind.CONSTRUCTOR;
  }

  /** Whether a shader can run a method through a supertype, or by reading a record's component. */
  private boolean isCalledUnnamed(Element member, TypeElement type) {
    return member instanceof ExecutableElement method
        && !List.of("toString", "hashCode").contains(method.getSimpleName().toString())
        && (code.overrides(method, type)
            || Lists.any(type.getRecordComponents(), part -> method.equals(part.getAccessor())));
  }

  /** Without these, a call would silently go to an overload, a supertype or an implicit member. */
  private void keepSignatures(TypeElement type, Set<String> reachedNames) {
    boolean hasFields =
        Lists.any(
            ElementFilter.fieldsIn(type.getEnclosedElements()),
            field -> !ReachableCode.isStatic(field));
    for (Element member : type.getEnclosedElements()) {
      String name = member.getSimpleName().toString();
      boolean needed =
          member.getKind() == ElementKind.CONSTRUCTOR
              ? code.withFields.contains(type) && (hasFields || !isPrivate(member))
              : member.getKind() == ElementKind.METHOD
                  && !isPrivate(member)
                  && (reachedNames.contains(name)
                      || code.isCalled(name)
                      || isCalledUnnamed(member, type));
      if (needed) {
        code.reachSignature(member);
      }
    }
  }

  private static boolean isPrivate(Element element) {
    return element.getModifiers().contains(Modifier.PRIVATE);
  }
}
