package dev.shadegrown.processor.front.body;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreePath;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.front.declaration.ClassFacts;
import dev.shadegrown.processor.front.declaration.ShaderReader;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Checking;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Library;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Translates a shader's entries, and all that they reach. */
public final class Translator {
  private final Workspace workspace;
  private final Diagnostics diagnostics;
  private final TypeReader typeReader;

  /** Makes a translator for one round's shaders. */
  public Translator(Workspace workspace, Diagnostics diagnostics, TypeReader typeReader) {
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    this.typeReader = typeReader;
  }

  /**
   * Returns the program, or null after reporting errors.
   *
   * @throws Unresolved if reached code has a javac error
   */
  public @Nullable Program translate(TypeElement shader, ShaderDecl decl) {
    try {
      return translate(shader, decl, false);
    } catch (NeedsTags request) {
      return translate(shader, decl, true);
    }
  }

  private @Nullable Program translate(TypeElement shader, ShaderDecl decl, boolean tagged) {
    if (decl.entries().isEmpty()) {
      return module(shader, decl, tagged);
    }
    Context context = new Context(workspace, diagnostics, typeReader, tagged);
    int errors = diagnostics.errorCount();
    Recursion.statedDepth(shader).ifPresent(depth -> context.recursionDepth = depth);
    Value self = composite(context, (DeclaredType) shader.asType(), "", decl.components());
    Iterator<ExecutableElement> methods =
        new ShaderReader(workspace, diagnostics, typeReader).entryMethods(shader).iterator();
    List<Program.Entry> entries = new ArrayList<>();
    for (ShaderDecl.Entry entry : decl.entries()) {
      ExecutableElement method = context.classes.implementation(shader, methods.next());
      Lists.filter(entry.parameters(), parameter -> parameter.hints().system() != null)
          .forEach(id -> context.ids.add(id.variable()));
      TreePath path = context.source(method);
      if (path == null) {
        diagnostics.error(BodyTag.NO_SOURCE, decl.span(), Calls.noSource(method));
        continue;
      }
      Signature signature =
          root(
              context,
              method,
              path,
              self,
              Lists.map(entry.parameters(), ShaderDecl.Parameter::variable),
              entry.result());
      if (signature != null) {
        entries.add(
            new Program.Entry(entry, signature, Annotations.has(method, "internal.Trusted")));
      }
    }
    boolean failed = diagnostics.errorCount() > errors || entries.size() < decl.entries().size();
    return failed
        ? null
        : link(context, decl, entries, Lists.map(entries, Program.Entry::signature));
  }

  /** With no entry, every method that has a shader form is read; the others are host code. */
  private Program module(TypeElement shader, ShaderDecl decl, boolean tagged) {
    Context context = new Context(workspace, new Diagnostics(), typeReader, tagged);
    Recursion.statedDepth(shader).ifPresent(depth -> context.recursionDepth = depth);
    Value self = composite(context, (DeclaredType) shader.asType(), "", decl.components());
    List<Signature> roots = new ArrayList<>();
    for (ExecutableElement method : ElementFilter.methodsIn(shader.getEnclosedElements())) {
      List<Variable> parameters = new ArrayList<>();
      for (VariableElement parameter : method.getParameters()) {
        Type type = typeReader.peek(parameter.asType(), parameter);
        if (type != null && !type.mutable() && !type.opaque()) {
          parameters.add(new Variable(Locals.name(parameter), type, Variable.Kind.PARAMETER));
        }
      }
      TreePath path = workspace.declaration(method);
      if (path != null
          && path.getLeaf() instanceof MethodTree tree
          && tree.getBody() != null
          && !workspace.hasJavacError(path)
          && parameters.size() == method.getParameters().size()) {
        Optional.ofNullable(root(context, method, path, self, parameters, Type.Scalar.VOID))
            .ifPresent(roots::add);
      }
    }
    return link(context, decl, List.of(), roots);
  }

  /** Translates a method that no shader code calls. */
  private static @Nullable Signature root(
      Context context,
      ExecutableElement method,
      TreePath path,
      Value self,
      List<Variable> inputs,
      Type result) {
    Frame f = new Frame(context, path, null, false);
    List<Value> arguments = new ArrayList<>(List.of(self));
    inputs.forEach(
        input ->
            arguments.add(
                Names.contents(f, new Value.Cell(input.read(), Value.Mark.NONE), path.getLeaf())));
    f.returns.storeAs(result);
    f.attempt(() -> Methods.read(f, method, (MethodTree) path.getLeaf(), arguments));
    List<Variable> parameters = Lists.filter(inputs, Variable::local);
    return f.failed
        ? null
        : context
            .specialiser
            .finish(f, Locals.name(method), context.doc(method), parameters, path.getLeaf())
            .function()
            .signature();
  }

  /** A shader, a shared group, or a material whose members' names start with {@code prefix}. */
  private static Value composite(
      Context context,
      DeclaredType type,
      String prefix,
      List<? extends ShaderDecl.Component> components) {
    Map<Object, Value> parts = new LinkedHashMap<>();
    for (VariableElement field : ClassFacts.fields((TypeElement) type.asElement())) {
      String name = prefix + field.getSimpleName();
      ShaderDecl.Component component =
          components.stream().filter(each -> each.name().equals(name)).findFirst().orElse(null);
      if (component instanceof ShaderDecl.Binding binding) {
        parts.put(field, Places.load(binding.variable().read(), 0));
        if (binding.writable()) {
          context.writable.add(binding.variable());
        }
        if (binding.fallback() != null) {
          context.withFallback.add(binding.variable());
        }
      } else if (context.workspace.types().asMemberOf(type, field) instanceof DeclaredType held) {
        parts.put(
            field,
            component instanceof ShaderDecl.Group group
                ? composite(context, held, "", group.bindings())
                : composite(context, held, name + '.', components));
      }
    }
    return new Value.Composite(type.asElement(), parts);
  }

  /** Keeps the functions and constants that the entries use. */
  private static Program link(
      Context context, ShaderDecl decl, List<Program.Entry> entries, List<Signature> roots) {
    Map<Signature, Function> functions = new LinkedHashMap<>();
    Map<Variable, Expr> constants = new LinkedHashMap<>();
    roots.forEach(root -> collect(context, root, functions, constants));
    Library library = LibraryReader.read(context, decl, functions.values());
    return new Program(
        decl.withTables(context.tables.descriptions()),
        entries,
        List.copyOf(functions.values()),
        constants,
        library,
        Checking.NONE);
  }

  private static void collect(
      Context context,
      Signature signature,
      Map<Signature, Function> functions,
      Map<Variable, Expr> constants) {
    Function function = context.specialiser.function(signature);
    Stmts.walkExpressions(
        function.body(),
        expr -> {
          if (expr instanceof Expr.Call call && !functions.containsKey(call.callee())) {
            collect(context, call.callee(), functions, constants);
          } else if (expr instanceof Expr.Read read
              && read.variable().kind() == Variable.Kind.CONSTANT) {
            constants.computeIfAbsent(
                read.variable(), variable -> context.evaluator.evaluate(read));
          }
        });
    functions.put(signature, function);
  }
}
