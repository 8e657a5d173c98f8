package dev.shadegrown.processor.ir.rewrite;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The functions that a pass adds to a program, each made once. */
public final class Helpers {
  private record Key(String name, List<Type> parameters, Type result) {}

  private final Map<Key, Function> made = new LinkedHashMap<>();

  /** Calls a helper with no effects; {@code body} gets the reads of its parameters. */
  public Expr call(
      String name,
      String doc,
      Type result,
      List<Expr> arguments,
      java.util.function.Function<List<Expr>, List<Stmt>> body) {
    Key key = new Key(name, Lists.map(arguments, Expr::type), result);
    Function helper = made.get(key);
    if (helper == null) {
      List<Variable> parameters = new ArrayList<>();
      for (Type type : key.parameters()) {
        String letter = Character.toString('a' + parameters.size());
        parameters.add(new Variable(letter, type, Variable.Kind.PARAMETER));
      }
      helper =
          new Function(
              new Signature(name, parameters, result, false, doc, Span.NONE),
              body.apply(Lists.map(parameters, Variable::read)));
      made.put(key, helper);
    }
    return new Expr.Call(helper.signature(), arguments, Span.NONE);
  }

  /** A body that returns one value. */
  public static List<Stmt> returning(Expr value) {
    return List.of(new Stmt.Return(value, Span.NONE));
  }

  /** The program with the helpers ahead of its own functions. */
  public Program addTo(Program program) {
    return program.withFunctions(Lists.concat(made.values(), program.functions()));
  }
}
