package dev.shadegrown.processor.analyse;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the slots in storage that need an {@linkplain TrackedBuffer origin}, and lays the origins
 * out. They are the elements of a component's array of objects, which may be null, and every slot
 * of a mutable type that the code stores whole.
 */
public final class ObjectSlots {
  /** Those of a shader that tracks nothing. */
  public static final ObjectSlots NONE = new ObjectSlots(null);

  private final Variable origins = array("origins", Type.Scalar.INT);
  private final Map<Variable, TrackedBuffer.Use> buffers = new LinkedHashMap<>();
  private final Map<Type, Variable> retired = new LinkedHashMap<>();

  private final Set<Type> replaced = new LinkedHashSet<>();
  private final Set<Type> changed = new HashSet<>();
  private final Set<Variable> moving = new HashSet<>();
  private final Set<Variable> raw = new HashSet<>();

  /** For each immutable local that is a copy of a slot, that slot's buffer. */
  private final Map<Variable, Variable> loadedFrom = new HashMap<>();

  private final Map<Type, Integer> originsInside = new HashMap<>();

  private final @Nullable ArrayAddressing arrays;

  private ObjectSlots(@Nullable ArrayAddressing arrays) {
    this.arrays = arrays;
  }

  /** Reads the code that all entries reach. */
  public static ObjectSlots of(ShaderDecl decl, Reach reach, ArrayAddressing arrays) {
    List<Variable> candidates = new ArrayList<>();
    for (ShaderDecl.Binding binding : decl.bindings()) {
      Variable variable = binding.variable();
      if (variable.kind() == Variable.Kind.BINDING
          && !binding.options().uniform()
          && (variable.type() instanceof Type.Struct
              || (variable.type().flattened() instanceof Type.Array array
                  && isObject(array.element())))) {
        candidates.add(variable);
      }
    }
    if (candidates.isEmpty()) {
      return NONE;
    }
    ObjectSlots slots = new ObjectSlots(arrays);
    slots.read(decl, reach);
    for (Variable variable : candidates) {
      if (mayHoldNulls(variable) || slots.moving.contains(variable)) {
        slots.buffers.put(variable, slots.use(variable));
      }
    }
    for (Type type : Lists.filter(slots.replaced, slots.changed::contains)) {
      Variable buffer = array("retired", type);
      slots.retired.put(type, buffer);
      slots.buffers.put(buffer, TrackedBuffer.Use.RETIRES);
    }
    return slots;
  }

  /** The bindings that tracking adds, first that of the origins. */
  public List<Variable> bindings() {
    List<Variable> added = new ArrayList<>(buffers.isEmpty() ? List.of() : List.of(origins));
    added.addAll(retired.values());
    return added;
  }

  public Variable origins() {
    return origins;
  }

  /** Where replaced objects of a type go; null if the code never changes one. */
  public @Nullable Variable retired(Type type) {
    return retired.get(type);
  }

  /** Whether an expression is a slot with an origin. */
  public boolean hasOrigin(Expr place) {
    return buffers.containsKey(Exprs.root(place))
        && !(place instanceof Expr.Read)
        && (isElementOfBuffer(place) || replaced.contains(place.type()));
  }

  /** Whether an expression is a slot in which the host may have left a null. */
  public boolean mayBeNull(Expr place) {
    return isElementOfBuffer(place) && buffers.containsKey(Exprs.root(place));
  }

  /** Whether the origins of a place's buffer may change. */
  public boolean moves(Expr place) {
    return moving.contains(Exprs.root(place));
  }

  /** The number of a place's buffer among the tracked ones. */
  public int bufferOf(Expr place) {
    return List.copyOf(buffers.keySet()).indexOf(Exprs.root(place));
  }

  /** Where the origins of a place start, among those of its buffer. */
  public Expr offset(Expr place) {
    if (place instanceof Expr.Read) {
      return Exprs.of(0);
    }
    Expr base = place.operands().get(0);
    if (isElementOfBuffer(place) && base instanceof Expr.Index) {
      Expr position = requireNonNull(arrays).position((Expr.Index) place);
      return Exprs.binary(Operator.MULTIPLY, position, Exprs.of(count(place)));
    }
    int before = hasOrigin(base) ? 1 : 0;
    if (place instanceof Expr.Field field) {
      for (Type.Member member : ((Type.Struct) base.type()).members().subList(0, field.index())) {
        before += origins(member.type(), false);
      }
      return Exprs.sum(offset(base), Exprs.of(before));
    }
    Expr index = Exprs.convert(Type.Scalar.INT, place.operands().get(1));
    int each = count(place);
    Integer fixed = Exprs.intValue(index);
    Expr skipped =
        fixed != null
            ? Exprs.of(fixed * each)
            : each == 1 ? index : Exprs.binary(Operator.MULTIPLY, index, Exprs.of(each));
    return Exprs.sum(Exprs.sum(offset(base), Exprs.of(before)), skipped);
  }

  /** How many origins a slot has, with all that it holds. */
  public int count(Expr place) {
    return origins(place.type(), isElementOfBuffer(place));
  }

  /** Describes the tracked buffers to the runtime, by the names that their bindings have. */
  public List<TrackedBuffer> describe(java.util.function.Function<Variable, String> names) {
    Map<Type, Integer> numbers = new HashMap<>();
    return Lists.map(
        buffers.keySet(),
        buffer ->
            new TrackedBuffer(
                names.apply(buffer),
                requireNonNull(buffers.get(buffer)),
                inside(buffer.type().flattened(), mayHoldNulls(buffer), numbers)));
  }

  private List<TrackedBuffer.Slot> inside(Type type, boolean nullable, Map<Type, Integer> numbers) {
    List<TrackedBuffer.Slot> slots = new ArrayList<>();
    for (Type.Member member : members(type)) {
      Type held = member.type();
      boolean own = nullable || replaced.contains(held);
      List<TrackedBuffer.Slot> deeper = held.mutable() ? inside(held, false, numbers) : List.of();
      if (own || !deeper.isEmpty()) {
        int number = own ? numbers.computeIfAbsent(held, unused -> numbers.size()) : -1;
        slots.add(
            new TrackedBuffer.Slot(
                member.name(), number, changed.contains(held), origins(held, own), deeper));
      }
    }
    return slots;
  }

  /** A struct's members, or one with no name for an array's elements. */
  private static List<Type.Member> members(Type type) {
    if (type instanceof Type.Array array) {
      return List.of(new Type.Member("", array.element()));
    }
    return type instanceof Type.Struct struct ? struct.members() : List.of();
  }

  private int origins(Type type, boolean nullable) {
    Integer inside = originsInside.get(type);
    if (inside == null) {
      inside = 0;
      for (Type.Member member : members(type)) {
        inside += origins(member.type(), false);
      }
      // Nothing follows an array of no fixed length.
      inside *= type instanceof Type.Array array ? Math.max(0, array.length()) : 1;
      originsInside.put(type, inside);
    }
    return inside + (nullable || replaced.contains(type) ? 1 : 0);
  }

  private void read(ShaderDecl decl, Reach reach) {
    for (Function function : reach.functions()) {
      Stmts.walk(function.body(), this::read);
      if (function.raw() != null) {
        RawUses.find(function.raw(), function.signature(), decl)
            .forEach(
                (variable, use) -> {
                  if (use.written() != null && raw.add(variable)) {
                    changeAll(variable.type());
                  }
                });
      }
    }
    for (Expr.Apply call : reach.builtins()) {
      if (call.builtin().has(Trait.WRITES) && inBuffer(call.operands().get(0))) {
        change(call.operands().get(0));
      }
    }
  }

  private void read(Stmt statement) {
    if (statement instanceof Stmt.Declare declare
        && declare.variable().kind() == Variable.Kind.LET) {
      Variable source = sourceOf(declare.value());
      if (source != null) {
        loadedFrom.put(declare.variable(), source);
      }
    } else if (statement instanceof Stmt.Assign assign
        && inBuffer(assign.place())
        && !(assign.place() instanceof Expr.Read)) {
      Expr place = assign.place();
      change(place.operands().get(0));
      if (place.type().mutable()) {
        replaced.add(place.type());
      }
      if (place.type().mutable() || isElementOfBuffer(place)) {
        moving.add(requireNonNull(Exprs.root(place)));
        Variable source = sourceOf(assign.value());
        if (source != null) {
          moving.add(source);
        }
      }
    }
  }

  private @Nullable Variable sourceOf(Expr value) {
    if (value instanceof Expr.Read read) {
      return loadedFrom.get(read.variable());
    }
    return isElementOfBuffer(value) ? Exprs.root(value) : null;
  }

  private void change(Expr place) {
    changed.add(place.type());
    if (!(place instanceof Expr.Read)) {
      change(place.operands().get(0));
    }
  }

  private void changeAll(Type type) {
    changed.add(type);
    members(type).forEach(member -> changeAll(member.type()));
  }

  private TrackedBuffer.Use use(Variable buffer) {
    if (raw.contains(buffer)) {
      return TrackedBuffer.Use.RAW;
    }
    return moving.contains(buffer) ? TrackedBuffer.Use.MOVES : TrackedBuffer.Use.KEEPS;
  }

  private static boolean inBuffer(Expr place) {
    Variable root = Exprs.root(place);
    return root != null && root.kind() == Variable.Kind.BINDING;
  }

  private static boolean isElementOfBuffer(Expr place) {
    Variable root = Exprs.root(place);
    return place instanceof Expr.Index access
        && access.base().type().openDepth() == 1
        && root != null
        && mayHoldNulls(root);
  }

  private static boolean mayHoldNulls(Variable variable) {
    return variable.kind() == Variable.Kind.BINDING
        && variable.type().flattened() instanceof Type.Array array
        && array.runtimeSized()
        && isObject(array.element());
  }

  private static boolean isObject(Type type) {
    return !(type instanceof Type.Scalar || type instanceof Type.Atomic);
  }

  private static Variable array(String name, Type element) {
    return new Variable(name, new Type.Array(element, Type.Array.RUNTIME), Variable.Kind.BINDING);
  }
}
