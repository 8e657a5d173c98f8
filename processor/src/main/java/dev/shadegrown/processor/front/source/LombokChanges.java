package dev.shadegrown.processor.front.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import dev.shadegrown.internal.Delegating;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Notes a file's declarations before Lombok changes their trees, and afterwards makes the same
 * changes to the text: new members, new modifiers, and fields' types and initialisers.
 */
final class LombokChanges {
  /** Tests for null and for identity, which shaders lack, and which change no result there. */
  private static final Pattern NEEDLESS_TESTS =
      Pattern.compile(
          "if \\(\\S+ == null\\) \\{\\s+throw .*;\\s+}|if \\(o == this\\) return true;");

  private final CompilationUnitTree unit;
  private final SourcePositions positions;
  private final EditedText text;
  private final List<Runnable> comparisons = new ArrayList<>();

  LombokChanges(CompilationUnitTree unit, SourcePositions positions, EditedText text) {
    this.unit = unit;
    this.positions = positions;
    this.text = text;
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        super.visitClass(tree, null);
        if (isWritten(tree)) {
          watchClass(tree);
        }
        return null;
      }

      @Override
      public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
        if (tree.getType() instanceof IdentifierTree type && names(type, "lombok", "val")) {
          boolean isFinal = tree.getModifiers().getFlags().contains(Modifier.FINAL);
          text.replace(start(type), end(type), isFinal ? "var" : "final var");
        }
        return super.visitVariable(tree, null);
      }
    }.scan(unit, null);
  }

  /** Edits the text. Inner trees go first, since an edit around them replaces theirs. */
  void write() {
    comparisons.forEach(Runnable::run);
  }

  /** Whether a tree names a class, by its whole name or through an import. */
  private boolean names(Tree tree, String packageName, String simpleName) {
    String name = packageName + '.' + simpleName;
    Set<String> imports = Set.of(name, packageName + ".*");
    return tree.toString().equals(name)
        || (tree.toString().equals(simpleName)
            && Lists.any(
                unit.getImports(),
                line -> imports.contains(line.getQualifiedIdentifier().toString())));
  }

  private boolean isDelegate(Tree member) {
    ModifiersTree modifiers =
        member instanceof MethodTree method
            ? method.getModifiers()
            : member instanceof VariableTree field ? field.getModifiers() : null;
    return modifiers != null
        && Lists.any(
            modifiers.getAnnotations(),
            one ->
                names(one.getAnnotationType(), "lombok.experimental", "Delegate")
                    || names(one.getAnnotationType(), "lombok", "Delegate"));
  }

  private void watchClass(ClassTree type) {
    boolean delegates = Lists.any(type.getMembers(), this::isDelegate);
    watchModifiers(
        type, type.getModifiers(), delegates ? "@" + Delegating.class.getName() + " " : "");
    Set<Tree> members = Set.copyOf(type.getMembers());
    for (Tree member : Lists.filter(type.getMembers(), this::isWritten)) {
      if (member instanceof MethodTree method) {
        watchModifiers(method, method.getModifiers(), "");
      } else if (member instanceof VariableTree field) {
        watchModifiers(field, field.getModifiers(), "");
        watchField(field);
      }
    }
    int closingBrace = end(type) - 1;
    comparisons.add(
        () -> {
          StringBuilder added = new StringBuilder();
          for (Tree member : type.getMembers()) {
            if (!members.contains(member)) {
              added.append(source(member, type));
            }
          }
          if (!added.isEmpty()) {
            // An enum's constants need not end in a semicolon.
            String separator = type.getKind() == Tree.Kind.ENUM ? ";" : "";
            text.replace(closingBrace, closingBrace, separator + added + " ");
          }
        });
  }

  private static String source(Tree member, ClassTree owner) {
    String printed = member.toString().replace("<init>(", owner.getSimpleName() + "(");
    if (member instanceof VariableTree) {
      return " " + printed + ";";
    }
    // A record's constructor has nothing but null checks.
    boolean constructor = member instanceof MethodTree method && method.getReturnType() == null;
    return constructor && owner.getKind() == Tree.Kind.RECORD
        ? ""
        : NEEDLESS_TESTS.matcher(printed).replaceAll("");
  }

  private void watchModifiers(Tree declaration, ModifiersTree modifiers, String annotation) {
    Set<Modifier> before = Set.copyOf(modifiers.getFlags());
    int start = start(declaration);
    comparisons.add(
        () -> {
          StringBuilder added = new StringBuilder(annotation);
          for (Modifier modifier : modifiers.getFlags()) {
            if (!before.contains(modifier)) {
              added.append(modifier).append(' ');
            }
          }
          if (!added.isEmpty()) {
            text.replace(start, start, added.toString());
          }
        });
  }

  /** A builder's default moves an initialiser to a method, and a lazy getter changes the type. */
  private void watchField(VariableTree field) {
    Tree type = field.getType();
    Tree value = field.getInitializer();
    if (value == null || !isWritten(type)) {
      return;
    }
    int typeStart = start(type);
    int typeEnd = end(type);
    int equalsSign = text.original().lastIndexOf('=', start(value));
    int valueEnd = end(value);
    comparisons.add(
        () -> {
          if (!type.equals(field.getType())) {
            text.replace(typeStart, typeEnd, field.getType().toString());
          }
          Tree now = field.getInitializer();
          if (!value.equals(now)) {
            text.replace(equalsSign, valueEnd, now == null ? "" : "= " + now);
          }
        });
  }

  /** Whether a tree is in the text, unlike a default constructor. */
  private boolean isWritten(Tree tree) {
    return end(tree) >= 0;
  }

  private int start(Tree tree) {
    return (int) positions.getStartPosition(unit, tree);
  }

  private int end(Tree tree) {
    return (int) positions.getEndPosition(unit, tree);
  }
}
