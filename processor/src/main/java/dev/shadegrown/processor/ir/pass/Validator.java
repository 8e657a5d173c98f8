package dev.shadegrown.processor.ir.pass;

import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Label;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.VariantFlags;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks a program's types, its scopes, and the invariants that the passes so far promise. */
public final class Validator {
  private static final Set<Variable.Kind> WRITABLE =
      EnumSet.of(
          Variable.Kind.VAR,
          Variable.Kind.POINTER,
          Variable.Kind.BINDING,
          Variable.Kind.WORKGROUP,
          Variable.Kind.PRIVATE);

  private final String pass;
  private final Program program;
  private final Set<Invariant> invariants;
  private final Set<Signature> defined;
  private final Signature function;
  private final Set<Variable> inScope = new HashSet<>();

  /** The statements that a jump may name, innermost first. */
  private Deque<Stmt> enclosing = new ArrayDeque<>();

  private Validator(
      String pass,
      Program program,
      Set<Invariant> invariants,
      Set<Signature> defined,
      Signature function) {
    this.pass = pass;
    this.program = program;
    this.invariants = invariants;
    this.defined = defined;
    this.function = function;
  }

  /**
   * Returns the program if it is valid.
   *
   * @throws IllegalStateException naming the pass, the function and the first fault
   */
  public static Program validate(String pass, Program program, Set<Invariant> invariants) {
    Set<Signature> defined = new HashSet<>();
    for (Function function : program.functions()) {
      Validator validator = new Validator(pass, program, invariants, defined, function.signature());
      validator.inScope.addAll(function.signature().parameters());
      if (!invariants.contains(Invariant.INPUTS_DECLARED)) {
        for (SystemValue value : SystemValue.values()) {
          validator.inScope.add(SystemInputs.of(value));
        }
      }
      validator.block(function.body());
      validator.require(defined.add(function.signature()), "it is defined twice");
    }
    return program;
  }

  private void block(List<Stmt> statements) {
    statements.forEach(this::statement);
    endScope(statements);
  }

  private void endScope(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        inScope.remove(declare.variable());
      }
    }
  }

  private void statement(Stmt statement) {
    if (statement instanceof Stmt.Declare declare) {
      Variable variable = declare.variable();
      value(declare.value(), variable.type());
      if (variable.kind() != Variable.Kind.LET && variable.kind() != Variable.Kind.VAR) {
        throw fault("it declares the " + variable.kind() + " " + variable);
      } else if (!inScope.add(variable)) {
        throw fault("it declares " + variable + " twice");
      }
    } else if (statement instanceof Stmt.Assign assign) {
      assign(assign);
    } else if (statement instanceof Stmt.Evaluate evaluate) {
      Expr call = evaluate.call();
      expression(call, true);
      require(
          !has(Invariant.CHECKS_INSERTED)
              || call instanceof Expr.Call
              || call instanceof Expr.Apply,
          "is evaluated, but is no call",
          call);
    } else if (statement instanceof Stmt.Return exit) {
      if (exit.value() == null) {
        require(function.result() == Scalar.VOID, "a return has no value");
      } else {
        value(exit.value(), function.result());
      }
    } else if (statement instanceof Stmt.Report report) {
      require(!has(Invariant.CHECKS_INSERTED), "a report is left after the checks were inserted");
      condition(report.condition());
      report.values().forEach(value -> expression(value, false));
    } else if (statement instanceof Stmt.If branch) {
      condition(branch.condition());
      branch.blocks().forEach(this::block);
    } else if (statement instanceof Stmt.Loop loop) {
      loop(loop);
    } else if (statement instanceof Stmt.Break jump) {
      jump(jump.target(), false);
    } else if (statement instanceof Stmt.Continue jump) {
      jump(jump.target(), true);
    } else {
      if (statement instanceof Stmt.Switch choice) {
        cases(choice);
      } else {
        require(!has(Invariant.STRUCTURED_JUMPS), "a block is left after jumps were lowered");
      }
      enclosing.push(statement);
      statement.blocks().forEach(this::block);
      enclosing.pop();
    }
  }

  private void assign(Stmt.Assign assign) {
    Expr place = assign.place();
    expression(place, false);
    Variable root = Exprs.root(place);
    // A target's own outputs, such as gl_Position, are spelled out.
    boolean output = place instanceof Expr.Apply && has(Invariant.INPUTS_DECLARED);
    require(
        output || (root != null && WRITABLE.contains(root.kind())),
        "is assigned, but cannot be written",
        place);
    // A run of elements that share words is stored at its first one.
    boolean run =
        place instanceof Expr.Index
            && !has(Invariant.BUFFERS_LOWERED)
            && assign.value().type() instanceof Type.Array array
            && array.element().equals(place.type())
            && Exprs.word(place.type());
    value(assign.value(), run ? assign.value().type() : place.type());
  }

  private void loop(Stmt.Loop loop) {
    loop.init().forEach(this::statement);
    condition(loop.condition());
    enclosing.push(loop);
    block(loop.body());
    enclosing.pop();
    Deque<Stmt> outer = enclosing;
    enclosing = new ArrayDeque<>();
    loop.update().forEach(this::statement);
    enclosing = outer;
    condition(loop.repeat());
    endScope(loop.update());
    endScope(loop.init());
  }

  private void cases(Stmt.Switch choice) {
    Expr selector = choice.selector();
    expression(selector, false);
    require(
        selector.type() == Scalar.INT || selector.type() instanceof Type.Enumeration,
        "is switched on, but is no int or enum",
        selector);
    require(
        Lists.filter(choice.cases(), Stmt.Case::isDefault).size() == 1,
        "a switch lacks its one default");
    Set<Expr> seen = new HashSet<>();
    for (Stmt.Case arm : choice.cases()) {
      for (Expr value : arm.values()) {
        value(value, selector.type());
        require(seen.add(value), "is a case twice", value);
      }
    }
  }

  private void jump(Label target, boolean continues) {
    for (Stmt outer : enclosing) {
      Label label =
          outer instanceof Stmt.Loop loop
              ? loop.label()
              : outer instanceof Stmt.Switch choice ? choice.label() : ((Stmt.Block) outer).label();
      if (continues && !(outer instanceof Stmt.Loop)) {
        continue;
      } else if (label.equals(target)) {
        return;
      }
      require(!has(Invariant.STRUCTURED_JUMPS), "a jump passes the innermost loop or switch");
    }
    throw fault("a jump names " + target.name() + ", which is not around it");
  }

  private void condition(Expr condition) {
    expression(condition, false);
    hasType(condition, Scalar.BOOL);
  }

  private void value(Expr value, Type type) {
    expression(value, true);
    hasType(value, type);
  }

  private void hasType(Expr value, Type type) {
    if (!value.type().equals(type)) {
      throw fault(
          IrPrinter.print(value)
              + " is "
              + IrPrinter.print(value.type())
              + " where "
              + IrPrinter.print(type)
              + " is needed");
    }
  }

  private void expression(Expr expr, boolean whole) {
    for (Expr operand : expr.operands()) {
      expression(operand, false);
    }
    if (!TypeRules.holds(expr)) {
      List<String> types = Lists.map(expr.operands(), operand -> IrPrinter.print(operand.type()));
      throw fault(IrPrinter.print(expr) + " is ill-typed, with operands " + types);
    }
    require(
        whole || !has(Invariant.PURE_EXPRESSIONS) || !Exprs.effects(expr),
        "has effects, but is part of an expression",
        expr);
    require(
        !has(Invariant.ONE_VARIANT) || VariantFlags.of(expr) == null,
        "is read after the variant was chosen",
        expr);
    if (expr instanceof Expr.Call call) {
      require(defined.contains(call.callee()), "calls a function that is not defined before", expr);
    } else if (expr instanceof Expr.Read read) {
      Variable variable = read.variable();
      require(!variable.local() || inScope.contains(variable), "is not in scope", expr);
      require(
          variable.kind() != Variable.Kind.CONSTANT || program.constants().containsKey(variable),
          "is a constant with no value",
          expr);
      require(
          variable.kind() != Variable.Kind.PARAM || !has(Invariant.BUFFERS_LOWERED),
          "is read after buffers were lowered",
          expr);
    }
  }

  private boolean has(Invariant invariant) {
    return invariants.contains(invariant);
  }

  private void require(boolean holds, String otherwise, Expr subject) {
    if (!holds) {
      throw fault(IrPrinter.print(subject) + " " + otherwise);
    }
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw fault(otherwise);
    }
  }

  private IllegalStateException fault(String problem) {
    return new IllegalStateException(
        "the pass " + pass + " left invalid IR in " + function.name() + ": " + problem);
  }
}
