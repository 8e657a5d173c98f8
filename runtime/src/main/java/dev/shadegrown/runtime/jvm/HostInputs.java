package dev.shadegrown.runtime.jvm;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.IVec3;
import dev.shadegrown.internal.InPlace;
import dev.shadegrown.internal.Proof;
import dev.shadegrown.internal.ProofEvaluator;
import dev.shadegrown.internal.Range;
import dev.shadegrown.internal.SharedBinding;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.compute.AliasCheck;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.shader.HostBinding;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The components and counts of one run, and what the compiler's proofs say of them. */
public final class HostInputs implements Proof.Source {
  private final CompiledShader code;
  private final Object shader;
  private final IVec3 counts;
  private final List<TypeLayout.Member> params;

  /** Each binding with its value, by its name in the code. */
  private final Map<String, AliasCheck.Root> bindings = new LinkedHashMap<>();

  public HostInputs(CompiledShader code, Object shader, IVec3 counts) {
    this.code = code;
    this.shader = shader;
    this.counts = counts;
    TypeLayout block = code.reflection.binding(Role.PARAMS).map(BindEntry::layout).orElse(null);
    params = block instanceof TypeLayout.Struct struct ? struct.members() : List.of();
    for (HostBinding binding : code.hostBindings) {
      String name = binding.entry().name();
      Object value = code.component(shader, binding.path());
      bindings.put(name, new AliasCheck.Root(name, value, LayoutEntry.isWritable(binding.entry())));
    }
  }

  /** The slots of which each thread needs its own; null if an entry's items must run in order. */
  public @Nullable List<SharedBinding.Slots> accumulated(int entry) {
    List<SharedBinding.Slots> slots = new ArrayList<>();
    for (SharedBinding binding : code.plan.shared()) {
      if (binding.entry() == entry && !pass(binding.overlap())) {
        if (binding.accumulated().isEmpty()) {
          return null;
        }
        slots.addAll(binding.accumulated());
      }
    }
    return slots;
  }

  /** All components, but for the inputs that are also outputs and are proved to allow that. */
  @SuppressWarnings("ReferenceEquality") // Aliasing is identity.
  List<AliasCheck.Root> roots(int entry) {
    Map<String, AliasCheck.Root> apart = new LinkedHashMap<>(bindings);
    for (InPlace pair : code.plan.inPlace()) {
      if (pair.entry() == entry
          && valueOf(pair.input()) == valueOf(pair.output())
          && pass(pair.overlap())) {
        apart.remove(pair.input());
      }
    }
    List<AliasCheck.Root> roots = new ArrayList<>(apart.values());
    for (TypeLayout.Member member : params) {
      String name = member.javaName();
      if (name != null) {
        roots.add(new AliasCheck.Root(name, code.component(shader, name), false));
      }
    }
    return roots;
  }

  private Object valueOf(@Nullable String binding) {
    return requireNonNull(bindings.get(binding)).value();
  }

  private boolean pass(Proof proof) {
    return new ProofEvaluator(proof).requiredChecks(this) == 0;
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // In a shader an enum is its ordinal.
  public long range(Proof.Input input, int which) {
    if (input == Proof.Input.EXTENT) {
      return Range.of(counts.get(which));
    } else if (input == Proof.Input.PARAM) {
      return param(which);
    }
    String name = code.reflection.overrides().get(which).javaName();
    return switch (name == null ? null : code.member(shader, name)) {
      case Integer word -> Range.of(word);
      case Boolean flag -> Range.of(flag ? 1 : 0);
      case Enum<?> choice -> Range.of(choice.ordinal());
      case null, default -> Range.ANY;
    };
  }

  private long param(int offset) {
    for (TypeLayout.Member member : params) {
      int within = offset - member.offset();
      if (within < 0 || within >= member.type().size()) {
        continue;
      }
      if (member.javaName() != null) {
        return Range.of(bytes(member.javaName()).getInt(within));
      } else if (member.role() == Role.LENGTH && valueOf(member.lengthOf()).getClass().isArray()) {
        return Range.of(Array.getLength(valueOf(member.lengthOf())));
      }
    }
    return Range.ANY;
  }

  @SuppressWarnings("unchecked") // The compiler made the codec for this component.
  private ByteBuffer bytes(String component) {
    Codec<Object> codec = (Codec<Object>) code.codec(".".concat(component));
    ByteBuffer bytes = ByteBuffer.allocate(codec.size()).order(ByteOrder.LITTLE_ENDIAN);
    codec.write(bytes, 0, code.component(shader, component));
    return bytes;
  }
}
