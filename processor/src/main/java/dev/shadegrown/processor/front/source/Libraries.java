package dev.shadegrown.processor.front.source;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/** The libraries that one shader reached, however indirectly. */
public final class Libraries {
  /** No library. */
  public static final Libraries NONE = new Libraries(List.of());

  private final List<StoredSource> libraries;

  Libraries(Collection<StoredSource> libraries) {
    this.libraries = new ArrayList<>(libraries);
    this.libraries.sort(Comparator.comparing(StoredSource::name));
  }

  /** An error for each that is too new to read. */
  public List<Diagnostic> errors(Span shader) {
    return Lists.map(
        Lists.filter(libraries, stored -> !stored.readable()),
        stored ->
            new Diagnostic(true, SourceTag.LIBRARY_FORMAT, shader, tooNew(stored), List.of()));
  }

  private static String tooNew(StoredSource stored) {
    return "the library %s has format %s, and this compiler reads up to %s; upgrade shadegrown-processor"
        .formatted(stored.file(), stored.format(), StoredSource.FORMAT);
  }

  /**
   * Adds class literals of their stored sources, which build tools follow.
   *
   * @param visible whether the generated class can name a class
   */
  public void nameIn(TypeSpec.Builder generated, Predicate<String> visible) {
    List<CodeBlock> literals =
        Lists.map(
            Lists.filter(Lists.map(libraries, StoredSource::name), visible), Libraries::literal);
    if (!literals.isEmpty()) {
      generated.addMethod(
          MethodSpec.methodBuilder("libraries")
              .addJavadoc("Makes build tools compile the shader again when one of these changes.\n")
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .returns(Object[].class)
              .addStatement("return new $T[] {$L}", Object.class, CodeBlock.join(literals, ", "))
              .build());
    }
  }

  private static CodeBlock literal(String name) {
    int dot = name.lastIndexOf('.');
    return CodeBlock.of(
        "$T.class", ClassName.get(name.substring(0, Math.max(0, dot)), name.substring(dot + 1)));
  }
}
