package dev.shadegrown.processor.lower.glsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.Stmts;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.BindingSlot;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns bindings into GLSL's blocks, loose uniforms, images and combined samplers. */
final class GlslResources {
  private final ShaderInterface shader;
  private final Dialect dialect;
  private final Map<Variable, BindingSlot> slots;
  private final List<Global> globals = new ArrayList<>();

  /** A block or a set of loose uniforms is no value, so it is rebuilt from its members. */
  private final Map<Variable, Expr> rebuilt = new HashMap<>();

  private final Map<String, Variable> combined = new HashMap<>();
  private final DataTextures dataTextures = new DataTextures();

  GlslResources(ShaderInterface shader, Map<Variable, BindingSlot> slots, Dialect dialect) {
    this.shader = shader;
    this.slots = slots;
    this.dialect = dialect;
  }

  /** What {@link #lower} may have used. */
  List<Global> globals() {
    return globals;
  }

  Program lower(Program program) {
    boolean[] barrier = {false};
    for (Function function : program.functions()) {
      Stmts.walkExpressions(
          function.body(),
          e -> barrier[0] |= e instanceof Expr.Apply apply && apply.builtin().has(Trait.BARRIER));
    }
    boolean coherent =
        barrier[0] || Lists.any(slots.values(), slot -> slot.entry().role() == Role.SCRATCH);
    slots.forEach((variable, slot) -> declare(variable, slot, coherent));
    return dataTextures.lower(
        program
            .mapBodies(
                function -> new Rewriter(rebuilt).foldingMembers().statements(function.body()))
            .mapBodies(function -> Stmts.flatMap(function.body(), GlslResources::storeByMember))
            .mapBodies(function -> Rewrites.bottomUp(function.body(), this::combine)));
  }

  private void declare(Variable variable, BindingSlot slot, boolean coherent) {
    BindEntry entry = slot.entry();
    Glsl.Binding glsl = entry.glsl();
    // Without this, a barrier or a lock need not show one invocation what another wrote.
    String written = coherent ? "coherent " : "";
    if (glsl == null) {
      samplers(variable, slot);
    } else if (variable.type() instanceof Type.StorageTexture image) {
      String access =
          switch (requireNonNull(entry.storageAccess())) {
            case READ_ONLY -> "readonly ";
            case WRITE_ONLY -> "writeonly ";
            case READ_WRITE -> written;
          };
      String layout =
          "layout(" + ImageFormats.qualifier(image.format()) + ", binding = " + glsl.point() + ") ";
      String type = handle(ImageFormats.texel(image.format()), "image", image.dimension());
      globals.add(new Global(variable, slot.name(), layout + access + "uniform", type, null, null));
    } else if (entry.glslSpelling() == BindEntry.GlslSpelling.LOOSE) {
      loose(variable, slot);
    } else if (entry.access() == null) {
      block(variable, slot, "layout(std140) uniform");
    } else if (dialect.computes()) {
      String access = entry.access() == BindEntry.BufferAccess.READ ? "readonly " : written;
      block(variable, slot, "layout(std430, binding = " + glsl.point() + ") " + access + "buffer");
    } else if (glsl.dataTexture() != null) {
      String type = handle(Type.Scalar.UINT, "sampler", Type.Dimension.D2);
      globals.addAll(dataTextures.declare(variable, glsl.dataTexture(), type));
    }
  }

  private void block(Variable variable, BindingSlot slot, String qualifiers) {
    String block = requireNonNull(slot.entry().glsl()).blockName();
    globals.add(new Global(variable, slot.name(), qualifiers, null, block, null));
    if (variable.type() instanceof Type.Struct struct) {
      List<Expr> members =
          Lists.generate(struct.members().size(), i -> new Expr.Field(variable.read(), i));
      rebuilt.put(variable, new Expr.Construct(struct, members));
    }
  }

  private void loose(Variable variable, BindingSlot slot) {
    Type.Struct struct = (Type.Struct) variable.type();
    List<Expr> members = new ArrayList<>();
    for (Type.Member member : struct.members()) {
      String name = requireNonNull(slot.entry().glsl()).looseNames().get(members.size());
      Variable uniform =
          new Variable(name, member.type(), Variable.Kind.BINDING, member.doc(), member.span());
      globals.add(Global.named(uniform, name, "uniform"));
      members.add(uniform.read());
    }
    rebuilt.put(variable, new Expr.Construct(struct, members));
  }

  private void samplers(Variable texture, BindingSlot slot) {
    for (Glsl.CombinedSampler pair : shader.combinedSamplers()) {
      if (pair.texture().equals(slot.name())) {
        boolean shadow =
            Lists.any(
                shader.slots(),
                s -> s.name().equals(pair.sampler()) && s.entry().samplerComparison());
        String type =
            texture.type() instanceof Type.Texture sampled
                ? handle(sampled.element(), "sampler", sampled.dimension())
                : handle(Type.Scalar.FLOAT, "sampler", Type.Dimension.D2);
        Variable uniform =
            new Variable(
                pair.name().equals(slot.name()) ? texture.name() : pair.name(),
                texture.type(),
                Variable.Kind.BINDING,
                texture.doc(),
                texture.span());
        combined.put(pair.name(), uniform);
        globals.add(
            new Global(
                uniform, pair.name(), "uniform", type + (shadow ? "Shadow" : ""), null, null));
      }
    }
  }

  /**
   * The type of a sampler or an image. A 1D texture is a 2D one of height 1, as ES has no other.
   */
  private String handle(Type.Scalar texel, String kind, Type.Dimension dimension) {
    String prefix = texel == Type.Scalar.INT ? "i" : texel == Type.Scalar.UINT ? "u" : "";
    String shape =
        switch (dimension) {
          case D1, D2 -> "2D";
          case D2_ARRAY -> "2DArray";
          case D2_MULTISAMPLED -> "2DMS";
          case D3 -> "3D";
          case CUBE -> "Cube";
          case CUBE_ARRAY -> "CubeArray";
        };
    return (dialect.es() ? "highp " : "") + prefix + kind + shape;
  }

  private Expr combine(Expr expr) {
    if (!(expr instanceof Expr.Apply)) {
      return expr;
    }
    BindingSlot sampler =
        expr.operands().stream()
            .filter(operand -> operand.type() instanceof Type.Handle && !sampled(operand))
            .map(this::slot)
            .findFirst()
            .orElse(null);
    return Exprs.mapOperands(
        expr,
        operand ->
            sampled(operand)
                ? requireNonNull(
                        combined.get(shader.combinedSampler(slot(operand), sampler).name()))
                    .read()
                : operand);
  }

  private static boolean sampled(Expr operand) {
    return operand.type() instanceof Type.Texture || operand.type() == Type.Handle.EXTERNAL_TEXTURE;
  }

  private BindingSlot slot(Expr resource) {
    return requireNonNull(slots.get(Exprs.root(resource)));
  }

  private static List<Stmt> storeByMember(Stmt statement) {
    if (!(statement instanceof Stmt.Assign assign
        && assign.place() instanceof Expr.Construct block)) {
      return List.of(statement);
    }
    List<Stmt> stores = new ArrayList<>();
    Expr value = Rewrites.hold("value", assign.value(), stores);
    for (int i = 0; i < block.operands().size(); i++) {
      stores.add(new Stmt.Assign(block.operands().get(i), new Expr.Field(value, i), assign.span()));
    }
    return stores;
  }
}
