package dev.shadegrown.processor.wgsl.java;

import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.processor.names.Namer;
import dev.shadegrown.processor.wgsl.IncludedText;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import java.util.ArrayList;
import java.util.List;

/**
 * The raw code that calls a WGSL function with Java's values. Structs are copied member by member,
 * so neither side's names or padding matter to the other. What pointers point to comes back in the
 * result, ahead of the function's own.
 */
public final class CallAdapter {
  private static final String RESULT = "sg_result";

  private final WgslFile.Function function;
  private final IncludedText text;
  private final List<Variable> parameters = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final List<Type.Member> outputs = new ArrayList<>();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();

  /** Starts with no argument. */
  public CallAdapter(WgslFile.Function function, IncludedText text) {
    this.function = function;
    this.text = text;
  }

  /** Adds an argument that is a binding, which raw code names as its component is named. */
  public void addResource(Variable binding) {
    arguments.add(binding.name().replace('.', '_'));
  }

  /** Adds an argument that is passed to the adapter. */
  public void addValue(Type java) {
    WgslType declared = function.parameters().get(arguments.size()).type();
    String name = "argument" + arguments.size();
    String copy = "sg_" + name;
    parameters.add(new Variable(name, java, Variable.Kind.PARAMETER));
    WgslType wgsl = declared instanceof WgslType.Pointer pointer ? pointer.target() : declared;
    if (wgsl.scalar() != null && wgsl.equals(declared)) {
      arguments.add(converted(name, java, wgsl, true));
      return;
    }
    boolean wrapped = java instanceof Type.Array && !(wgsl instanceof WgslType.Array);
    String element = wrapped ? "[0]" : "";
    Type own = wrapped ? java.indexed() : java;
    before.append("var ").append(copy).append(": ").append(text.type(wgsl)).append(";\n");
    copy(name + element, own, copy, wgsl, true, before);
    arguments.add(wgsl.equals(declared) ? copy : "&" + copy);
    if (declared instanceof WgslType.Pointer) {
      outputs.add(new Type.Member(name, java));
      copy(RESULT + "." + name + element, own, copy, wgsl, false, after);
    }
  }

  public List<Variable> parameters() {
    return parameters;
  }

  /** What the adapter returns, for a method that returns {@code java}. */
  public Type result(Type java) {
    List<Type.Member> members = new ArrayList<>(outputs);
    if (java != Type.Scalar.VOID) {
      members.add(new Type.Member("value", java));
    }
    return outputs.isEmpty()
        ? java
        : new Type.Struct(JavaNames.type(function.name()) + "Outputs", members);
  }

  /** The adapter's statements, for a method that returns {@code java}. */
  public String body(Type java) {
    String call = text.name(function.name()) + "(" + String.join(", ", arguments) + ")";
    WgslType wgsl = function.result();
    if (outputs.isEmpty() && (wgsl == null || wgsl.scalar() != null)) {
      return before + (wgsl == null ? call : "return " + converted(call, java, wgsl, false)) + ";";
    }
    StringBuilder code = new StringBuilder(before);
    code.append(wgsl == null ? "" : "var sg_value = ").append(call).append(";\n");
    code.append("var " + RESULT + ": " + Function.RawCode.RESULT_TYPE + ";\n").append(after);
    if (wgsl != null) {
      copy(outputs.isEmpty() ? RESULT : RESULT + ".value", java, "sg_value", wgsl, false, code);
    }
    return code + "return " + RESULT + ";";
  }

  /** Adds the statements that copy between two places: with {@code in}, from Java's to WGSL's. */
  private static void copy(
      String own, Type java, String other, WgslType wgsl, boolean in, StringBuilder code) {
    if (java instanceof Type.Struct struct && wgsl instanceof WgslType.Struct counterpart) {
      List<String> names = Namer.members().claimAll(Lists.map(struct.members(), Type.Member::name));
      for (int i = 0; i < names.size(); i++) {
        WgslType.Member member = counterpart.members().get(i);
        Type type = struct.members().get(i).type();
        copy(own + "." + names.get(i), type, other + "." + member.name(), member.type(), in, code);
      }
    } else if (wgsl instanceof WgslType.Array array) {
      String i = "sg_i" + array.traits().depth();
      code.append("for (var %1$s = 0; %1$s < %2$s; %1$s++) {\n".formatted(i, array.length()));
      StringBuilder turn = new StringBuilder();
      copy(own + "[" + i + "]", java.indexed(), other + "[" + i + "]", array.element(), in, turn);
      code.append(turn.toString().indent(2)).append("}\n");
    } else {
      code.append(in ? other : own).append(" = ");
      code.append(converted(in ? own : other, java, wgsl, in)).append(";\n");
    }
  }

  /** Of types that match, only integers can differ, and only in their sign. */
  private static String converted(String value, Type java, WgslType wgsl, boolean in) {
    boolean differs =
        wgsl instanceof WgslType.Scalar
            && (wgsl == WgslType.Scalar.U32) != (java == Type.Scalar.UINT);
    return differs ? (in == (wgsl == WgslType.Scalar.U32) ? "u32(" : "i32(") + value + ")" : value;
  }
}
