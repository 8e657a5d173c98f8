package dev.shadegrown.processor.front.body;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Tag;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The function being built, and what its Java names stand for. */
final class Frame {
  /** What a break, a continue or a yield can name. */
  record Target(Tree tree, Label label, @Nullable BiConsumer<Value, Tree> result) {}

  /** The root of effects that write no variable: prints, barriers and raw code. */
  static final Variable WORLD = new Variable("world", Type.Scalar.VOID, Variable.Kind.PRIVATE);

  final Context context;

  /**
   * Whether the compiler itself will run this code, so that double and the JDK's maths are fine.
   */
  final boolean isStatic;

  final boolean isEntry;
  final AliasChecks aliases = new AliasChecks(this);
  final Returns returns = new Returns(this);
  final Map<Element, Value> locals = new LinkedHashMap<>();
  final Set<Element> reassigned = new HashSet<>();

  /** Variables that one case of a switch declares and another uses. */
  final Set<Element> hoisted = new HashSet<>();

  final Deque<Target> targets = new ArrayDeque<>();
  final List<Stmt> top = new ArrayList<>();

  /** Set by the first recursive call of this function, which comes before it is finished. */
  @Nullable Signature signature;

  /** The object under construction, in a constructor. */
  @Nullable Construction construction;

  /** The user's own target code, in a method that has it. */
  Function.@Nullable RawCode raw;

  Value self = Value.Absent.VOID;
  boolean failed;

  /** Counts writes, so that operands read before one can be told from those read after. */
  int writes;

  /** The globals and pointers that this function writes. */
  final Set<Variable> written = new LinkedHashSet<>();

  /** How many operands that may not be evaluated, and loop tests, enclose the code being read. */
  int lazyDepth;

  /** The statements of all callees, were they inlined. */
  long inlined;

  private final @Nullable Span call;
  private TreePath origin;
  private List<Stmt> out = top;

  Frame(Context context, TreePath origin, @Nullable Span call, boolean isStatic) {
    this.context = context;
    this.origin = origin;
    this.call = call;
    this.isStatic = isStatic;
    isEntry = call == null;
    reassigned.addAll(TreeQueries.reassigned(this, origin.getLeaf()));
  }

  /**
   * Reads another declaration's code into this function, as a constructor does its superclass's.
   */
  void within(TreePath other, Runnable reader) {
    TreePath saved = origin;
    origin = other;
    reassigned.addAll(TreeQueries.reassigned(this, other.getLeaf()));
    try {
      reader.run();
    } finally {
      origin = saved;
    }
  }

  /**
   * A path that is right about the enclosing method and class, which is all that is asked of it.
   */
  TreePath path(Tree tree) {
    return tree.equals(origin.getLeaf()) ? origin : new TreePath(origin, tree);
  }

  Span span(Tree tree) {
    Span span = context.workspace.span(path(tree));
    return context.workspace.isUserCode(span) ? span : span.calledFrom(call);
  }

  Element element(Tree tree) {
    Element element = context.workspace.trees().getElement(path(tree));
    if (element == null) {
      throw new Unresolved(span(tree));
    }
    return element;
  }

  TypeMirror mirror(Tree tree) {
    TypeMirror mirror = context.workspace.trees().getTypeMirror(path(tree));
    if (mirror == null) {
      throw new Unresolved(span(tree));
    }
    return mirror;
  }

  Value self() {
    return construction == null ? self : construction.snapshot(origin.getLeaf());
  }

  /** Reports an error, and returns what to throw. */
  AbandonedStatement refuse(Tag tag, Tree at, String message, Diagnostic.Note... notes) {
    context.diagnostics.error(tag, span(at), message, notes);
    return new AbandonedStatement();
  }

  /** Runs a step; after an error, reading goes on so that one run finds them all. */
  void attempt(Runnable step) {
    try {
      step.run();
    } catch (AbandonedStatement e) {
      failed = true;
    }
  }

  /** Reads one level deeper in the tree. */
  <T> T descend(Tree tree, Supplier<T> reader) {
    if (context.depth >= TranslationLimits.TREE_DEPTH) {
      throw refuse(
          BodyTag.TOO_COMPLEX,
          tree,
          "this is nested past the limit of "
              + TranslationLimits.TREE_DEPTH
              + " levels; split it into statements");
    }
    context.depth++;
    try {
      return reader.get();
    } finally {
      context.depth--;
    }
  }

  List<Stmt> out() {
    return out;
  }

  @SuppressWarnings("ReferenceEquality") // It is the list itself that matters.
  boolean atTop() {
    return out == top;
  }

  void emit(Stmt statement) {
    if (!Stmts.endsInJump(out)) {
      out.add(statement);
    }
  }

  /** Collects what {@code reader} emits. */
  List<Stmt> capture(Runnable reader) {
    return into(new ArrayList<>(), reader);
  }

  /** Sends what {@code reader} emits to the end of another list. */
  List<Stmt> into(List<Stmt> statements, Runnable reader) {
    List<Stmt> saved = out;
    out = statements;
    try {
      reader.run();
    } finally {
      out = saved;
    }
    return statements;
  }

  Expr declare(Variable variable, Expr value, Span span) {
    emit(new Stmt.Declare(variable, value, span));
    aliases.create(variable, aliases.now());
    return variable.read();
  }

  Expr temporary(String name, Expr value, Variable.Kind kind) {
    return declare(Variable.temporary(name, value.type(), kind), value, Span.NONE);
  }

  /** Notes a write to a root, or with null, to locals alone. */
  void wrote(@Nullable Variable root) {
    writes++;
    if (root != null && root.kind() != Variable.Kind.VAR) {
      written.add(root);
    }
  }

  /** Computes an operation now if its operands are constants. */
  Expr fold(Expr expr) {
    Expr value = context.evaluator.isConstant(expr) ? context.evaluator.valueOf(expr) : null;
    return value == null ? expr : value;
  }
}
