package dev.shadegrown.processor.lower.memory;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Workgroups;
import java.util.HashSet;
import java.util.Set;

/** Chooses the arrays that the runtime's variant reaches through {@link VectorisedAccess}. */
public final class VectorisedArrays {
  /** A larger element is seldom read whole. */
  private static final int MAX_STRIDE = 128;

  private final Set<Variable> chosen = new HashSet<>();

  private final Set<Variable> partlyStored = new HashSet<>();
  private final Set<Variable> shared = new HashSet<>();

  /** The variables that hold the one item of an invocation of a one-dimensional entry. */
  private final Set<Variable> items = new HashSet<>();

  private final Set<Variable> otherParameters = new HashSet<>();

  private VectorisedArrays() {}

  /** The choice of a variant that reaches no array so. */
  public static VectorisedArrays none() {
    return new VectorisedArrays();
  }

  /** Takes the program as the front end gives it. */
  public static VectorisedArrays of(Program program, ShaderInterface shader) {
    VectorisedArrays choice = new VectorisedArrays();
    for (BindingSlot slot : shader.slots()) {
      Layout layout = slot.layout();
      if (layout != null
          && layout.type() instanceof Type.Array array
          && array.runtimeSized()
          && slot.entry().rows() == null
          && gains(layout)) {
        choice.chosen.add(slot.variable());
      }
    }
    if (choice.chosen.isEmpty()
        || Lists.any(program.functions(), function -> function.raw() != null)) {
      return none();
    }
    for (Program.Entry entry : program.entries()) {
      Workgroups workgroups = shader.entry(entry.decl()).workgroups();
      if (entry.decl().indexDimensions() == 1
          && requireNonNull(workgroups).items().equals(workgroups.size())) {
        choice.items.add(requireNonNull(entry.decl().index()));
      }
    }
    // Callers first, so that all of a function's arguments are known when it is read.
    for (int i = program.functions().size() - 1; i >= 0; i--) {
      Stmts.walk(program.functions().get(i).body(), choice::read);
    }
    return choice;
  }

  /** The same choice for code in which an invocation may go on to other items. */
  public VectorisedArrays withoutHolding() {
    partlyStored.clear();
    return this;
  }

  boolean has(Variable array) {
    return chosen.contains(array);
  }

  /** Whether an array's members are set, and no invocation touches any element but its own. */
  boolean holds(Variable array) {
    return partlyStored.contains(array) && !shared.contains(array);
  }

  private static boolean gains(Layout array) {
    return array.stride() % VectorisedAccess.BYTES == 0
        && array.stride() <= MAX_STRIDE
        && plainWords(array.element())
        && !whole(array.element());
  }

  private static boolean plainWords(Layout layout) {
    Type type = layout.type();
    if (type instanceof Type.Struct) {
      return !type.isUnion() && Lists.all(layout.parts(), VectorisedArrays::plainWords);
    }
    return switch (type.scalar()) {
      case INT, UINT, FLOAT, BOOL -> true;
      default -> type instanceof Type.Enumeration;
    };
  }

  /** Whether it is made of fours already. */
  private static boolean whole(Layout layout) {
    Type type = layout.type();
    if (type instanceof Type.Struct) {
      return Lists.all(layout.parts(), VectorisedArrays::whole);
    }
    Type piece = type instanceof Type.Matrix matrix ? matrix.column() : type;
    return piece instanceof Type.Vector vector && vector.size() == 4;
  }

  private void read(Stmt statement) {
    for (Expr whole : statement.expressions()) {
      Exprs.walk(
          whole,
          expr -> {
            if (expr instanceof Expr.Index access
                && access.base() instanceof Expr.Read read
                && !isItem(access.index())) {
              shared.add(read.variable());
            }
            for (int i = 0; expr instanceof Expr.Call call && i < call.operands().size(); i++) {
              (isItem(call.operands().get(i)) ? items : otherParameters)
                  .add(call.callee().parameters().get(i));
            }
          });
    }
    if (statement instanceof Stmt.Declare declare
        && declare.variable().kind() == Variable.Kind.LET
        && isItem(declare.value())) {
      items.add(declare.variable());
    } else if (statement instanceof Stmt.Assign assign) {
      Expr element = assign.place();
      while (element instanceof Expr.Field field) {
        element = field.base();
      }
      // Storing a member rewrites its neighbours, which another invocation must not be setting.
      boolean alone =
          element instanceof Expr.Index access
              && access.base() instanceof Expr.Read
              && (assign.place() instanceof Expr.Index || isItem(access.index()));
      if (!alone) {
        chosen.remove(Exprs.root(element));
      } else if (assign.place() instanceof Expr.Field) {
        partlyStored.add(requireNonNull(Exprs.root(element)));
      }
    }
  }

  private boolean isItem(Expr expr) {
    return expr instanceof Expr.Read read
        && items.contains(read.variable())
        && read.variable().kind() != Variable.Kind.POINTER
        && !otherParameters.contains(read.variable());
  }
}
