package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.front.declaration.TypeReader;
import dev.shadegrown.processor.front.declaration.WgslReader;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.wgsl.IncludedText;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import dev.shadegrown.processor.wgsl.java.Signatures;
import dev.shadegrown.processor.wgsl.java.TypeMatch;
import dev.shadegrown.processor.wgsl.java.WgslFileTag;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the WGSL function that a library's method stands for, and checks their signatures. */
record WgslFunctions(Workspace workspace, TypeReader types, Diagnostics diagnostics) {
  /**
   * A function that matches its method.
   *
   * @param result the method's, with the length of an array filled in
   */
  record Found(WgslFile file, WgslFile.Function function, IncludedText text, Type result) {}

  /** Whether a method may stand for a function. */
  static boolean isCandidate(ExecutableElement method) {
    return Classes.isStatic(method)
        && !Annotations.strings(Classes.owner(method), "ShaderLibrary", "wgsl").isEmpty();
  }

  /** Null for a method that is plain Java, or after an error. */
  @Nullable Found find(ExecutableElement method) {
    return WgslReader.with(
        workspace, Classes.owner(method), diagnostics, file -> find(method, file));
  }

  private @Nullable Found find(ExecutableElement method, WgslFile file) {
    String name = Locals.name(method);
    Span at = workspace.span(method);
    List<String> names = Lists.map(file.functions(), WgslFile.Function::name);
    int index = JavaNames.pair(List.of(name), names)[0];
    if (index < 0) {
      if (method.getModifiers().contains(Modifier.NATIVE)) {
        diagnostics.error(
            WgslFileTag.WGSL_MISMATCH,
            at,
            file.source().name()
                + " has no function named "
                + name
                + "; rename this method, or give it a body");
      }
      return null;
    }
    WgslFile.Function function = file.functions().get(index);
    Signatures.requireCallable(function, file.source());
    JavaSpelling spelling = new JavaSpelling(file.source());
    Check check = new Check(method, function, spelling, file);
    if (method.getParameters().size() != function.parameters().size()) {
      int count = function.parameters().size();
      check.report(
          at, name + " takes " + count + (count == 1 ? " parameter" : " parameters") + " in WGSL");
      return null;
    }
    boolean fits = true;
    for (int i = 0; i < function.parameters().size(); i++) {
      Element parameter = method.getParameters().get(i);
      fits &=
          check.type(parameter, parameter.asType(), function.parameters().get(i).type()) != null;
    }
    Type result = fits ? check.type(method, method.getReturnType(), function.result()) : null;
    TypeElement owner = Classes.owner(method);
    IncludedText text =
        new IncludedText(file, workspace.elements().getBinaryName(owner).toString());
    text.requireSelfContained(function);
    return result == null ? null : new Found(file, function, text, result);
  }

  /** The WGSL type that a Java value is compared with; an object can stand for a pointer too. */
  static WgslType counterpart(Type java, WgslType parameter) {
    return parameter instanceof WgslType.Pointer pointer
            && java instanceof Type.Struct struct
            && struct.isClass()
        ? pointer.target()
        : Signatures.passed(parameter);
  }

  private final class Check {
    private final ExecutableElement method;
    private final WgslFile.Function function;
    private final JavaSpelling spelling;
    private final WgslFile file;

    Check(
        ExecutableElement method,
        WgslFile.Function function,
        JavaSpelling spelling,
        WgslFile file) {
      this.method = method;
      this.function = function;
      this.spelling = spelling;
      this.file = file;
    }

    /** The type of a parameter or of the result, if it matches. */
    @Nullable Type type(Element element, TypeMirror mirror, @Nullable WgslType wgsl) {
      Span at = workspace.span(element);
      Type java = types.read(mirror, element, at);
      if (java == null || (wgsl == null && java == Type.Scalar.VOID)) {
        return java;
      }
      WgslType wanted = wgsl == null ? null : counterpart(java, wgsl);
      if (java instanceof Type.Array open
          && open.runtimeSized()
          && wanted instanceof WgslType.Array sized) {
        java = new Type.Array(open.element(), sized.length());
      }
      TypeMatch.Difference difference =
          wanted == null ? TypeMatch.Difference.WHOLE : TypeMatch.ofValues(java, wanted);
      if (difference == null) {
        return java;
      }
      TypeMatch.Structs both = difference.structs();
      if (both == null) {
        report(
            at,
            (element.equals(method) ? "the result" : Locals.name(element))
                + " is "
                + TypeMatch.describe(java)
                + " in Java, and "
                + (wgsl == null ? "nothing" : wgsl)
                + " in WGSL");
      } else {
        diagnostics.error(
            WgslFileTag.WGSL_MISMATCH,
            at,
            difference.problem()
                + "; write "
                + spelling.record(both.java().name(), both.wgsl())
                + file.source().note(both.position(difference.member())));
      }
      return null;
    }

    void report(Span at, String problem) {
      diagnostics.error(
          WgslFileTag.WGSL_MISMATCH,
          at,
          problem
              + "; write "
              + Signatures.head(function, Locals.name(method), spelling)
              + "("
              + String.join(", ", Signatures.parameters(function, spelling))
              + ");"
              + file.source().note(function.position()));
    }
  }
}
