package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Texture;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a shader object on the host's own data: uploads it, runs, and copies back what was written.
 */
final class OneShot {
  /** Small buffers stay open for the next run, which then finds its bind groups made. */
  private static final long MAX_SPARE_BYTES = 16 << 20;

  /** A component that is a binding. */
  private record Part(BoundGroup group, int index, Object value, Slicing slicing) {
    Slot slot() {
      return group.type.slots[index];
    }
  }

  final Conveyor conveyor;

  private final Context context;
  private final Map<Program, Aliases> aliases = new HashMap<>();
  private final List<GpuBuffer<?>> spare = new ArrayList<>();

  OneShot(Context context) {
    this.context = context;
    conveyor = new Conveyor(context);
  }

  void run(Object shader, @Nullable String entry, boolean indexed, int x, int y, int z) {
    context.checkOpen();
    Program program = context.program(ShaderCode.of(shader));
    Kernel kernel = program.kernel(program.computeEntry(entry, indexed));
    context.compute.checkCounts(kernel, x, y, z);
    Bindings bindings = new Bindings(program);
    List<Aliases.Root> roots = new ArrayList<>();
    putValues(shader, bindings, roots);
    List<Part> parts = parts(shader, bindings, kernel);
    for (Part part : parts) {
      roots.add(new Aliases.Root(part.slot().name, part.value, part.slot().writable));
    }
    if (!aliases.containsKey(program)) {
      aliases.put(program, new Aliases(program.code.fields));
    }
    requireNonNull(aliases.get(program)).check(roots);
    List<GpuResource> made = new ArrayList<>();
    try {
      List<Conveyor.Belt> belts = conveyor.pays(x) ? belts(parts, x) : List.of();
      upload(parts, part -> belts.isEmpty() || part.slicing == Slicing.WHOLE, made);
      if (!belts.isEmpty()) {
        if (conveyor.run(bindings, kernel, belts, x)) {
          return;
        }
        upload(parts, part -> part.slicing != Slicing.WHOLE, made);
      }
      context.compute.run(bindings, kernel, x, y, z);
      download(program, parts);
    } finally {
      recycle(made);
    }
  }

  /** The arrays that can go through the device in slices; none unless all that it writes can. */
  private static List<Conveyor.Belt> belts(List<Part> parts, int items) {
    List<Conveyor.Belt> belts = new ArrayList<>();
    for (Part part : parts) {
      if (part.slicing != Slicing.WHOLE) {
        belts.add(new Conveyor.Belt(part.group, part.index, payload(part), part.slicing));
      } else if (part.slot().writable) {
        return List.of();
      }
    }
    return Conveyor.takes(belts, items) ? belts : List.of();
  }

  private static void putValues(Object shader, Bindings bindings, List<Aliases.Root> roots) {
    Program program = bindings.program;
    for (int i = 0; i < program.params.size(); i++) {
      String name = program.params.get(i).javaName();
      if (name != null) {
        Object value = component(program, shader, program.name, name);
        bindings.putValue(i, value);
        roots.add(new Aliases.Root(program.name + '.' + name, value, false));
      }
    }
    List<PipelineConstant> overrides = program.code.reflection.overrides();
    for (int i = 0; i < overrides.size(); i++) {
      String name = overrides.get(i).javaName();
      if (name != null) {
        bindings.putConstant(i, component(program, shader, program.name, name));
      }
    }
  }

  private static List<Part> parts(Object shader, Bindings bindings, Kernel kernel) {
    Program program = bindings.program;
    List<Part> parts = new ArrayList<>();
    Iterator<Slicing> slicings = kernel.slicings.iterator();
    for (GroupLayout layout : program.code.reflection.bindGroups()) {
      BoundGroup group = bindings.groups[layout.group()];
      Object owner =
          layout.javaName() == null
              ? shader
              : component(program, shader, program.name, layout.javaName());
      for (int i = 0; i < layout.entries().size(); i++) {
        String name = layout.entries().get(i).javaName();
        Slicing slicing = slicings.hasNext() ? slicings.next() : Slicing.WHOLE;
        if (name != null) {
          parts.add(new Part(group, i, component(program, owner, group.type.name, name), slicing));
        }
      }
    }
    return parts;
  }

  private static Object component(Program program, Object owner, String ownerName, String name) {
    Object value = program.code.fields.read(owner, name);
    if (value == null) {
      throw new NullPointerException(ownerName + '.' + name + " is null");
    }
    return value;
  }

  private void upload(List<Part> parts, Predicate<Part> chosen, List<GpuResource> made) {
    for (Part part : parts) {
      if (chosen.test(part)) {
        part.group.put(part.index, upload(part, made));
      }
    }
  }

  private Object upload(Part part, List<GpuResource> made) {
    try {
      if (part.value instanceof Texture host) {
        GpuTexture<?> texture =
            HostTextures.upload(context, host, requireNonNull(part.slot().entry.textureDim()));
        made.add(texture);
        return texture;
      }
      if (!part.slot().isBuffer()) {
        return part.value;
      }
      Payload payload = part.slot().writable ? payload(part).nullsAsZeros() : payload(part);
      GpuBuffer<?> buffer = buffer(part.slot().bufferCodec(), part.slot().bufferLength(part.value));
      made.add(buffer);
      buffer.data.write(0, payload);
      return buffer;
    } catch (RuntimeException refused) {
      throw Misuse.naming(part.slot().name, refused);
    }
  }

  private GpuBuffer<?> buffer(Codec<?> codec, int length) {
    for (int i = 0; i < spare.size(); i++) {
      if (spare.get(i).length() == length && spare.get(i).data.codec.equals(codec)) {
        return spare.remove(i);
      }
    }
    return new GpuBuffer<>(context, codec, length);
  }

  @SuppressWarnings("unchecked") // The compiler made the codec for this component.
  private static Payload payload(Part part) {
    return new Payload().of((Codec<Object>) requireNonNull(part.slot().valueCodec), part.value);
  }

  /** Mutable elements are updated in place, unless the shader only ever replaces them. */
  @SuppressWarnings("unchecked") // The compiler made the codec for this component.
  private static Payload result(Program program, Part part) {
    Codec<?> replacing = program.code.codecs.get(part.slot().entry.name().concat("="));
    return replacing == null
        ? payload(part)
        : new Payload().of((Codec<Object>) replacing, part.value);
  }

  private void download(Program program, List<Part> parts) {
    Read<@Nullable Void> read = context.downloads.start();
    for (Part part : parts) {
      GpuResource resource = part.group.resources[part.index];
      if (resource != null && part.slot().writable) {
        read.from(resource.allocation());
        if (resource instanceof GpuBuffer<?> buffer) {
          context.downloads.copy(read, buffer.data.memory, 0, result(program, part));
        } else {
          HostTextures.download(read, (GpuTexture<?>) resource, (Texture) part.value);
        }
      }
    }
    context.downloads.await(read);
    read.check();
  }

  private void recycle(List<GpuResource> made) {
    for (GpuBuffer<?> unused : spare) {
      unused.close();
    }
    spare.clear();
    long bytes = 0;
    for (GpuResource resource : made) {
      bytes += resource.allocation().bytes();
      if (resource instanceof GpuBuffer<?> buffer && bytes <= MAX_SPARE_BYTES) {
        spare.add(buffer);
      } else {
        resource.close();
      }
    }
  }
}
