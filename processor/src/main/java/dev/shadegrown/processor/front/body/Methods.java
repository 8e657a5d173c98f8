package dev.shadegrown.processor.front.body;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.Raw;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Reads a method's declaration into a frame. */
final class Methods {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<![\\w$])\\$(\\d{1,3})");

  private Methods() {}

  static List<String> argumentNames(String receiver, List<? extends Element> parameters) {
    return Lists.concat(List.of(receiver), Lists.map(parameters, Locals::name));
  }

  static Specialiser.Callee callee(
      Frame f, ExecutableElement method, TreePath path, Value receiver) {
    TypeElement type = f.context.classes.of(f, receiver);
    String owner =
        type == null || Annotations.has(type, "Shader") ? "" : type.getSimpleName().toString();
    // A name such as "of" says nothing without its class.
    String prefix =
        owner.isEmpty()
                && Classes.isStatic(method)
                && Set.of("of", "from", "create").contains(Locals.name(method))
            ? Locals.name(Classes.owner(method))
            : owner;
    String name = prefix.isEmpty() ? Locals.name(method) : prefix + "_" + method.getSimpleName();
    String self =
        owner.isEmpty()
            ? "object"
            : owner.substring(0, 1).toLowerCase(Locale.ROOT) + owner.substring(1);
    return new Specialiser.Callee(
        path,
        name,
        f.context.doc(method),
        argumentNames(self, method.getParameters()),
        (callee, arguments) -> read(callee, method, (MethodTree) path.getLeaf(), arguments));
  }

  /** Reads a method; its first argument is the receiver. */
  static void read(Frame f, ExecutableElement method, MethodTree tree, List<Value> arguments) {
    f.self = arguments.get(0);
    f.returns.declare(method.getReturnType());
    if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          tree,
          "invocations have no locks, so a synchronized method has no shader form; use an"
              + " AtomicInteger");
    }
    Raw raw = Annotations.has(method, "Raw") ? method.getAnnotation(Raw.class) : null;
    if (raw != null && !f.isStatic) {
      raw(f, method, raw, tree, arguments);
      return;
    }
    bind(f, tree.getParameters(), arguments.subList(1, arguments.size()));
    Statements.read(f, tree.getBody());
  }

  static void bind(Frame f, List<? extends VariableTree> parameters, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      Locals.parameter(
          f, (VariableElement) f.element(parameters.get(i)), arguments.get(i), parameters.get(i));
    }
  }

  private static void raw(
      Frame f, ExecutableElement method, Raw raw, MethodTree tree, List<Value> arguments) {
    for (int i = 1; i < arguments.size(); i++) {
      boolean sameName =
          arguments.get(i) instanceof Value.Ref ref
              && ref.place() instanceof Expr.Read read
              && !read.variable().local()
              && method
                  .getParameters()
                  .get(i - 1)
                  .getSimpleName()
                  .contentEquals(read.variable().name());
      if (!(arguments.get(i) instanceof Value.Data) && !sameName) {
        throw f.refuse(
            BodyTag.UNSUPPORTED,
            tree.getParameters().get(i - 1),
            "raw code takes only values as parameters; name a buffer or a texture in the code"
                + " itself, by its component's name");
      }
    }
    Type result =
        method.getReturnType().getKind() == TypeKind.VOID
            ? Type.Scalar.VOID
            : f.context.typeReader.peek(method.getReturnType(), null);
    if (result == null || result.mutable() || result.opaque()) {
      throw f.refuse(
          BodyTag.UNSUPPORTED,
          tree,
          "raw code returns only values; return a number, a vector, a matrix or a record");
    }
    Span annotation = f.context.workspace.span(method, "Raw").calledFrom(f.span(tree).caller());
    f.raw =
        new Function.RawCode(
            named(f, method, raw.wgsl(), tree),
            named(f, method, raw.glsl(), tree),
            annotation,
            List.of(),
            List.of());
    f.wrote(Frame.WORLD);
  }

  /** Puts the parameters' names for {@code $0}, {@code $1} and so on. */
  private static String named(Frame f, ExecutableElement method, String code, Tree at) {
    return PLACEHOLDER
        .matcher(code)
        .replaceAll(
            match -> {
              int index = Integer.parseInt(match.group(1));
              if (index >= method.getParameters().size()) {
                throw f.refuse(
                    BodyTag.ALWAYS_FAILS,
                    at,
                    "the raw code names "
                        + match.group()
                        + ", and the method has no such parameter; count from $0, or use the"
                        + " parameter's name");
              }
              return Matcher.quoteReplacement(Locals.name(method.getParameters().get(index)));
            });
  }
}
