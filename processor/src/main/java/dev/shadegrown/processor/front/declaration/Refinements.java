package dev.shadegrown.processor.front.declaration;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.Length;
import dev.shadegrown.Workgroup;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Applies what a declaration adds to its Java type: lengths, unsignedness and half precision. */
final class Refinements {
  private final Workspace workspace;

  Refinements(Workspace workspace) {
    this.workspace = workspace;
  }

  Type apply(Type plain, Element declaration) throws InvalidDeclaration {
    Type type = plain;
    if (Annotations.has(declaration, "Unsigned")) {
      type =
          swap(
              type,
              Scalar.INT,
              Scalar.UINT,
              "@Unsigned is for int, AtomicInteger and arrays of them");
    }
    if (Annotations.has(declaration, "Half")) {
      type =
          swap(
              type,
              Scalar.FLOAT,
              Scalar.HALF,
              "@Half is for float, Vec2 to Vec4, and arrays of them");
    }
    Length length = declaration.getAnnotation(Length.class);
    Workgroup workgroup = declaration.getAnnotation(Workgroup.class);
    int[] stated =
        length != null ? length.value() : workgroup != null ? workgroup.value() : new int[0];
    List<Integer> lengths = stated.length == 0 ? List.of() : IntStream.of(stated).boxed().toList();
    if (type instanceof Type.Array
        && declaration.getKind() == ElementKind.FIELD
        && declaration.getModifiers().contains(Modifier.FINAL)) {
      List<Integer> allocated = allocated(declaration);
      int shared = Math.min(lengths.size(), allocated.size());
      if (!lengths.subList(0, shared).equals(allocated.subList(0, shared))) {
        throw new InvalidDeclaration(
            DeclarationTag.ANNOTATION,
            "@Length says "
                + lengths
                + ", but the array is made with "
                + allocated
                + "; remove @Length");
      }
      lengths = lengths.isEmpty() ? allocated : lengths;
    }
    return withOpenLengths(type, lengths);
  }

  /** A zero that comes before every stated length leaves its dimension open. */
  private static Type withOpenLengths(Type type, List<Integer> lengths) throws InvalidDeclaration {
    if (lengths.size() > 1 && lengths.get(0) == 0 && type instanceof Type.Array rows) {
      return new Type.Array(
          withOpenLengths(rows.element(), lengths.subList(1, lengths.size())), Type.Array.RUNTIME);
    }
    return withLengths(type, lengths);
  }

  private static Type swap(Type type, Scalar from, Scalar to, String rule)
      throws InvalidDeclaration {
    if (type instanceof Type.Array array) {
      return new Type.Array(swap(array.element(), from, to, rule), array.length());
    }
    if (type instanceof Type.Atomic && from == Scalar.INT) {
      return new Type.Atomic(to);
    }
    if (type.scalar() == to) {
      return type;
    }
    boolean signedVector = type instanceof Type.Vector && from == Scalar.INT;
    if (type.scalar() != from || type instanceof Type.Matrix || signedVector) {
      throw new InvalidDeclaration(
          DeclarationTag.ANNOTATION, rule + (signedVector ? "; use a UVec" : "; remove it"));
    }
    return type.withScalar(to);
  }

  private static Type withLengths(Type type, List<Integer> lengths) throws InvalidDeclaration {
    if (lengths.isEmpty()) {
      return type;
    }
    if (!(type instanceof Type.Array array)) {
      throw new InvalidDeclaration(
          DeclarationTag.ANNOTATION,
          "there are more lengths here than array dimensions; give one for each");
    }
    if (lengths.get(0) < 1) {
      throw new InvalidDeclaration(
          DeclarationTag.ANNOTATION,
          "a GPU's array has at least one element, so its length cannot be " + lengths.get(0));
    }
    return new Type.Array(
        withLengths(array.element(), lengths.subList(1, lengths.size())), lengths.get(0));
  }

  /** The lengths that a field's initialiser states as constants, outermost first. */
  private List<Integer> allocated(Element field) {
    TreePath path = workspace.declaration(field);
    return path != null
            && path.getLeaf() instanceof VariableTree variable
            && variable.getInitializer() != null
        ? allocated(new TreePath(path, variable.getInitializer()))
        : List.of();
  }

  private List<Integer> allocated(TreePath value) {
    List<? extends ExpressionTree> sizes = List.of();
    List<Integer> lengths = new ArrayList<>();
    if (value.getLeaf() instanceof NewClassTree atomics) {
      sizes = atomics.getArguments();
    } else if (value.getLeaf() instanceof NewArrayTree array) {
      sizes = array.getDimensions();
      if (array.getInitializers() != null) {
        lengths.add(array.getInitializers().size());
        Set<List<Integer>> rows = new HashSet<>();
        array.getInitializers().stream()
            .filter(NewArrayTree.class::isInstance)
            .forEach(row -> rows.add(allocated(new TreePath(value, row))));
        if (rows.size() == 1) {
          lengths.addAll(rows.iterator().next());
        }
      }
    }
    for (ExpressionTree size : sizes) {
      Integer length = constant(new TreePath(value, size));
      if (length == null) {
        break;
      }
      lengths.add(length);
    }
    return lengths;
  }

  /**
   * Javac gives values only to constant variables, so the usual arithmetic on them is done here.
   */
  private @Nullable Integer constant(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof ParenthesizedTree inner) {
      return constant(new TreePath(path, inner.getExpression()));
    }
    if (tree instanceof BinaryTree binary) {
      Integer left = constant(new TreePath(path, binary.getLeftOperand()));
      Integer right = constant(new TreePath(path, binary.getRightOperand()));
      if (left == null || right == null) {
        return null;
      }
      return switch (tree.getKind()) {
        case PLUS -> Integer.valueOf(left + right);
        case MINUS -> Integer.valueOf(left - right);
        case MULTIPLY -> Integer.valueOf(left * right);
        case DIVIDE -> right == 0 ? null : Integer.valueOf(left / right);
        case LEFT_SHIFT -> Integer.valueOf(left << right);
        case RIGHT_SHIFT -> Integer.valueOf(left >> right);
        default -> null;
      };
    }
    Object value =
        tree instanceof LiteralTree literal
            ? literal.getValue()
            : workspace.trees().getElement(path) instanceof VariableElement variable
                ? variable.getConstantValue()
                : null;
    return value instanceof Integer number ? number : null;
  }
}
