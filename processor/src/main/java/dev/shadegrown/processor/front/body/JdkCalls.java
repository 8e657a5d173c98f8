package dev.shadegrown.processor.front.body;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.Tree;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Calls into the JDK, most of which have an implementation in the prelude. */
final class JdkCalls {
  static final String PRELUDE = "dev.shadegrown.processor.prelude.";
  private static final Set<String> NUMERIC =
      Set.of(
          "Math",
          "StrictMath",
          "Integer",
          "Long",
          "Float",
          "Double",
          "Short",
          "Byte",
          "Character",
          "Boolean",
          "Number");
  private static final Set<String> OTHERS =
      Set.of(
          "AtomicInteger",
          "AtomicIntegerArray",
          "Enum",
          "Record",
          "Object",
          "Array",
          "Arrays",
          "System");

  private JdkCalls() {}

  static boolean owns(Element member) {
    String owner = Classes.owner(member).getQualifiedName().toString();
    return owner.startsWith("java.")
        || owner.startsWith("javax.")
        || (owner.equals("Array") && member.getSimpleName().contentEquals("clone"));
  }

  /** Whether shaders can use some of a JDK class. */
  static boolean knows(TypeElement type) {
    return NUMERIC.contains(Locals.name(type)) || OTHERS.contains(Locals.name(type));
  }

  /** Refuses a JDK method early, so that its arguments and receiver add no errors of their own. */
  static void admit(Frame f, ExecutableElement method, Tree at) {
    boolean usable =
        knows(Classes.owner(method)) || Classes.owner(method).getKind() == ElementKind.INTERFACE;
    boolean text =
        Reports.isString(method.getReturnType())
            || Lists.any(method.getParameters(), parameter -> Reports.isString(parameter.asType()));
    if (owns(method) && (!usable || text || method.getSimpleName().contentEquals("random"))) {
      throw f.refuse(
          BodyTag.NO_SOURCE, at, f.isStatic ? cannotRun(method) : Calls.noSource(method));
    }
  }

  private static String cannotRun(ExecutableElement method) {
    return Locals.name(Classes.owner(method))
        + "."
        + Locals.name(method)
        + " cannot run in the compiler, which evaluates a shader's statics; fill it with a loop in"
        + " a static method, or pass it as a component";
  }

  /** Calls a prelude method on scalars. */
  static Expr prelude(Frame f, String owner, String name, Tree at, Expr... operands) {
    List<String> types =
        Arrays.stream(operands)
            .map(operand -> operand.type().toString().toLowerCase(Locale.ROOT))
            .toList();
    ExecutableElement method =
        requireNonNull(f.context.classes.staticMethod(PRELUDE + owner, name, types), name);
    List<Value> arguments = Arrays.stream(operands).<Value>map(Value.Data::new).toList();
    Value known = Intrinsics.onJvm(f, method, arguments, at);
    return ((Value.Data)
            (known != null
                ? known
                : Calls.invoke(f, method, Value.Absent.VOID, arguments, false, at)))
        .expr();
  }

  static Value invoke(
      Frame f, ExecutableElement method, Value receiver, List<Value> arguments, Tree at) {
    String owner = Classes.owner(method).getSimpleName().toString();
    String name = method.getSimpleName().toString();
    Value result = null;
    if (name.equals("equals") && arguments.size() == 1 && !owner.equals("Object")) {
      result = new Value.Data(Equality.of(f, receiver, arguments.get(0), at));
    } else if (owner.startsWith("AtomicInteger")) {
      result = atomic(f, method, receiver, Calls.convert(f, method, arguments, at), at);
    } else if (NUMERIC.contains(owner)) {
      result = numeric(f, method, receiver, arguments, at);
    } else if (Classes.owner(method).getKind() == ElementKind.INTERFACE) {
      result = Closures.combine(f, method, receiver, arguments);
    } else {
      result = ArrayCalls.invoke(f, name, receiver, arguments, at);
      if (result == null && owner.equals("Arrays")) {
        result = preludeCall(f, owner, method, parameterTypes(f, method), arguments, at);
      }
    }
    if (result == null) {
      throw f.refuse(
          BodyTag.NO_SOURCE, at, f.isStatic ? cannotRun(method) : Calls.noSource(method));
    }
    return result;
  }

  private static @Nullable Value atomic(
      Frame f, ExecutableElement method, Value receiver, List<Value> arguments, Tree at) {
    List<String> types = parameterTypes(f, method);
    List<Value> all = new ArrayList<>(arguments);
    if (!(Places.typeOf(receiver) instanceof Type.Array)) {
      all.add(0, receiver);
      types.add(0, "");
    } else if (arguments.isEmpty()) {
      return method.getSimpleName().contentEquals("length")
          ? new Value.Data(Places.length(Places.place(f, receiver, at)))
          : null;
    } else {
      all.set(0, new Value.Ref(Places.element(f, receiver, arguments.get(0), at), f.aliases.now()));
    }
    types.set(0, "java.util.concurrent.atomic.AtomicInteger");
    return preludeCall(f, "AtomicInteger", method, types, all, at);
  }

  private static @Nullable Value numeric(
      Frame f, ExecutableElement method, Value receiver, List<Value> arguments, Tree at) {
    String owner = Classes.owner(method).getSimpleName().toString().replace("Strict", "");
    String name = method.getSimpleName().toString();
    if (!Classes.isStatic(method)) {
      if (name.equals("compareTo")) {
        return new Value.Data(
            prelude(
                f,
                "Java" + owner,
                "compare",
                at,
                Expressions.data(f, receiver, at).expr(),
                Expressions.data(f, arguments.get(0), at).expr()));
      }
      return name.endsWith("Value")
          ? Conversions.cast(f, receiver, method.getReturnType(), at)
          : null;
    }
    List<Value> widened =
        Lists.generate(
            arguments.size(),
            i -> Conversions.cast(f, arguments.get(i), method.getParameters().get(i).asType(), at));
    if (name.equals("valueOf")) {
      return widened.get(0);
    }
    Value known = Intrinsics.onJvm(f, method, widened, at);
    List<String> types = parameterTypes(f, method);
    if (known != null) {
      return known;
    }
    if (types.contains("long") || types.contains("double")) {
      List<Expr> operands = Lists.map(widened, value -> Expressions.data(f, value, at).expr());
      Expr operation = LibraryReader.operation(f, name, operands, method.getReturnType(), at);
      if (operation != null) {
        return new Value.Data(operation);
      }
    }
    return preludeCall(f, types.contains("double") ? "Double" : owner, method, types, widened, at);
  }

  private static @Nullable Value preludeCall(
      Frame f,
      String owner,
      ExecutableElement method,
      List<String> types,
      List<Value> arguments,
      Tree at) {
    ExecutableElement preludeCall =
        f.context.classes.staticMethod(
            PRELUDE + "Java" + owner, method.getSimpleName().toString(), types);
    return preludeCall == null
        ? null
        : Calls.invoke(f, preludeCall, Value.Absent.VOID, arguments, false, at);
  }

  private static List<String> parameterTypes(Frame f, ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> f.context.classes.erased(parameter.asType()))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
