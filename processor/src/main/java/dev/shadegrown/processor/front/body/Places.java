package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import org.jspecify.annotations.Nullable;

/** Loads from and stores into variables, members and elements. */
final class Places {
  private Places() {}

  /** The IR type of a value; {@code VOID} if it has none. */
  static Type typeOf(Value value) {
    if (value instanceof Value.Data data) {
      return data.expr().type();
    } else if (value instanceof Value.Fresh fresh) {
      return fresh.expr().type();
    } else if (value instanceof Value.Cell cell) {
      return cell.place().type();
    }
    return value instanceof Value.Ref ref ? ref.place().type() : Scalar.VOID;
  }

  static Value load(Expr place, int now) {
    Type type = place.type();
    if (type.mutable() || type.opaque()) {
      return new Value.Ref(place, now);
    }
    return new Value.Data(
        Exprs.convert(Conversions.computed(type), place),
        type == Scalar.UINT ? Value.Mark.UNSIGNED : Value.Mark.NONE);
  }

  /** Stores a new object in a variable that owns it. */
  static Value.Ref house(Frame f, Value.Fresh fresh, String name) {
    boolean housed =
        fresh.expr() instanceof Expr.Read read
            && (read.variable().kind() == Variable.Kind.VAR
                || read.variable().kind() == Variable.Kind.POINTER);
    return new Value.Ref(
        housed ? fresh.expr() : f.temporary(name, fresh.expr(), Variable.Kind.VAR),
        f.aliases.now());
  }

  /** The expression under which a value's members or elements are found. */
  static Expr place(Frame f, Value value, Tree at) {
    if (value instanceof Value.Fresh fresh) {
      return house(f, fresh, "created").place();
    }
    return value instanceof Value.Ref ref
        ? f.aliases.use(ref, at)
        : Expressions.data(f, value, at).expr();
  }

  static Expr length(Expr array) {
    Type.Array type = (Type.Array) array.type();
    if (type.size() != null) {
      return type.size().count();
    }
    return type.runtimeSized() ? new Expr.Length(array) : Exprs.of(type.length());
  }

  /** An array's element, a matrix's column or a vector's component. */
  static Expr element(Frame f, Value owner, Value index, Tree at) {
    Expr base = place(f, owner, at);
    Expr position = Expressions.data(f, index, at).expr();
    int length =
        base.type() instanceof Type.Array array
            ? (array.size() == null ? array.length() : Type.Array.RUNTIME)
            : base.type() instanceof Type.Matrix matrix
                ? matrix.columns()
                : ((Type.Vector) base.type()).size();
    Integer constant = Exprs.intValue(f.fold(position));
    if (constant != null
        && (constant < 0 || (length != Type.Array.RUNTIME && constant >= length))) {
      // The targets refuse it, and yet Java may never come here: leave it to the run-time check.
      position =
          f.declare(new Variable("index", Scalar.INT, Variable.Kind.VAR), position, f.span(at));
      f.context.diagnostics.warning(
          BodyTag.ALWAYS_FAILS,
          f.span(at),
          "index "
              + constant
              + " is out of bounds, so this throws if it is reached; mend the index");
    }
    return new Expr.Index(base, position, f.span(at));
  }

  /** Fixes a reference that is kept, and checks its indices now, as the JVM does. */
  static Value.Ref keep(Frame f, Value.Ref ref, Tree at) {
    Expr place = EvaluationOrder.freezeIndices(f, f.aliases.use(ref, at));
    if (Exprs.any(place, Expr.Index.class::isInstance)) {
      f.emit(new Stmt.Evaluate(place, f.span(at)));
    }
    return new Value.Ref(place, ref.born());
  }

  static void store(Frame f, Expr place, Value value, Tree at) {
    if (value instanceof Value.Ref ref && same(ref.place(), place)) {
      return;
    }
    write(f, place, at);
    if (place instanceof Expr.Index && place.type().openDepth() > 0) {
      throw f.refuse(
          BodyTag.ARRAY_SIZE,
          at,
          "the rows of a buffer keep their places and lengths, so a shader cannot replace one; set"
              + " its elements, or give all rows one length, as in @Length({0, 3})");
    }
    Expr stored = stored(f, value, place.type(), at);
    if (place.type().mutable()) {
      f.aliases.replace(place, at);
    }
    f.emit(new Stmt.Assign(place, stored, f.span(at)));
  }

  /** Notes a write, and refuses one to what is read-only. */
  static void write(Frame f, Expr place, Tree at) {
    Variable root = requireNonNull(Exprs.root(place));
    String problem =
        switch (root.kind()) {
          case VAR, POINTER, WORKGROUP -> null;
          case CONSTANT ->
              " is static, and statics are constants in a shader; copy it with clone(), or make it"
                  + " a component";
          case BINDING ->
              f.context.writable.contains(root)
                  ? null
                  : " is a uniform or a read-only buffer; declare it @Storage(Access.READ_WRITE),"
                      + " or write to a local";
          default ->
              " is passed by value, so the host would never see the write; declare it @Storage, or"
                  + " write to a local";
        };
    if (problem != null) {
      throw f.refuse(BodyTag.READ_ONLY, at, root.name() + problem);
    }
    if (root.kind() == Variable.Kind.BINDING) {
      ReadBack.check(f, root.type(), at);
    }
    f.wrote(root);
  }

  /** Whether two places are certainly one. */
  static boolean same(Expr a, Expr b) {
    if (a instanceof Expr.Index x && b instanceof Expr.Index y) {
      return same(x.base(), y.base()) && same(x.index(), y.index());
    }
    if (a instanceof Expr.Field x && b instanceof Expr.Field y) {
      return x.index() == y.index() && same(x.base(), y.base());
    }
    return a.equals(b);
  }

  /** What to put in a slot of this type, or with null, of the value's own; a local is moved. */
  static Expr stored(Frame f, Value value, @Nullable Type type, Tree at) {
    Expr expr;
    if (value instanceof Value.Data data) {
      expr = type == null ? data.expr() : SealedValues.forSlot(f, data, type, at);
    } else if (value instanceof Value.Fresh fresh) {
      expr = fresh.expr();
    } else if (value instanceof Value.Cell cell) {
      expr = stored(f, Places.load(cell.place(), 0), type, at);
      f.aliases.move(cell.place(), at);
    } else if (value instanceof Value.Ref ref) {
      expr = f.aliases.use(ref, at);
      if (!(expr instanceof Expr.Read read && read.variable().local())) {
        throw f.refuse(
            BodyTag.SECOND_HOME,
            at,
            "this already lives in "
                + Exprs.root(expr)
                + ", and a shader would store a copy where Java shares one object; store a new one"
                + " with the same contents, or make its class a record");
      }
      f.aliases.move(expr, at);
    } else if (value instanceof Value.Composite composite && ObjectCreation.packable(composite)) {
      expr = ObjectCreation.pack(f, composite, at);
    } else {
      NeedsTags.request(f);
      throw f.refuse(
          BodyTag.RUNTIME_CHOICE,
          at,
          "lambdas, and objects that hold them or nothing, exist only at compile time and cannot be"
              + " stored in an array or a field; pass it as an argument, or store an enum");
    }
    if (type != null && Conversions.fits(expr.type(), type)) {
      return Conversions.retype(f, expr, type);
    }
    if (type != null) {
      NeedsTags.request(f);
      SealedValues.refuseInterface(f, f.context.classes.of(f, value), at);
      throw type instanceof Type.Array
          ? f.refuse(
              BodyTag.ARRAY_SIZE,
              at,
              "this array's length or element type differs from that of the place it is stored in,"
                  + " and a shader's arrays have one size; make them the same")
          : f.refuse(
              BodyTag.RUNTIME_CHOICE,
              at,
              "this is of another class than the others in its place, and a GPU stores one layout"
                  + " there; make them records of one sealed interface");
    }
    return expr;
  }
}
