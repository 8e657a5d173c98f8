package dev.shadegrown.processor.lower.glsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Interpolation;
import dev.shadegrown.Sampling;
import dev.shadegrown.Stage;
import dev.shadegrown.internal.Operation;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Exprs;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Operator;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Stmt;
import dev.shadegrown.processor.ir.SystemInputs;
import dev.shadegrown.processor.ir.SystemValue;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.ir.rewrite.Helpers;
import dev.shadegrown.processor.ir.rewrite.Rewriter;
import dev.shadegrown.processor.ir.rewrite.Rewrites;
import dev.shadegrown.processor.layout.EntryInterface;
import dev.shadegrown.processor.layout.Port;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.processor.lower.target.EntryValues;
import dev.shadegrown.processor.lower.target.Global;
import dev.shadegrown.reflect.Glsl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Turns an entry into {@code main}, with its ports as globals, and gives it WebGPU's coordinates.
 *
 * <p>GL's rows run from the bottom, but a texture's first row is at v = 0 in both. So a picture for
 * the screen is drawn as GL draws, and the fragment's y is turned round; a picture for a texture is
 * drawn upside down, after which all else agrees.
 *
 * <p>A uniform that nobody sets is 0, and 0 always means GL's own convention. So an engine that
 * knows none of these uniforms can draw with its own projection.
 */
final class GlslMain {
  private static final Type VEC4 = new Type.Vector(Type.Scalar.FLOAT, 4);

  private final EntryInterface entry;
  private final Dialect dialect;
  private final List<Global> globals = new ArrayList<>();
  private final Helpers helpers = new Helpers();
  private final Expr flipY;
  private final Expr targetHeight;
  private final Expr zeroToOneDepth;

  GlslMain(EntryInterface entry, ShaderInterface shader, Dialect dialect) {
    this.entry = entry;
    this.dialect = dialect;
    Glsl.Target target = shader.glslTarget();
    flipY = uniform(target.flipY(), "0 to draw on the screen, 1 to draw into a texture.");
    targetHeight = uniform(target.height(), "The height of the screen, in pixels.");
    zeroToOneDepth =
        uniform(target.zeroToOneDepth(), "1 if clip z runs from 0, as in WebGPU; 0 if from -w.");
  }

  /** What {@link #lower} may have used; those that are {@code PRIVATE} are the ports. */
  List<Global> globals() {
    return globals;
  }

  /** Lowers a program whose last function is the entry. */
  Program lower(Program program) {
    List<Function> functions = new ArrayList<>(program.functions());
    Function function = functions.remove(functions.size() - 1);
    Map<Variable, Expr> added = new HashMap<>();
    for (Variable variable : Rewrites.variables(function.body())) {
      for (SystemValue system : SystemValue.values()) {
        if (SystemInputs.of(system).equals(variable)) {
          added.put(variable, input(system));
        }
      }
    }
    List<Stmt> body =
        EntryValues.bind(
            new Rewriter(added).foldingMembers().statements(function.body()),
            entry.inputs(),
            entry.decl().index(),
            this::input);
    Map<Port, Expr> places = new HashMap<>();
    Lists.filter(entry.outputs(), p -> !p.glslName().isEmpty())
        .forEach(p -> places.put(p, declare(p, false)));
    body = EntryValues.deliver(body, entry.outputs(), values -> outputs(values, places));
    Signature main =
        new Signature(
            "main", List.of(), Type.Scalar.VOID, true, entry.decl().doc(), entry.decl().span());
    functions.add(new Function(main, body));
    return helpers.addTo(
        program
            .withFunctions(functions)
            .mapBodies(f -> Rewrites.bottomUp(f.body(), this::derivative)));
  }

  private Expr input(Port port) {
    if (port.system() != null) {
      return input(port.system());
    }
    Expr value = declare(port, true);
    return emulatesLinear(port)
        ? Exprs.binary(
            Operator.MULTIPLY, value, Rewrites.spell("gl_FragCoord.w", Type.Scalar.FLOAT))
        : value;
  }

  private Expr input(SystemValue system) {
    return switch (system) {
      case INDEX, GLOBAL_ID -> Rewrites.spell("gl_GlobalInvocationID", system.type());
      case LOCAL_ID -> Rewrites.spell("gl_LocalInvocationID", system.type());
      case WORKGROUP_ID -> Rewrites.spell("gl_WorkGroupID", system.type());
      case NUM_WORKGROUPS -> Rewrites.spell("gl_NumWorkGroups", system.type());
      case LOCAL_INDEX -> Rewrites.spell("gl_LocalInvocationIndex", system.type());
      case FRONT_FACING -> Rewrites.spell("gl_FrontFacing", system.type());
      case VERTEX_INDEX -> unsigned("gl_VertexID");
      case INSTANCE_INDEX -> unsigned("gl_InstanceID");
      case SAMPLE_INDEX -> unsigned("gl_SampleID");
      case PRIMITIVE_INDEX -> unsigned("gl_PrimitiveID");
      case SAMPLE_MASK -> unsigned("gl_SampleMaskIn[0]");
      case CLIP_POSITION, FRAG_COORD ->
          helper(
              "fragCoord",
              "The fragment's position, with y running down from the top.",
              "vec4(gl_FragCoord.x, $0 != 0.0 || $1 == 0.0 ? gl_FragCoord.y : $1 - gl_FragCoord.y,"
                  + " gl_FragCoord.zw)",
              List.of(flipY, targetHeight));
      default -> throw new IllegalArgumentException("GLSL has no input " + system);
    };
  }

  private List<Stmt> outputs(List<Expr> values, Map<Port, Expr> places) {
    List<Stmt> stores = new ArrayList<>();
    List<Stmt> last = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      Port port = entry.outputs().get(i);
      Expr value = values.get(i);
      if (port.system() == SystemValue.FRAG_DEPTH) {
        stores.add(store("gl_FragDepth", value));
      } else if (port.system() == SystemValue.SAMPLE_MASK) {
        stores.add(store("gl_SampleMask[0]", Exprs.convert(Type.Scalar.INT, value)));
      } else if (port.system() == SystemValue.CLIP_POSITION) {
        stores.add(
            store(
                "gl_Position",
                helper(
                    "toClipSpace",
                    "GL clips z at -w, not 0, and its textures are drawn upside down.",
                    "vec4($2.x, $0 != 0.0 ? -$2.y : $2.y, $1 != 0.0 ? 2.0 * $2.z - $2.w : $2.z,"
                        + " $2.w)",
                    List.of(flipY, zeroToOneDepth),
                    value)));
        stores.add(store("gl_PointSize", Exprs.of(1f)));
      } else if (emulatesLinear(port)) {
        Expr scaled =
            Exprs.binary(
                Operator.MULTIPLY, value, Rewrites.spell("gl_Position.w", Type.Scalar.FLOAT));
        last.add(new Stmt.Assign(requireNonNull(places.get(port)), scaled, Span.NONE));
      } else {
        stores.add(new Stmt.Assign(requireNonNull(places.get(port)), value, Span.NONE));
      }
    }
    last.add(new Stmt.Return(null, Span.NONE));
    return Rewrites.concat(stores, last);
  }

  /** On the screen, GL's y runs the other way. */
  private Expr derivative(Expr expr) {
    return expr instanceof Expr.Apply apply && apply.builtin().operation() == Operation.DERIVATIVE_Y
        ? Exprs.binary(
            Operator.MULTIPLY,
            expr,
            Rewrites.spell("($0 != 0.0 ? 1.0 : -1.0)", Type.Scalar.FLOAT, flipY))
        : expr;
  }

  /** ES always divides by w, so a varying that it must not is multiplied by w first. */
  private boolean emulatesLinear(Port port) {
    return dialect.es() && port.interpolation() == Interpolation.LINEAR;
  }

  private Expr declare(Port port, boolean input) {
    boolean varying = input == (entry.decl().stage() == Stage.FRAGMENT);
    String qualifiers = "";
    if (port.system() == SystemValue.BLEND_SOURCE) {
      qualifiers = "layout(location = 0, index = 1) ";
    } else if (!varying) {
      qualifiers = "layout(location = " + port.location() + ") ";
    } else if (port.interpolation() == Interpolation.FLAT) {
      qualifiers = "flat ";
    } else if (port.interpolation() == Interpolation.LINEAR && !dialect.es()) {
      qualifiers = "noperspective ";
    }
    if (port.sampling() == Sampling.CENTROID || port.sampling() == Sampling.SAMPLE) {
      qualifiers += port.sampling().name().toLowerCase(Locale.ROOT) + " ";
    }
    Variable variable = new Variable(port.glslName(), port.targetType(), Variable.Kind.PRIVATE);
    globals.add(Global.named(variable, port.glslName(), qualifiers + (input ? "in" : "out")));
    return variable.read();
  }

  private Expr uniform(String name, String doc) {
    Variable variable =
        new Variable(name, Type.Scalar.FLOAT, Variable.Kind.BINDING, doc, Span.NONE);
    globals.add(Global.named(variable, name, "uniform"));
    return variable.read();
  }

  /** Calls a function that is one template, over some uniforms and then its own parameters. */
  private Expr helper(
      String name, String doc, String template, List<Expr> uniforms, Expr... arguments) {
    return helpers.call(
        name,
        doc,
        VEC4,
        List.of(arguments),
        own ->
            Helpers.returning(
                Rewrites.spell(
                    template, VEC4, Rewrites.concat(uniforms, own).toArray(Expr[]::new))));
  }

  private static Expr unsigned(String signed) {
    return Exprs.convert(Type.Scalar.UINT, Rewrites.spell(signed, Type.Scalar.INT));
  }

  private static Stmt store(String builtin, Expr value) {
    return new Stmt.Assign(Rewrites.spell(builtin, value.type()), value, Span.NONE);
  }
}
