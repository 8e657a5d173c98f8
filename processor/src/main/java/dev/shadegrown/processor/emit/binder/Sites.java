package dev.shadegrown.processor.emit.binder;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.emit.java.JavaTypes;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Describes the places where a shader throws or prints. */
final class Sites {
  /** A method holds at most 64 KB of code. */
  private static final int PER_METHOD = 100;

  private static final ClassName SITE = RuntimeTypes.named("ReportSite");

  private Sites() {}

  /** Returns an expression for the list of sites, whose parts become methods of {@code owner}. */
  static CodeBlock addTo(TypeSpec.Builder owner, List<Site> sites) {
    List<CodeBlock> calls = new ArrayList<>();
    for (int from = 0; from < sites.size(); from += PER_METHOD) {
      List<CodeBlock> part =
          sites.subList(from, Math.min(sites.size(), from + PER_METHOD)).stream()
              .map(Sites::site)
              .toList();
      MethodSpec method =
          MethodSpec.methodBuilder("sites$" + calls.size())
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .returns(ArrayTypeName.of(SITE))
              .addCode("return new $T[] {\n$>$L$<\n};\n", SITE, CodeBlock.join(part, ",\n"))
              .build();
      owner.addMethod(method);
      calls.add(CodeBlock.of("$N()", method));
    }
    return CodeBlock.of("new $T[][] {$L}", SITE, CodeBlock.join(calls, ", "));
  }

  private static CodeBlock site(Site site) {
    List<String> types = new ArrayList<>();
    site.arguments().forEach(type -> describe(type, types));
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "new $T($S, $S, $S",
                SITE,
                site.exception(),
                site.format(),
                String.join(" ", types));
    for (Span span = site.span(); span != null; span = span.caller()) {
      code.add(
          ",$Wnew $T($S, $S, $S, $L)",
          StackTraceElement.class,
          span.owner(),
          span.method(),
          span.file(),
          span.line());
    }
    return code.add(")").build();
  }

  /** Adds the name of a type, and for a record then those of its components. */
  private static void describe(Type type, List<String> names) {
    if (type instanceof Type.Enumeration enumeration) {
      names.add(enumeration.java().binary());
    } else if (type instanceof Type.Struct struct) {
      names.add(requireNonNull(struct.java()).binary());
      struct.members().forEach(member -> describe(member.type(), names));
    } else {
      names.add(JavaTypes.of(type).toString());
      int parts =
          type instanceof Type.Vector vector
              ? vector.size()
              : type instanceof Type.Matrix matrix ? matrix.columns() : 0;
      for (int i = 0; i < parts; i++) {
        describe(type.indexed(), names);
      }
    }
  }
}
