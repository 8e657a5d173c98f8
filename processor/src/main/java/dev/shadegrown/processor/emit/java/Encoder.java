package dev.shadegrown.processor.emit.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.shadegrown.generated.Encoded;
import dev.shadegrown.generated.RecordComponents;
import dev.shadegrown.internal.StaleCode;
import dev.shadegrown.processor.ir.Lists;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes data into generated code, as the text that {@link Encoded} reads. */
public final class Encoder {
  // Named in full, since javac resolves an import in every round, and an initialiser only once.
  static final String READER = Encoded.class.getName();
  private static final String HANDLES = MethodHandles.class.getName();

  private final StringBuilder text = new StringBuilder();
  private final List<String> keys = new ArrayList<>();
  private final List<CodeBlock> codecs = new ArrayList<>();

  /** Adds a reflection record, a list, a string, a number, a flag, an enum constant or null. */
  public Encoder value(@Nullable Object value) {
    if (value == null) {
      text.append("- ");
    } else if (value instanceof String string) {
      text.append(string.length()).append(' ').append(string).append(' ');
    } else if (value instanceof Record record) {
      word(record.getClass().getSimpleName());
      for (Object part : RecordComponents.values(record)) {
        value(part);
      }
    } else if (value instanceof List<?> list) {
      text.append(list.size()).append(' ');
      for (int i = 0; i < list.size(); i++) {
        value(list.get(i));
      }
    } else {
      word(value instanceof Enum<?> constant ? constant.name() : value.toString());
    }
    return this;
  }

  /** Adds a word with no space in it. */
  Encoder word(String word) {
    text.append(word).append(' ');
    return this;
  }

  /** Adds a codec by its constant, so that build tools and shrinkers see the class used. */
  void given(ClassName holder, String constant) {
    String key = holder.canonicalName() + "." + constant;
    if (!keys.contains(key)) {
      keys.add(key);
      codecs.add(CodeBlock.of("$T.$L", holder, constant));
    }
    word("given").value(keys.indexOf(key));
  }

  /** The text so far. */
  public String text() {
    return text.toString();
  }

  /** An expression for the text alone. */
  CodeBlock literal() {
    return JavaText.string(text());
  }

  /**
   * The arguments of a binder's call to the runtime, whose description starts with the line that
   * {@link StaleCode} reads. A class's name is a string of its own, so that shading relocates it.
   */
  public CodeBlock binderArguments(CodeBlock before, List<String> dependencies) {
    List<String> fields = new ArrayList<>(List.of(StaleCode.buildId()));
    fields.addAll(dependencies);
    fields.add(fields.remove(fields.size() - 1) + "\n" + text);
    CodeBlock joined = CodeBlock.join(Lists.map(fields, JavaText::string), ",\n");
    return arguments(
        before,
        dependencies.isEmpty()
            ? joined
            : CodeBlock.of("$T.join($S, $L)", String.class, "\t", joined));
  }

  /** The arguments of a call that takes a lookup, some texts and the codecs. */
  private CodeBlock arguments(CodeBlock... texts) {
    List<CodeBlock> all = new ArrayList<>(List.of(texts));
    all.addAll(codecs);
    CodeBlock.Builder code = CodeBlock.builder().add("$L.lookup()$>$>", HANDLES);
    for (CodeBlock argument : all) {
      code.add(",\n").add(argument);
    }
    return code.add("$<$<").build();
  }

  /** An expression for the one codec that was added, of whatever type its place asks. */
  CodeBlock codec() {
    return codecs.size() == 1 && text.indexOf("given ") == 0
        ? codecs.get(0)
        : CodeBlock.of("$L.codec($L)", READER, arguments(literal()));
  }
}
