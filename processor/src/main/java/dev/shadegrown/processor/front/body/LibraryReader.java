package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import dev.shadegrown.internal.VariantFlag;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.ir.TypeNames;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.WideOperation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Translates the prelude's definitions of the operations on longs and doubles that a program has.
 */
final class LibraryReader {
  /** Searched as compiled classes, so that javac reads only the sources that are needed. */
  private static final List<String> PORTABLE =
      List.of(
          "PortableLong",
          "PortableDouble",
          "PortableRounding",
          "DoubleMath",
          "DoubleExponentials",
          "DoubleLogarithms",
          "DoubleTrigonometry",
          "DoubleAngles");

  /** What later passes may compute on a type, though the program itself does not. */
  private static final List<String> ALWAYS =
      List.of(
          "add",
          "subtract",
          "multiply",
          "min",
          "max",
          "equal",
          "notEqual",
          "less",
          "lessEqual",
          "greater",
          "greaterEqual");

  private static final List<String> FUSED =
      List.of("multiplyAdd", "multiplySubtract", "subtractProduct");

  private final Context context;
  private final Map<WideOperation, Library.Definition> definitions = new LinkedHashMap<>();
  private final Map<Signature, Function> functions = new LinkedHashMap<>();
  private final Map<Variable, Expr> constants = new LinkedHashMap<>();
  private final Span span;

  private LibraryReader(Context context, Span span) {
    this.context = context;
    this.span = span;
  }

  /** A call of a JDK method that stays an operation until it is lowered; null if it is none. */
  static @Nullable Expr operation(
      Frame f, String name, List<Expr> operands, TypeMirror result, Tree at) {
    if (owner(PORTABLE, new WideOperation(name, Lists.map(operands, Expr::type))) == null) {
      return null;
    }
    if (name.equals("pow") && operands.get(1).equals(new Expr.Literal(Scalar.DOUBLE, 2.0))) {
      return new Expr.Apply(
          Builtin.fromLibrary("square"), operands.subList(0, 1), Scalar.DOUBLE, f.span(at));
    }
    Scalar type = requireNonNull(Conversions.primitive(f, result));
    return new Expr.Apply(Builtin.fromLibrary(name), operands, type, f.span(at));
  }

  static Library read(Context context, ShaderDecl decl, Collection<Function> program) {
    LibraryReader reader = new LibraryReader(context, decl.span());
    Set<Type> computed = new LinkedHashSet<>();
    for (Function function : program) {
      Stmts.walkExpressions(
          function.body(),
          expr -> {
            WideOperation operation = WideOperation.of(expr);
            if (operation != null) {
              reader.define(operation);
              computed.addAll(Lists.filter(operation.operands(), Type::wide));
            }
          });
    }
    for (Type type : computed) {
      ALWAYS.forEach(name -> reader.define(new WideOperation(name, List.of(type, type))));
    }

    return new Library(reader.definitions, reader.functions, reader.constants);
  }

  private void define(WideOperation operation) {
    if (definitions.containsKey(operation)) {
      return;
    }
    List<Variable> operands = new ArrayList<>();
    for (Type type : operation.operands()) {
      operands.add(
          new Variable(Character.toString('a' + operands.size()), type, Variable.Kind.PARAMETER));
    }
    Expr portable =
        call(requireNonNull(owner(PORTABLE, operation), operation::toString), operation, operands);
    boolean real =
        operation.name().equals("toDouble") || operation.operands().contains(Scalar.DOUBLE);
    String owner = owner(List.of(real ? "NativeDouble" : "NativeLong"), operation);
    Expr faster = owner == null ? null : call(owner, operation, operands);
    VariantFlag flag =
        owner == null ? null : real ? flagFor(operation.name()) : VariantFlag.NATIVE_I64;
    definitions.put(operation, new Library.Definition(operands, portable, flag, faster));
    Exprs.walk(portable, this::collect);
    if (real && operation.name().equals("multiply")) {
      FUSED.forEach(name -> define(new WideOperation(name, Collections.nCopies(3, Scalar.DOUBLE))));
    }
    if (faster != null) {
      Exprs.walk(faster, this::collect);
      if (real) {
        define(new WideOperation("isModerate", List.of(Scalar.DOUBLE)));
      }
    }
  }

  private static VariantFlag flagFor(String name) {
    return switch (name) {
      case "divide", "sqrt" -> VariantFlag.EXACT_F64_DIVISION;
      case "fma", "nearQuotient" -> VariantFlag.IEEE_F64;
      default -> VariantFlag.NATIVE_F64;
    };
  }

  private Expr call(String owner, WideOperation operation, List<Variable> operands) {
    ExecutableElement method =
        requireNonNull(
            context.classes.staticMethod(
                owner, operation.name(), Lists.map(operation.operands(), TypeNames::java)));
    TreePath path = requireNonNull(context.source(method));
    Frame f = new Frame(context, path, span, false);
    List<Value> arguments = Lists.map(operands, operand -> new Value.Data(operand.read()));
    Value result = Calls.invoke(f, method, Value.Absent.VOID, arguments, false, path.getLeaf());
    return ((Value.Data) result).expr();
  }

  private void collect(Expr expr) {
    WideOperation operation = WideOperation.of(expr);
    if (operation != null) {
      define(operation);
    } else if (expr instanceof Expr.Call call && !functions.containsKey(call.callee())) {
      Function function = context.specialiser.function(call.callee());
      functions.put(call.callee(), function);
      Stmts.walkExpressions(function.body(), this::collect);
    } else if (expr instanceof Expr.Read read && read.variable().kind() == Variable.Kind.CONSTANT) {
      constants.computeIfAbsent(read.variable(), variable -> context.evaluator.evaluate(read));
    }
  }

  /** The qualified name of the first of these classes that defines an operation, else null. */
  private static @Nullable String owner(List<String> classes, WideOperation operation) {
    List<String> types = Lists.map(operation.operands(), TypeNames::java);
    for (String name : classes) {
      String qualified = JdkCalls.PRELUDE.concat(name);
      for (Method method : load(qualified).getMethods()) {
        if (method.getName().equals(operation.name())
            && Lists.map(List.of(method.getParameterTypes()), Class::getName).equals(types)) {
          return qualified;
        }
      }
    }
    return null;
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name, false, LibraryReader.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new LinkageError("the processor has lost " + name, e);
    }
  }
}
