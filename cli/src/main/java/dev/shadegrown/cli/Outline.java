package dev.shadegrown.cli;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** What the syntax of one file tells, before any name is resolved. */
final class Outline {
  private final InputFile file;
  private final CompilationUnitTree unit;
  private final Trees trees;
  private final Map<String, ClassTree> types = new LinkedHashMap<>();
  private final Set<String> mentions = new LinkedHashSet<>();

  Outline(InputFile file, InProcessJavac compiler) {
    this.file = file;
    JavacTask task = compiler.parser(file);
    try {
      unit = task.parse().iterator().next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    trees = Trees.instance(task);
    addTypes(unit.getTypeDecls(), packageName().isEmpty() ? "" : packageName() + ".");
    new Mentions().scan(unit, null);
  }

  InputFile file() {
    return file;
  }

  String packageName() {
    return Objects.toString(unit.getPackageName(), "");
  }

  /** Returns the top-level and member types by binary name, in the order of the source. */
  Map<String, ClassTree> types() {
    return types;
  }

  /** Returns every name in the file that could be a type's, qualified in each way it could be. */
  Set<String> mentions() {
    return mentions;
  }

  /** Returns the class with a main method: the one named after the file, or else the first. */
  Optional<String> mainClass() {
    String fileName = file.path().getFileName().toString();
    return types.entrySet().stream()
        .filter(type -> type.getValue().getMembers().stream().anyMatch(Outline::isMain))
        .min(
            Comparator.comparing(
                type -> !fileName.equals(type.getValue().getSimpleName() + ".java")))
        .map(Map.Entry::getKey);
  }

  /** Returns the class that a compact source file declares without writing it out. */
  Optional<ClassTree> implicitClass() {
    return types.values().stream()
        .limit(1)
        .filter(type -> end(type) == Diagnostic.NOPOS)
        .filter(type -> type.getMembers().stream().anyMatch(Outline::isMain))
        .filter(type -> start(type) >= start(type.getMembers().getFirst()))
        .findFirst();
  }

  /** Returns the file with any implicit class written out, so that generated code can name it. */
  InputFile compilable() {
    return implicitClass().map(this::spelledOut).orElse(file);
  }

  private int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  private int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  private InputFile spelledOut(ClassTree type) {
    if (Runtime.version().feature() < 25) {
      throw new UserError(
          file.path()
              + " is a compact source file, which needs JDK 25; install that, or put main in a"
              + " class");
    }
    int at = unit.getImports().isEmpty() ? 0 : end(unit.getImports().getLast());
    String opening = " import module java.base; final class " + type.getSimpleName() + " { ";
    return file.edited(new StringBuilder(file.text()).insert(at, opening) + "\n}");
  }

  private void addTypes(List<? extends Tree> members, String prefix) {
    for (Tree member : members) {
      if (member instanceof ClassTree type) {
        types.put(prefix + type.getSimpleName(), type);
        addTypes(type.getMembers(), prefix + type.getSimpleName() + "$");
      }
    }
  }

  private static boolean isMain(Tree member) {
    return member instanceof MethodTree method
        && method.getName().contentEquals("main")
        && method.getParameters().size() <= 1;
  }

  private final class Mentions extends TreeScanner<@Nullable Void, @Nullable Void> {
    private final List<String> prefixes = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();

    Mentions() {
      prefixes.add(packageName().isEmpty() ? "" : packageName() + ".");
      types.values().forEach(type -> seen.add(type.getSimpleName().toString()));
    }

    @Override
    public @Nullable Void visitImport(ImportTree tree, @Nullable Void unused) {
      if (tree.getQualifiedIdentifier() instanceof MemberSelectTree name) {
        if (name.getIdentifier().contentEquals("*")) {
          prefixes.add(name.getExpression() + ".");
        } else {
          seen.add(name.getIdentifier().toString());
        }
      }
      return super.visitImport(tree, null);
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree tree, @Nullable Void unused) {
      String name = tree.getName().toString();
      if (isCapitalised(name) && seen.add(name)) {
        prefixes.forEach(prefix -> mentions.add(prefix + name));
      }
      return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree tree, @Nullable Void unused) {
      if (isCapitalised(tree.getIdentifier().toString()) && isName(tree)) {
        mentions.add(tree.toString());
      }
      return super.visitMemberSelect(tree, null);
    }

    private static boolean isName(Tree tree) {
      return tree instanceof MemberSelectTree select
          ? isName(select.getExpression())
          : tree instanceof IdentifierTree;
    }

    private static boolean isCapitalised(String name) {
      return !name.isEmpty() && Character.isUpperCase(name.codePointAt(0));
    }
  }
}
