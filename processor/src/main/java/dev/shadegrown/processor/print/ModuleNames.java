package dev.shadegrown.processor.print;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Contents;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.processor.lower.target.Target;
import dev.shadegrown.processor.lower.target.TargetModule;
import dev.shadegrown.processor.lower.target.Template;
import dev.shadegrown.processor.names.Namer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of one module: the interface's own, and new ones for all else. */
final class ModuleNames {
  private static final String LETTERS = "abcdefghijklmnopqrstuvwxyz";

  private final Target target;
  private final boolean minified;

  /** By variable, signature, struct or enum constant. */
  private final Map<Object, String> outer = new HashMap<>();

  private final Map<Type.Struct, List<String>> members = new HashMap<>();
  private final Map<Variable, String> locals = new HashMap<>();
  private final Deque<List<String>> scopes = new ArrayDeque<>();
  private Namer function = Namer.function(Set.of());
  private Set<String> userNames = new HashSet<>();
  private int liveLocals;

  /** The parameters that Java assigns to, which leave their names to their mutable copies. */
  private final Set<Variable> copied = new HashSet<>();

  ModuleNames(TargetModule module, Target target, Style style) {
    this.target = target;
    this.minified = style == Style.MINIFIED;
    Map<Object, String> preferences = new LinkedHashMap<>();
    module.linkedStructs().forEach(struct -> preferences.put(struct, struct.name()));
    module.structs().forEach(struct -> preferences.put(struct, struct.name()));
    for (Global global : module.globals()) {
      if (global.name() == null) {
        preferences.put(global.variable(), global.variable().name());
      } else {
        outer.put(global.variable(), global.name());
      }
    }
    for (Expr.Literal constant : module.enumConstants()) {
      Type.Enumeration type = (Type.Enumeration) constant.type();
      preferences.put(
          constant, type.java().simple() + "_" + type.constants().get((Integer) constant.value()));
    }
    module.functions().forEach(f -> preferences.put(f.signature(), f.signature().name()));
    preferences.keySet().removeAll(module.named().keySet());
    outer.putAll(module.named());
    // In GLSL, a struct that is also a block leaves its name to the block.
    preferences.replaceAll(
        (entity, preferred) ->
            entity instanceof Type.Struct && module.reserved().contains(preferred)
                ? preferred + "Value"
                : preferred);
    Namer namer = Namer.module();
    module.reserved().forEach(namer::reserve);
    // @Raw text may name a struct.
    List<String> wanted =
        minified && Lists.all(module.functions(), f -> f.raw() == null)
            ? Lists.generate(preferences.size(), i -> letters(i).toUpperCase(Locale.ROOT))
            : List.copyOf(preferences.values());
    Iterator<String> names = namer.claimAll(wanted).iterator();
    preferences.keySet().forEach(entity -> outer.put(entity, names.next()));
  }

  String of(Variable variable) {
    return requireNonNull((variable.local() ? locals : outer).get(variable), variable.name());
  }

  String of(Signature signature) {
    return requireNonNull(outer.get(signature), signature.name());
  }

  String of(Type.Struct struct) {
    return requireNonNull(outer.get(struct), struct.name());
  }

  /** The length of an array that has one. */
  String length(Type.Array array) {
    return outer.getOrDefault(array.size(), Integer.toString(array.length()));
  }

  /** The name of an enum constant; null for every other literal. */
  @Nullable String of(Expr.Literal literal) {
    return literal.type() instanceof Type.Enumeration ? outer.get(literal) : null;
  }

  String member(Type.Struct struct, int index) {
    return members
        .computeIfAbsent(
            struct, s -> Namer.members().claimAll(Lists.map(s.members(), Type.Member::name)))
        .get(index);
  }

  /** Starts a function's scope, in which a local may hide whatever the function does not use. */
  void enter(Function entered) {
    Contents contents = entered.contents();
    Set<String> mentioned = new HashSet<>();
    userNames = new HashSet<>();
    for (Variable parameter : entered.signature().parameters()) {
      mention(parameter.type(), mentioned);
      noteName(parameter);
    }
    for (Variable global : contents.globals()) {
      mention(global, mentioned);
      mention(global.type(), mentioned);
    }
    contents.callees().forEach(callee -> mention(callee, mentioned));
    contents.composites().forEach(type -> mention(type, mentioned));
    contents.enumConstants().forEach(constant -> mention(constant, mentioned));
    for (Expr.Apply call : contents.builtins()) {
      mentioned.addAll(target.template(call.builtin()).identifiers());
    }
    for (Stmt statement : contents.statements()) {
      if (statement instanceof Stmt.Declare declare) {
        noteName(declare.variable());
        if (declare.value() instanceof Expr.Read read
            && read.variable().kind() == Variable.Kind.PARAMETER
            && read.variable().name().equals(declare.variable().name())) {
          copied.add(read.variable());
        }
      } else if (statement instanceof Stmt.Switch choice) {
        choice.cases().forEach(arm -> arm.values().forEach(value -> mention(value, mentioned)));
      }
    }
    if (entered.raw() != null) {
      new Template(target.code(entered.raw()))
          .identifiers().stream().filter(name -> !userNames.contains(name)).forEach(mentioned::add);
    }
    function = Namer.function(mentioned);
    locals.clear();
    scopes.clear();
    liveLocals = 0;
    openScope();
  }

  void openScope() {
    scopes.push(new ArrayList<>());
  }

  void closeScope() {
    liveLocals -= scopes.getFirst().size();
    scopes.pop().forEach(function::release);
  }

  /** Names a parameter or a local. No local hides another, nor takes the name of a later one. */
  String declare(Variable local) {
    String preferred =
        minified ? letters(liveLocals) : local.name() + (copied.contains(local) ? "_in" : "");
    String name = function.claim(preferred);
    while (!minified
        && userNames.contains(name)
        && (local.temporary() || !name.equals(preferred))) {
      String claimed = name;
      name = function.claim(preferred);
      function.release(claimed);
    }
    liveLocals++;
    scopes.getFirst().add(name);
    locals.put(local, name);
    return name;
  }

  private void noteName(Variable local) {
    if (!local.temporary()) {
      userNames.add(local.name());
    }
  }

  /** Takes a type, or any key of {@link #outer}. */
  private void mention(Object entity, Set<String> mentioned) {
    if (entity instanceof Type.Array array) {
      mention(array.element(), mentioned);
    } else if (outer.containsKey(entity)) {
      mentioned.add(outer.get(entity));
    }
  }

  private static String letters(int number) {
    String last = String.valueOf(LETTERS.charAt(number % LETTERS.length()));
    return number < LETTERS.length() ? last : letters(number / LETTERS.length() - 1) + last;
  }
}
