package dev.shadegrown.processor.front.source;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import dev.shadegrown.processor.front.source.ReachableCode.Extent;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a file down to its {@link ReachableCode} and the Javadoc of that. Every line keeps its
 * number. No other source text leaves the compiler.
 */
public final class SourceExcerpt extends TreePathScanner<@Nullable Void, @Nullable Void> {
  /** Stands for omitted code. It is declared nowhere, so a shader that reaches it gets an error. */
  static final String OMITTED = "omitted$";

  private static final String OMITTED_BODY = "{ " + OMITTED + "(); }";

  /** Starts the comment at the end of a library's class: its name, then its string constants'. */
  static final String MARKER = "/*$class ";

  private final ReachableCode code;
  private final Workspace workspace;
  private final SourceText text;

  /** Whether a compiler will read the excerpt, and not a person. */
  private final boolean compilable;

  private SourceExcerpt(ReachableCode code, CompilationUnitTree unit, boolean compilable) {
    this.code = code;
    this.compilable = compilable;
    workspace = code.workspace;
    text = new SourceText(workspace, unit);
  }

  /** What is reached of a class, to be shown: runs of empty lines are closed up. */
  public static String toShow(ReachableCode code, TypeElement type) {
    TreePath path = requireNonNull(code.source(type));
    SourceExcerpt excerpt = new SourceExcerpt(code, path.getCompilationUnit(), false);
    excerpt.scan(path, null);
    return excerpt.text.lines(path.getLeaf());
  }

  /** What is reached of a file, to be compiled. */
  static String toCompile(ReachableCode code, CompilationUnitTree unit) {
    SourceExcerpt excerpt = new SourceExcerpt(code, unit, true);
    excerpt.scan(unit, null);
    return excerpt.text.all();
  }

  @Override
  public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
    if (tree == null || !code.skipped.contains(tree)) {
      return super.scan(tree, null);
    }
    // A javac error in a local class's method would count against the code around the class.
    boolean body = compilable && getCurrentPath().getLeaf() instanceof MethodTree;
    text.replace(tree, tree instanceof AnnotationTree ? "" : body ? "{ throw null; }" : "{}");
    return null;
  }

  @Override
  public @Nullable Void visitImport(ImportTree tree, @Nullable Void unused) {
    MemberSelectTree name = (MemberSelectTree) tree.getQualifiedIdentifier();
    boolean all = name.getIdentifier().contentEquals("*");
    String from = name.getExpression().toString();
    TypeElement type = all && tree.isStatic() ? workspace.type(from) : null;
    List<? extends Element> inherited =
        type == null ? List.of() : workspace.elements().getAllMembers(type);
    boolean used =
        Lists.any(
            code.unqualified,
            element ->
                all
                    ? from.equals(String.valueOf(element.getEnclosingElement()))
                        || inherited.contains(element)
                        || element.asType().getKind() == TypeKind.ERROR
                    : element.getSimpleName().equals(name.getIdentifier())
                        && (tree.isStatic() || element instanceof TypeElement));
    if (!used) {
      text.replace(tree, "");
    }
    return null;
  }

  @Override
  public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
    TreePath path = getCurrentPath();
    TypeElement type = (TypeElement) workspace.trees().getElement(path);
    if (type == null || code.source(type) == null) {
      tree.getMembers().forEach(text::keepJavadoc);
      return super.visitClass(tree, null);
    } else if (!code.classes.contains(type)) {
      text.replace(tree, "");
      return null;
    }
    if (code.documented.contains(type)) {
      text.keepJavadoc(tree);
    }
    List.of(List.of(tree.getModifiers()), tree.getTypeParameters(), tree.getImplementsClause())
        .forEach(trees -> scan(trees, null));
    scan(tree.getExtendsClause(), null);
    List<VariableTree> declared = new ArrayList<>();
    for (Tree member : tree.getMembers()) {
      if (!declared.isEmpty() && text.start(member) != text.start(declared.get(0))) {
        fields(declared);
        declared.clear();
      }
      if (member instanceof VariableTree field) {
        declared.add(field);
      } else {
        member(member, type);
      }
    }
    fields(declared);
    if (compilable) {
      text.insert(text.end(tree) - 1, ending(type));
    }
    return null;
  }

  private Element element(Tree member) {
    return workspace.trees().getElement(new TreePath(getCurrentPath(), member));
  }

  private void member(Tree member, TypeElement owner) {
    if (member instanceof MethodTree method) {
      Extent extent = code.members.get(element(method));
      if (extent == null) {
        text.replace(method, "");
        return;
      } else if (extent == Extent.WHOLE || method.getBody() == null) {
        text.keepJavadoc(method);
      } else {
        text.replace(method.getBody(), compilable ? OMITTED_BODY : "{}");
      }
    } else if (member instanceof BlockTree block
        && (block.isStatic() || !code.constructed.contains(owner))) {
      boolean needed = compilable && !block.isStatic() && code.withFields.contains(owner);
      text.replace(block, needed ? OMITTED_BODY : "");
      return;
    }
    scan(member, null);
  }

  /** Cuts the fields of one declaration, which share their modifiers and their type. */
  private void fields(List<VariableTree> declared) {
    List<VariableTree> kept =
        Lists.filter(declared, field -> code.members.containsKey(element(field)));
    for (VariableTree field : declared) {
      Element element = element(field);
      Tree value = field.getInitializer();
      if (kept.isEmpty()) {
        text.replace(field, "");
      } else if (!kept.contains(field)) {
        text.replace(text.nameStart(field), text.end(field), "");
      } else if (value == null || code.members.get(element) == Extent.WHOLE) {
        scan(field, null);
      } else {
        scan(field.getModifiers(), null);
        boolean constant = element.getKind() == ElementKind.ENUM_CONSTANT;
        text.replace(
            text.nameStart(field) + field.getName().length(),
            constant ? text.end(field) : text.end(value),
            compilable && !constant ? " = " + OMITTED : "");
      }
    }
    if (!kept.isEmpty()) {
      text.keepJavadoc(kept.get(0));
      VariableTree last = kept.get(kept.size() - 1);
      if (!last.equals(declared.get(declared.size() - 1))) {
        text.replace(text.end(last) - 1, text.end(last), ";");
      }
    }
  }

  private String ending(TypeElement type) {
    StringBuilder marker = new StringBuilder(MARKER).append(type.getQualifiedName());
    boolean lostFields = false;
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      if (!code.members.containsKey(field)) {
        lostFields |= !ReachableCode.isStatic(field) && type.getKind() == ElementKind.CLASS;
      } else if (field.getConstantValue() instanceof String) {
        marker.append(' ').append(field.getSimpleName());
      }
    }
    // Without its fields, a class must not pass for data with another layout.
    return (lostFields ? "Void omitted = " + OMITTED + "; " : "") + marker + "*/";
  }
}
