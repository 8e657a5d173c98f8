package dev.shadegrown.processor.lower.check;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Stage;
import dev.shadegrown.internal.FailureBuffer;
import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Code;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.Generated;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The code that tells the host of failures and prints.
 *
 * <p>An invocation keeps its first failure in registers, and writes it out once, as it ends, so a
 * check costs no memory traffic. {@link FailureBuffer} says where each word goes.
 */
final class FailureReporting {
  /** One more than the index of the site at which the invocation failed; else 0 or the next. */
  static final Variable SITE = new Variable("failedSite", Scalar.UINT, Variable.Kind.PRIVATE);

  /** The site of an invocation that stops because another failed. It reports nothing. */
  static final int STOPPED = -1;

  /** What a quick check sets. */
  private static final Variable SUSPECT =
      new Variable("suspect", Scalar.BOOL, Variable.Kind.PRIVATE);

  /** Bounds the switch that finds a lasting operand again; later sites note theirs at once. */
  private static final int MAX_CASES = 256;

  private static final Type ITEM = new Type.Vector(Scalar.UINT, 3);

  /**
   * A site.
   *
   * @param lasting its second operand, if that is the same when the failure is written out
   */
  private record Entry(Site site, @Nullable Expr lasting) {}

  /** Holds where the invocation has a failure to write out. */
  private static final Expr FAILED =
      Exprs.binary(Operator.GREATER, Exprs.convert(Scalar.INT, SITE.read()), Exprs.of(0));

  private final Generated generated;
  private final List<Site> earlier;
  private final Map<Entry, Integer> sites = new LinkedHashMap<>();
  private final Variable first = new Variable("failedFirst", Scalar.UINT, Variable.Kind.PRIVATE);
  private final Variable second = new Variable("failedSecond", Scalar.UINT, Variable.Kind.PRIVATE);
  private final Variable item = new Variable("currentItem", ITEM, Variable.Kind.PRIVATE);
  private final Signature report =
      new Signature(
          "reportFailure",
          List.of(new Variable("invocation", ITEM, Variable.Kind.PARAMETER)),
          Scalar.VOID,
          true,
          "",
          Span.NONE);
  private boolean reports;

  /** Numbers its sites after {@code earlier}, those of the shader's other code. */
  FailureReporting(Generated generated, List<Site> earlier) {
    this.earlier = earlier;
    this.generated = generated;
  }

  List<Site> sites() {
    return Rewrites.concat(earlier, Lists.map(sites.keySet(), Entry::site));
  }

  /** Holds while this invocation has not failed. */
  static Expr notFailed(CheckMode mode) {
    return mode == CheckMode.QUICK
        ? Exprs.not(SUSPECT.read())
        : Exprs.binary(Operator.EQUAL, SITE.read(), Exprs.unsigned(0));
  }

  /** Whether a statement is the one by which a precise check notes that it failed. */
  static boolean records(Stmt statement) {
    return statement instanceof Stmt.Assign assign
        && assign.place() instanceof Expr.Read read
        && read.variable().equals(SITE)
        && !assign.span().equals(Span.NONE);
  }

  /** Sets the flag by which quick checks hand over to precise ones. */
  static Stmt suspect(boolean value) {
    return assign(SUSPECT, Exprs.of(value));
  }

  /** Runs the precise checks afresh. The quick ones' flag then says whether one really failed. */
  static List<Stmt> replay(Stmt precise) {
    return List.of(
        suspect(false), precise, assign(SUSPECT, Exprs.not(notFailed(CheckMode.PRECISE))));
  }

  /** Whether a bit of the constant {@code checks} is set. */
  Expr enabled(int bit) {
    return enabled(generated, bit);
  }

  static Expr enabled(Generated generated, int bits) {
    Expr masked =
        Exprs.binary(Operator.AND, requireNonNull(generated.checks()).read(), Exprs.unsigned(bits));
    return Exprs.binary(Operator.NOT_EQUAL, masked, Exprs.unsigned(0));
  }

  Stmt fail(CheckMode mode, Site where, int bit, Expr condition, List<Expr> values) {
    // Plain "and" gives drivers one predicate, where "&&" would give them nested branches.
    Expr failing =
        condition.equals(Exprs.TRUE)
            ? enabled(bit)
            : Exprs.binary(Operator.AND, condition, enabled(bit));
    if (mode == CheckMode.QUICK) {
      return assign(SUSPECT, Exprs.binary(Operator.OR, SUSPECT.read(), failing));
    }
    List<Expr> words = new ArrayList<>(words(values));
    boolean lasting =
        words.size() == 2
            && sites.size() < MAX_CASES
            && !Exprs.any(
                words.get(1),
                part ->
                    part instanceof Expr.Read read
                        && read.variable().kind() != Variable.Kind.PARAM);
    Expr number = Exprs.unsigned(index(where, lasting ? words.remove(1) : null) + 1);
    List<Stmt> record =
        new ArrayList<>(List.of(new Stmt.Assign(SITE.read(), number, where.span())));
    for (int i = 0; i < words.size(); i++) {
      record.add(assign(i == 0 ? first : second, words.get(i)));
    }
    return Rewrites.when(Exprs.binary(Operator.AND, failing, notFailed(mode)), record);
  }

  Stmt print(CheckMode mode, Site where, List<Expr> values) {
    List<Expr> words =
        new ArrayList<>(List.of(dispatch(generated), Exprs.unsigned(index(where, null))));
    words.addAll(words(values));
    Variable start = new Variable("logged", Scalar.UINT, Variable.Kind.LET);
    List<Stmt> stores = new ArrayList<>();
    for (Expr word : words) {
      stores.add(
          store(
              Exprs.binary(
                  Operator.ADD, start.read(), Exprs.unsigned(FailureBuffer.LOG + stores.size())),
              word));
    }
    Expr room =
        Exprs.binary(
            Operator.SUBTRACT,
            Exprs.convert(Scalar.UINT, new Expr.Length(buffer())),
            Exprs.unsigned(FailureBuffer.LOG + words.size()));
    Expr reserve =
        Atomics.Update.ADD.apply(
            word(Exprs.unsigned(FailureBuffer.LOG_WORDS)), Exprs.unsigned(words.size()));
    return Rewrites.when(
        generated.draw() == null ? notFailed(mode) : Exprs.and(isChosenPixel(), notFailed(mode)),
        List.of(
            new Stmt.Declare(start, reserve, Span.NONE),
            Rewrites.when(Exprs.binary(Operator.LESS_EQUAL, start.read(), room), stores)));
  }

  private Expr isChosenPixel() {
    Expr draw = requireNonNull(generated.draw()).read();
    Expr chosen =
        Rewrites.spell("(($0).w != 0u || all(($0).yz == ($1).xy))", Scalar.BOOL, draw, item.read());
    return Exprs.and(enabled(Proof.UNPROVED_BIT), chosen);
  }

  /** The word by which the runtime knows this dispatch or draw. */
  static Expr dispatch(Generated generated) {
    Variable draw = generated.draw();
    return draw == null
        ? requireNonNull(generated.dispatch()).read()
        : Exprs.component(draw.read(), 0);
  }

  /** Notes which pixel or vertex the invocation is at. */
  Stmt enter(Stage stage) {
    Expr position = SystemInputs.of(SystemValue.FRAG_COORD).read();
    List<Expr> axes =
        stage == Stage.VERTEX
            ? List.of(
                SystemInputs.of(SystemValue.VERTEX_INDEX).read(),
                SystemInputs.of(SystemValue.INSTANCE_INDEX).read(),
                Exprs.unsigned(FailureBuffer.VERTEX))
            : List.of(
                Rewrites.spell("u32(($0).x)", Scalar.UINT, position),
                Rewrites.spell("u32(($0).y)", Scalar.UINT, position),
                Exprs.unsigned(FailureBuffer.PIXEL));
    return assign(item, new Expr.Construct(ITEM, axes));
  }

  /** Notes which item the invocation is at. */
  Stmt enter(Expr index) {
    int axes = index.type() instanceof Type.Vector vector ? vector.size() : 1;
    return assign(
        item,
        new Expr.Construct(
            ITEM,
            Lists.generate(
                3,
                axis ->
                    axis < axes
                        ? Exprs.convert(Scalar.UINT, Exprs.component(index, axis))
                        : Exprs.unsigned(0))));
  }

  /** Drops those notes from an entry that cannot fail. */
  List<Stmt> withoutItem(List<Stmt> body) {
    return Stmts.flatMap(
        body,
        statement ->
            statement instanceof Stmt.Assign assign && assign.place().equals(item.read())
                ? List.of()
                : List.of(statement));
  }

  /** Makes an entry report its failure however it ends; with no id, that of the current item. */
  List<Stmt> reportOnExit(List<Stmt> body, @Nullable Expr id) {
    List<Stmt> computed =
        Stmts.flatMap(
            body,
            statement ->
                statement instanceof Stmt.Return exit && exit.value() != null
                    ? Code.of(
                        code ->
                            code.add(
                                new Stmt.Return(
                                    code.let("result", requireNonNull(exit.value())), exit.span())))
                    : List.of(statement));
    return Stmts.onExit(computed, List.of(flush(id == null ? item.read() : id)));
  }

  /** Reports before each discard, after which a fragment can write nothing. */
  List<Stmt> reportOnDiscard(List<Stmt> body) {
    return Stmts.flatMap(
        body,
        statement ->
            statement instanceof Stmt.Evaluate evaluate
                    && evaluate.call() instanceof Expr.Apply apply
                    && apply.builtin().has(Trait.DISCARD)
                ? List.of(flush(item.read()), statement)
                : List.of(statement));
  }

  private Stmt flush(Expr id) {
    reports = true;
    return Rewrites.when(FAILED, Code.of(code -> code.call(report, List.of(id))));
  }

  /** Whether a statement is one by which an invocation writes its failure out. */
  static boolean flushes(Stmt statement) {
    return statement instanceof Stmt.If branch && branch.condition().equals(FAILED);
  }

  List<Function> functions() {
    if (!reports) {
      return List.of();
    }
    List<Expr> words = new ArrayList<>(List.of(dispatch(generated), first.read(), second.read()));
    words.addAll(words(List.of(report.parameters().get(0).read())));
    List<Stmt> stores =
        Lists.generate(
            words.size(), i -> store(Exprs.unsigned(FailureBuffer.DISPATCH + i), words.get(i)));
    Expr last = word(Exprs.unsigned(FailureBuffer.LAST_FAILED));
    Expr dispatch = words.get(0);
    List<Stmt.Case> lengths = new ArrayList<>(List.of(new Stmt.Case(List.of(), true, List.of())));
    Map<Expr, List<Expr.Literal>> byLength = new LinkedHashMap<>();
    sites.forEach(
        (site, number) -> {
          if (site.lasting() != null) {
            byLength
                .computeIfAbsent(site.lasting(), length -> new ArrayList<>())
                .add(new Expr.Literal(Scalar.INT, number + 1));
          }
        });
    byLength.forEach(
        (length, numbers) ->
            lengths.add(new Stmt.Case(numbers, false, List.of(assign(second, length)))));
    return List.of(
        new Function(
            report,
            List.of(
                Rewrites.when(
                    Exprs.binary(Operator.NOT_EQUAL, Atomics.load(last), dispatch),
                    Atomics.store(last, dispatch)),
                new Stmt.Switch(
                    new Label("site"), Exprs.convert(Scalar.INT, SITE.read()), lengths, Span.NONE),
                claim(stores))));
  }

  /** Runs the stores in the one invocation that is the first to fail. */
  private Stmt claim(List<Stmt> stores) {
    Expr zero = Exprs.unsigned(0);
    Expr flag = word(Exprs.unsigned(FailureBuffer.SITE));
    Expr free = Exprs.binary(Operator.EQUAL, Atomics.load(flag), zero);
    if (generated.draw() == null) {
      // A weak exchange may fail though the word is free.
      List<Stmt> attempt =
          Code.of(
              code ->
                  code.when(
                      code.let("won", Atomics.compareAndSet(flag, zero, SITE.read())),
                      then -> then.addAll(stores)));
      return new Stmt.Loop(
          new Label("claim"), List.of(), free, attempt, List.of(), Exprs.TRUE, Span.NONE);
    }
    // A fragment that runs only for its neighbours' derivatives cannot write, so would retry for
    // ever.
    Expr count =
        Atomics.Update.ADD.apply(word(Exprs.unsigned(FailureBuffer.CLAIMS)), Exprs.unsigned(1));
    return Rewrites.when(
        free,
        Code.of(
            code ->
                code.when(
                    Exprs.binary(Operator.EQUAL, code.let("before", count), zero),
                    then -> {
                      then.add(Atomics.store(flag, SITE.read()));
                      then.addAll(stores);
                    })));
  }

  private int index(Site where, @Nullable Expr lasting) {
    return sites.computeIfAbsent(
        new Entry(where, lasting), unused -> earlier.size() + sites.size());
  }

  /**
   * Each scalar of each value as an unsigned word; a long or a double is two, the low one first.
   */
  private static List<Expr> words(List<Expr> values) {
    List<Expr> words = new ArrayList<>();
    for (Expr value : values) {
      Type type = value.type();
      if (type instanceof Type.Struct struct) {
        words.addAll(words(Lists.generate(struct.members().size(), i -> new Expr.Field(value, i))));
      } else if (type instanceof Type.Matrix matrix) {
        words.addAll(
            words(
                Lists.generate(
                    matrix.columns(), i -> new Expr.Index(value, Exprs.of(i), Span.NONE))));
      } else if (type instanceof Type.Vector vector) {
        words.addAll(words(Lists.generate(vector.size(), i -> Exprs.component(value, i))));
      } else if (type.wide()) {
        words.addAll(
            List.of(
                Rewrites.spell("u32(($0).x)", Scalar.UINT, value),
                Rewrites.spell("u32(($0).y)", Scalar.UINT, value)));
      } else {
        words.add(
            type == Scalar.FLOAT || type == Scalar.HALF
                ? Rewrites.spell("bitcast<u32>(f32($0))", Scalar.UINT, value)
                : Exprs.convert(Scalar.UINT, value));
      }
    }
    return words;
  }

  private Expr buffer() {
    return requireNonNull(generated.faults()).read();
  }

  private Expr word(Expr position) {
    return word(generated, position);
  }

  static Expr word(Generated generated, Expr position) {
    return new Expr.Index(requireNonNull(generated.faults()).read(), position, Span.NONE);
  }

  private Stmt store(Expr position, Expr value) {
    return Atomics.store(word(position), value);
  }

  private static Stmt assign(Variable variable, Expr value) {
    return new Stmt.Assign(variable.read(), value, Span.NONE);
  }
}
