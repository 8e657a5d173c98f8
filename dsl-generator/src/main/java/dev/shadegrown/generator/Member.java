package dev.shadegrown.generator;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * The description of one method. In its Javadoc, its JVM body and its templates, {@code $0} to
 * {@code $n} are the parameters; an instance form makes the first one the receiver.
 */
final class Member {
  private static final String INTERNAL = Api.PACKAGE + ".internal";
  private static final ClassName INTRINSIC = ClassName.get(INTERNAL, "Intrinsic");
  private static final Pattern SIGNATURE = Pattern.compile("(\\S+) (\\w+)\\((.*)\\)");
  private static final Pattern PARAMETER = Pattern.compile("\\$(\\d+)");

  private final Shape shape;
  private final String result;
  private final String name;
  private final List<String> types = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final String doc;
  private final AnnotationSpec.Builder intrinsic = AnnotationSpec.builder(INTRINSIC);
  private final List<TypeVariableName> variables = new ArrayList<>();
  private boolean onGpu;
  private boolean yieldsToMath;
  private String body = "";

  Member(Shape shape, String signature, String doc) {
    Matcher parts = SIGNATURE.matcher(shape.fill(signature));
    if (!parts.matches()) {
      throw new IllegalArgumentException(signature);
    }
    this.shape = shape;
    this.doc = doc;
    result = parts.group(1);
    name = parts.group(2);
    Matcher parameter = Pattern.compile("([^ ,]+) (\\w+)").matcher(parts.group(3));
    while (parameter.find()) {
      types.add(parameter.group(1));
      names.add(parameter.group(2));
    }
  }

  /** Starts a description that has no type placeholders. */
  static Member of(String signature, String doc) {
    return new Member(new Shape(Kind.FLOAT, 1), signature, doc);
  }

  String name() {
    return name;
  }

  String receiver() {
    return types.isEmpty() ? "" : types.get(0);
  }

  /** The call of a function on all the parameters, in any of the three languages. */
  String call(String function) {
    return function + "(" + Shape.join(names.size(), ", ", i -> "$" + i) + ")";
  }

  Member templates(String wgsl, String glsl) {
    set("wgsl", shape.fill(wgsl));
    String operation = KnownOperations.of(name);
    if (!operation.isEmpty()) {
      intrinsic.addMember("operation", "$T.$L", ClassName.get(INTERNAL, "Operation"), operation);
    }
    KnownOperations.needs(name).forEach(this::traits);
    return glsl.isEmpty() ? this : set("glsl", shape.fill(glsl));
  }

  /** Both targets have a function of this name. */
  Member same() {
    return glsl(call(name));
  }

  /** WGSL has a function of this name. */
  Member glsl(String glsl) {
    return templates(call(name), glsl);
  }

  Member op(String op) {
    return set("op", op);
  }

  /** The JVM calls, and the compiler translates, a method of the internal package. */
  Member java(String method) {
    return set("java", INTERNAL + "." + method).body(call(INTERNAL + "." + method));
  }

  Member traits(String... traits) {
    for (String trait : traits) {
      intrinsic.addMember("traits", "$T.$L", INTRINSIC.nestedClass("Trait"), trait);
    }
    return this;
  }

  Member constant(int parameter, int least, int greatest) {
    intrinsic
        .addMember("constant", "$L", parameter)
        .addMember("least", "$L", least)
        .addMember("greatest", "$L", greatest);
    return this;
  }

  /** Makes the method applicable only by variable arity, which Java tries last. */
  Member yieldsToMath(boolean yields) {
    yieldsToMath = yields;
    return this;
  }

  Member generic(TypeVariableName variable) {
    variables.add(variable);
    return this;
  }

  /** Sets the JVM body: an expression, or statements if it has a semicolon. */
  Member body(String code) {
    body = shape.fill(code);
    return this;
  }

  /** Sets a component-wise JVM body, in which {@code #} stands for the component's accessor. */
  Member each(String expression) {
    String components = shape.join(", ", expression);
    return body(shape.isVector() ? "new " + result + "(" + components + ")" : components);
  }

  MethodSpec asStatic() {
    return build(0, name, body).addModifiers(Modifier.STATIC).build();
  }

  /** The static form under a second name. */
  MethodSpec asSynonym(String synonym) {
    return build(0, synonym, call(name)).addModifiers(Modifier.STATIC).build();
  }

  /** A function that calls the instance form, whose type has these variables. */
  MethodSpec asFunction(String function, List<TypeVariableName> receiverVariables) {
    String arguments = Shape.join(names.size() - 1, ", ", i -> "$" + (i + 1));
    if (!receiverVariables.isEmpty()) {
      types.set(0, receiver() + "<" + receiverVariables.get(0).name() + ">");
    }
    return build(0, function, "$0." + name + "(" + arguments + ")")
        .addTypeVariables(receiverVariables)
        .addModifiers(Modifier.STATIC)
        .build();
  }

  MethodSpec asInstance() {
    MethodSpec.Builder method = build(1, name, body);
    return (Set.of("width", "height").contains(name)
            ? method.addAnnotation(Override.class)
            : method)
        .build();
  }

  private MethodSpec.Builder build(int first, String called, String source) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(called)
            .addModifiers(Modifier.PUBLIC)
            .addTypeVariables(variables)
            .returns(type(result))
            .addJavadoc(
                "$L\n", substitute(doc, i -> i < first ? "this" : "{@code " + names.get(i) + "}"));
    if (onGpu) {
      method.addAnnotation(intrinsic.build());
    }
    for (int i = first; i < names.size(); i++) {
      method.addParameter(type(types.get(i)), names.get(i));
    }
    if (yieldsToMath) {
      method.addParameter(Void[].class, "none").varargs();
    }
    String code = substitute(source, i -> i < first ? "this" : names.get(i));
    if (code.contains(";")) {
      return method.addCode("$L\n", code);
    }
    return method.addCode(result.equals("void") ? "$L;\n" : "return $L;\n", code);
  }

  private Member set(String member, String value) {
    intrinsic.addMember(member, "$S", value);
    onGpu = true;
    return this;
  }

  private static String substitute(String text, IntFunction<String> parameter) {
    return PARAMETER
        .matcher(text)
        .replaceAll(match -> parameter.apply(Integer.parseInt(match.group(1))));
  }

  static TypeName type(String name) {
    if (name.endsWith("[]")) {
      return ArrayTypeName.of(type(name.substring(0, name.length() - 2)));
    }
    int open = name.indexOf('<');
    if (open > 0) {
      return ParameterizedTypeName.get(
          (ClassName) type(name.substring(0, open)),
          type(name.substring(open + 1, name.length() - 1)));
    }
    return switch (name) {
      case "void" -> TypeName.VOID;
      case "boolean" -> TypeName.BOOLEAN;
      case "byte" -> TypeName.BYTE;
      case "int" -> TypeName.INT;
      case "long" -> TypeName.LONG;
      case "float" -> TypeName.FLOAT;
      case "T", "F" -> TypeVariableName.get(name);
      case "Class" -> ClassName.get(Class.class);
      case "BufferedImage" -> ClassName.get("java.awt.image", name);
      case "AtomicInteger", "AtomicIntegerArray" ->
          ClassName.get("java.util.concurrent.atomic", name);
      default -> ClassName.get(Api.PACKAGE, name);
    };
  }
}
