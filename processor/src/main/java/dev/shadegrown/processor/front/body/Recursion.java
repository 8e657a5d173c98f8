package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.RecursionDepth;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.recursion.DepthBound;
import dev.shadegrown.processor.front.recursion.RecursionLowering;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups of functions that call each other, by Tarjan's algorithm, while the {@link
 * Specialiser} reads them.
 */
final class Recursion {
  /** Stands among what a function writes while its group is open, to keep its calls statements. */
  private static final Variable STACK =
      new Variable("stack", Type.Scalar.VOID, Variable.Kind.PRIVATE);

  /** A function that is being read, or that calls one which is. */
  static final class Member {
    final Specialiser.Callee callee;
    final List<Variable> parameters;
    private final int index;

    /** The least index that it reaches. */
    private int reaches;

    private @Nullable Frame frame;
    private Specialiser.@Nullable Instance finished;

    /** What its recursive calls take it to do to the caller's references. */
    private List<AliasChecks.Event> events = List.of();

    private Member(Specialiser.Callee callee, List<Variable> parameters, int index) {
      this.callee = callee;
      this.parameters = parameters;
      this.index = index;
      reaches = index;
    }
  }

  /**
   * Functions that call each other, and the loops made of them so far, by the depth of their stack.
   */
  private record Group(
      Specialiser.Callee first,
      List<Function> functions,
      int depth,
      Map<Integer, Function> loops) {}

  private final Map<Signature, Group> groups = new HashMap<>();
  private final Map<Object, Member> open = new LinkedHashMap<>();
  private final Deque<Member> reading = new ArrayDeque<>();

  /** How many functions are being read, each from the one before. */
  int nesting() {
    return reading.size();
  }

  boolean isOpen(Object key) {
    return open.containsKey(key);
  }

  /** What a call of an open function goes by, which for one that is being read is a forecast. */
  Specialiser.Instance reenter(Frame caller, Object key, Tree at) {
    Member member = requireNonNull(open.get(key));
    reading.element().reaches = Math.min(reading.element().reaches, member.index);
    if (member.finished != null) {
      return counted(member.finished, 0);
    }
    Frame f = requireNonNull(member.frame);
    Returns.Result result = f.returns.forecast(member.callee.name(), at);
    if (result == null) {
      throw f.failed
          ? new AbandonedStatement()
          : caller.refuse(
              BodyTag.RECURSION,
              at,
              "the compiler cannot tell yet which class or array "
                  + member.callee.name()
                  + " returns; put an if that returns the base case before this call");
    }
    if (f.signature == null) {
      f.signature =
          new Signature(
              member.callee.name(),
              member.parameters,
              result.type(),
              true,
              member.callee.doc(),
              f.span(member.callee.path().getLeaf()));
    }
    Set<Variable> written =
        new LinkedHashSet<>(
            Lists.filter(
                member.parameters, parameter -> parameter.kind() == Variable.Kind.POINTER));
    written.add(STACK);
    Function unread = new Function(f.signature, List.of(new Stmt.Return(null, Span.NONE)));
    return new Specialiser.Instance(unread, result, member.events, written, 0);
  }

  /**
   * Reads a function with {@code reader}, which gives null after an error. If it stays open, its
   * group's first function will take it in; else a call of it goes through {@link #lower}.
   */
  Specialiser.@Nullable Instance read(
      Object key,
      Specialiser.Callee callee,
      List<Variable> parameters,
      Supplier<Frame> frames,
      java.util.function.Function<Frame, Specialiser.@Nullable Instance> reader) {
    Member member = new Member(callee, parameters, open.size());
    open.put(key, member);
    reading.push(member);
    boolean staysOpen = false;
    try {
      Frame f;
      Specialiser.Instance instance;
      do {
        close(member.index + 1);
        f = frames.get();
        member.frame = f;
        instance = reader.apply(f);
      } while (instance != null && f.signature != null && learns(member, instance.events()));
      member.finished = instance;
      staysOpen = instance != null && member.reaches < member.index;
      if (instance == null || staysOpen) {
        return instance == null ? null : counted(instance, 0);
      }
      return f.signature == null
          ? instance
          : finish(f, instance, List.copyOf(open.values()).subList(member.index, open.size()));
    } finally {
      reading.pop();
      if (staysOpen) {
        reading.element().reaches = Math.min(reading.element().reaches, member.reaches);
      } else {
        close(member.index);
      }
    }
  }

  private void close(int from) {
    if (open.size() > from) {
      open.values().removeIf(member -> member.index >= from);
    }
  }

  /**
   * Whether a function replaces more than its recursive calls were taken to, and is to be read
   * again.
   */
  private static boolean learns(Member member, List<AliasChecks.Event> events) {
    boolean more = !kinds(member.events).containsAll(kinds(events));
    member.events = events;
    return more;
  }

  private static Set<List<Object>> kinds(List<AliasChecks.Event> events) {
    return Set.copyOf(
        Lists.map(
            events, event -> List.of(requireNonNull(Exprs.root(event.place())), event.moved())));
  }

  private static Specialiser.Instance counted(Specialiser.Instance instance, long size) {
    return new Specialiser.Instance(
        instance.function(), instance.result(), instance.events(), instance.written(), size);
  }

  private Specialiser.Instance finish(Frame f, Specialiser.Instance first, List<Member> group) {
    Set<Variable> written = new LinkedHashSet<>(first.written());
    written.remove(STACK);
    List<Specialiser.Instance> instances =
        Lists.map(group, member -> requireNonNull(member.finished));
    // The interpreter has the JVM's own stack.
    if (!f.isStatic) {
      int depth =
          group.stream()
              .flatMap(member -> statedDepth(f, member).stream())
              .max(Integer::compare)
              .orElse(f.context.recursionDepth);
      groups.put(
          first.function().signature(),
          new Group(
              group.get(0).callee,
              Lists.map(instances, Specialiser.Instance::function),
              depth,
              new HashMap<>()));
    }
    return new Specialiser.Instance(
        first.function(),
        first.result(),
        first.events(),
        written,
        instances.stream().mapToLong(Specialiser.Instance::size).sum());
  }

  /**
   * What to call in place of a function: for a recursive one, a loop with a stack that suits the
   * arguments.
   */
  Specialiser.Instance lower(
      Frame f, Specialiser.Instance instance, List<ValueSplitter.Leaf> arguments) {
    Group group = groups.get(instance.function().signature());
    if (group == null) {
      return instance;
    }
    admit(f, group.first(), group.depth(), 0);
    int depth =
        Math.max(
            1,
            DepthBound.of(
                group.functions(),
                Lists.map(arguments, ValueSplitter.Leaf::expr),
                f.context.evaluator,
                group.depth()));
    Function loop = group.loops().get(depth);
    if (loop == null) {
      RecursionLowering.Lowered lowered =
          RecursionLowering.lower(group.functions(), !instance.written().isEmpty(), depth);
      admit(f, group.first(), depth, lowered.frameBytes());
      loop = lowered.function();
      group.loops().put(depth, loop);
      f.context.specialiser.define(f, loop);
    }
    return new Specialiser.Instance(
        loop, instance.result(), instance.events(), instance.written(), instance.size());
  }

  private static Optional<Integer> statedDepth(Frame f, Member member) {
    for (TreePath path = member.callee.path(); path != null; path = path.getParentPath()) {
      boolean declares =
          path.getLeaf() instanceof MethodTree || path.getLeaf() instanceof ClassTree;
      Element element = declares ? f.context.workspace.trees().getElement(path) : null;
      Optional<Integer> depth = element == null ? Optional.empty() : statedDepth(element);
      if (depth.isPresent()) {
        return depth;
      }
    }
    return Optional.empty();
  }

  static Optional<Integer> statedDepth(Element element) {
    return Annotations.has(element, "RecursionDepth")
        ? Optional.of(element.getAnnotation(RecursionDepth.class).value())
        : Optional.empty();
  }

  private static void admit(Frame f, Specialiser.Callee callee, int depth, long frameBytes) {
    long fits = TranslationLimits.STACK_BYTES / Math.max(1, frameBytes);
    if (depth >= 1 && (frameBytes == 0 || depth <= fits)) {
      return;
    }
    f.context.diagnostics.error(
        BodyTag.RECURSION,
        f.context.workspace.span(callee.path()),
        depth < 1
            ? "the @RecursionDepth of " + callee.name() + " is " + depth + "; make it at least 1"
            : callee.name()
                + " keeps "
                + frameBytes
                + " bytes for each of "
                + depth
                + " calls, which passes the limit of "
                + TranslationLimits.STACK_BYTES
                + " bytes of stack; "
                + (fits > 0 ? "write @RecursionDepth(" + fits + ") or less, or " : "")
                + "keep its data in a buffer");
    throw new AbandonedStatement();
  }
}
