package dev.shadegrown.processor.lower.memory;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.ir.Atomics;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.Params;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.layout.Variant;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Packing;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a program to reach buffers through their stored types. Afterwards no {@code PARAM} is
 * read, every uniform buffer is a struct, and no buffer's type needs a layout attribute.
 */
public final class BufferLowering {
  /**
   * The rewritten program.
   *
   * @param bindings every slot in order, by the {@code BINDING} that the program now uses
   */
  public record Lowered(Program program, Map<Variable, BindingSlot> bindings) {
    /** The {@code BINDING} that the program uses for a slot. */
    public Variable binding(BindingSlot slot) {
      return Lists.first(
              bindings.entrySet(), it -> it.getValue().variable().equals(slot.variable()))
          .getKey();
    }
  }

  private final ShaderInterface shader;
  private final StoredTypes storedTypes = new StoredTypes();
  private final Accessors accessors = new Accessors();
  private final Map<Variable, BufferPlace> roots = new HashMap<>();
  private final Map<Variable, VectorisedAccess> vectorised = new LinkedHashMap<>();
  private final Map<Variable, BindingSlot> bindings = new LinkedHashMap<>();

  private final AtomicSlots atomicSlots;
  private final UnaryOperator<Expr> expressions = this::rewrite;

  private BufferLowering(
      Program program, ShaderInterface shader, boolean glsl, VectorisedArrays choice) {
    atomicSlots = new AtomicSlots(program);
    this.shader = shader;
    for (BindingSlot slot : shader.slots()) {
      if (choice.has(slot.variable()) && atomicSlots.in(slot.variable()).isEmpty()) {
        VectorisedAccess array =
            new VectorisedAccess(
                slot.variable(),
                requireNonNull(slot.layout()),
                choice.holds(slot.variable()),
                accessors);
        vectorised.put(slot.variable(), array);
        bindings.put(array.binding, slot);
      } else {
        bindings.put(declare(slot, glsl), slot);
      }
    }
    Params params = shader.params();
    if (params != null) {
      BufferPlace block = requireNonNull(roots.get(params.variable()));
      for (int i = 0; i < params.members().size(); i++) {
        roots.put(params.members().get(i), block.member(i));
      }
    }
  }

  /** Lowers for WGSL. */
  public static Lowered forWgsl(Program program, ShaderInterface shader, VectorisedArrays choice) {
    return new BufferLowering(program, shader, false, choice).lower(program);
  }

  /** Lowers for GLSL, where loose uniforms have no bytes and so keep their Java types. */
  public static Lowered forGlsl(Program program, ShaderInterface shader) {
    return new BufferLowering(program, shader, true, VectorisedArrays.none()).lower(program);
  }

  private Variable declare(BindingSlot slot, boolean glsl) {
    Variable variable = slot.variable();
    Layout layout = slot.layout();
    if (layout == null) {
      return variable;
    }
    StoredType storedType =
        glsl && slot.entry().glslSpelling() == BindEntry.GlslSpelling.LOOSE
            ? new StoredType(layout, layout.type(), List.of(), List.of())
            : storedTypes.buffer(
                layout,
                slot.entry().access() == BindEntry.BufferAccess.READ_WRITE,
                atomicSlots.in(variable));
    boolean bare =
        layout.packing() == Packing.UNIFORM
            && (!(layout.type() instanceof Type.Struct) || layout.type().isUnion());
    Type type =
        bare
            ? StoredTypes.wrap(requireNonNull(slot.entry().structName()), storedType.type())
            : storedType.type();
    Variable declared =
        type.equals(variable.type())
            ? variable
            : new Variable(
                variable.name(), type, Variable.Kind.BINDING, variable.doc(), variable.span());
    roots.put(
        variable,
        new BufferPlace(bare ? new Expr.Field(declared.read(), 0) : declared.read(), storedType));
    return declared;
  }

  private Lowered lower(Program program) {
    List<Function> rewritten = program.mapBodies(function -> body(function, program)).functions();
    List<Function> functions = Lists.concat(accessors.functions(), rewritten);
    return new Lowered(program.withFunctions(functions), bindings);
  }

  private List<Stmt> body(Function function, Program program) {
    List<Stmt> body = Stmts.flatMap(function.body(), this::rewrite);
    for (VectorisedAccess array : vectorised.values()) {
      if (array.held != null
          && Lists.any(
              program.entries(),
              entry ->
                  entry.signature() == function.signature()
                      && entry.decl().indexDimensions() == 1)) {
        body = array.held.storeOnExit(body);
      }
    }
    return body;
  }

  private List<Stmt> rewrite(Stmt statement) {
    if (statement instanceof Stmt.Assign assign) {
      VectorisedAccess array = vectorised.get(Exprs.root(assign.place()));
      if (array != null) {
        VectorisedAccess.Part part = requireNonNull(array.part(assign.place()));
        return List.of(
            array.store(part, rewrite(part.index()), rewrite(assign.value()), assign.span()));
      }
      BufferPlace place = place(assign.place());
      if (place != null) {
        Expr value = rewrite(assign.value());
        return place.subword() != null && value.type() instanceof Type.Array
            ? new SubwordAccess(place).storeWords(value.operands())
            : List.of(accessors.store(place, value, assign.span()));
      }
    }
    return List.of(Stmts.mapOwn(statement, expressions));
  }

  private Expr rewrite(Expr expr) {
    if (expr instanceof Expr.Literal || expr instanceof Expr.Binary) {
      return Exprs.mapOperands(expr, expressions);
    }
    if (Atomics.isSlotWord(expr)) {
      return AtomicSlots.word(
          requireNonNull(place(expr.operands().get(0))),
          requireNonNull(Exprs.intValue(expr.operands().get(1))));
    }
    if (Atomics.isSlotShift(expr)) {
      return new SubwordAccess(requireNonNull(place(expr.operands().get(0)))).firstBit();
    }
    VectorisedAccess inChunks = vectorised.isEmpty() ? null : vectorised.get(Exprs.root(expr));
    if (inChunks != null) {
      VectorisedAccess.Part part = inChunks.part(expr);
      if (part != null || expr instanceof Expr.Read) {
        return part == null ? inChunks.binding.read() : inChunks.load(part, rewrite(part.index()));
      }
    }
    if (expr instanceof Expr.Length length) {
      BufferPlace array = place(length.array());
      if (array != null) {
        Variable given = shader.generated().lengths().get(Exprs.root(length.array()));
        // The runtime's variant has read its exact lengths already, where it wants them.
        return given != null && shader.variant() == Variant.PUBLIC
            ? rewrite(given.read())
            : new Expr.Length(array.stored());
      }
    }
    BufferPlace place = place(expr);
    return place == null ? Exprs.mapOperands(expr, expressions) : accessors.load(place);
  }

  /** The part of a buffer that an expression names; a part of a vector or a matrix is none. */
  private @Nullable BufferPlace place(Expr expr) {
    if (expr instanceof Expr.Read read) {
      return roots.get(read.variable());
    }
    if (expr instanceof Expr.Field field) {
      BufferPlace base = place(field.base());
      return base == null || base.storedType().parts().isEmpty()
          ? null
          : base.member(field.index());
    }
    if (expr instanceof Expr.Index index && index.base().type() instanceof Type.Array) {
      BufferPlace base = place(index.base());
      boolean loose =
          base != null && base.storedType().parts().isEmpty() && base.storedType().plain();
      return base == null || loose ? null : base.element(rewrite(index.index()), index.span());
    }
    return null;
  }
}
