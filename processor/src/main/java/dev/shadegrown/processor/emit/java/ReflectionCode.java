package dev.shadegrown.processor.emit.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.processor.emit.reflection.Components;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.TypeLayout;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Writes reflection records as constructor calls, which cost next to nothing at start-up. */
public final class ReflectionCode {
  private final TypeSpec.Builder owner;
  private final Map<Object, String> methods = new IdentityHashMap<>();
  private int next;

  private ReflectionCode(TypeSpec.Builder owner) {
    this.owner = owner;
    next = owner.build().methodSpecs().size();
  }

  /** An expression for a record. Its large parts become methods of {@code owner}. */
  public static CodeBlock addTo(TypeSpec.Builder owner, Object record) {
    return new ReflectionCode(owner).value(record);
  }

  private CodeBlock value(@Nullable Object value) {
    if (value instanceof BindEntry
        || value instanceof EntryPoint
        || value instanceof TypeLayout.Struct) {
      return CodeBlock.of("$L()", method((Record) value));
    }
    if (value instanceof Record record) {
      return construct(record);
    }
    if (value instanceof List<?> list) {
      // Naming the element type spares javac the inference.
      return list.isEmpty()
          ? CodeBlock.of("$T.of()", List.class)
          : CodeBlock.of(
              "$T.<$T>of($L)",
              List.class,
              list.get(0).getClass(),
              CodeBlock.join(list.stream().map(this::value).toList(), ",$W"));
    }
    if (value instanceof Enum<?> constant) {
      return CodeBlock.of("$T.$L", constant.getDeclaringClass(), constant.name());
    }
    return CodeBlock.of(value instanceof String ? "$S" : "$L", value);
  }

  private CodeBlock construct(Record record) {
    List<CodeBlock> arguments = new ArrayList<>();
    Components.forEach(record, (name, part) -> arguments.add(value(part)));
    return CodeBlock.of("new $T($L)", record.getClass(), CodeBlock.join(arguments, ",$W"));
  }

  /** A method each, since one holds at most 64 KB of code. */
  private String method(Record record) {
    String name = methods.get(record);
    if (name == null) {
      CodeBlock body = construct(record);
      name = "reflect" + record.getClass().getSimpleName() + next++;
      owner.addMethod(
          MethodSpec.methodBuilder(name)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .returns(record.getClass())
              .addStatement("return $L", body)
              .build());
      methods.put(record, name);
    }
    return name;
  }
}
