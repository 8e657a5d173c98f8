package dev.shadegrown.runtime.compute;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.Texture;
import dev.shadegrown.internal.InPlace;
import dev.shadegrown.internal.Slicing;
import dev.shadegrown.internal.TrackedBuffer;
import dev.shadegrown.reflect.ArrayCodec;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.binding.LayoutEntry;
import dev.shadegrown.runtime.binding.Program;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.shader.CompiledShader;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.NestedCodec;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.RowShape;
import dev.shadegrown.runtime.transfer.SegmentArray;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Limit;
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
public final class HostRun {
  /** Small buffers stay open for the next run, which then finds its bind groups made. */
  private static final long MAX_SPARE_BYTES = 16 << 20;

  /**
   * A binding and its value.
   *
   * @param followed whether the run keeps origins, and so knows a null from zeros
   * @param shape of an array of arrays
   */
  private record Part(
      BoundGroup group,
      int index,
      Object value,
      Slicing slicing,
      boolean followed,
      @Nullable RowShape shape) {
    LayoutEntry slot() {
      return group.type.slots[index];
    }
  }

  /** An input that is the same array as an output, and is uploaded apart from it. */
  private record Copied(Part part, String output, InPlace pair) {}

  private final SlicedRun sliced;
  private final Transfers transfers;
  private final Dispatcher dispatcher;

  private final List<BufferView<?>> spare = new ArrayList<>();

  public HostRun(Transfers transfers, Dispatcher dispatcher) {
    this.transfers = transfers;
    this.dispatcher = dispatcher;

    sliced = new SlicedRun(transfers, dispatcher);
  }

  /** Ends the mappings of its host memory; the device must be idle. */
  public void release() {
    sliced.release();
  }

  public void run(
      Program plain,
      Object shader,
      OffHeapArrays offHeap,
      @Nullable String entry,
      boolean indexed,
      int x,
      int y,
      int z) {
    offHeap.check(plain.code, shader);
    if (!plain.code.plan.immutableResults().isEmpty()) {
      throw new IllegalArgumentException(
          plain.name
              + " writes "
              + String.join(" and ", plain.code.plan.immutableResults())
              + ", which cannot be changed in Java, so the result would be lost; use a class whose"
              + " fields are not final or an array of @Length(1), or bind a GpuBuffer and read it");
    }
    Program program = needsOrigins(plain, shader) ? plain.withOrigins() : plain;
    Kernels kernels = dispatcher.kernelsOf(program);
    Kernel kernel = kernels.get(kernels.find(entry, indexed));
    dispatcher.checkCounts(kernel, x, y, z);
    Bindings bindings = new Bindings(program);
    List<AliasCheck.Root> roots = new ArrayList<>();
    putValues(shader, bindings, roots);
    List<Part> parts = parts(shader, offHeap, bindings, kernel);
    List<Copied> copied = copiedInputs(kernel, parts);
    for (Part part : parts) {
      if (!isCopy(part, copied)) {
        roots.add(new AliasCheck.Root(part.slot().name, part.value, part.slot().writable));
      }
    }
    kernels.aliases.check(roots);
    List<ResourceView> made = new ArrayList<>();
    try {
      List<SlicedRun.SlicedArray> arrays =
          sliced.isWorthwhile(x) && !program.keepsOrigins ? arrays(parts, x) : List.of();
      upload(parts, part -> part.slicing == Slicing.WHOLE, made);
      if (!arrays.isEmpty() && sliced.run(bindings, kernel, arrays, x)) {
        return;
      }
      int step = program.keepsOrigins ? 0 : sliceOfOversized(program, parts, x);
      if (step > 0) {
        runOversized(bindings, kernel, parts, x, step);
        return;
      }
      upload(parts, part -> part.slicing != Slicing.WHOLE, made);
      HostObjects objects = program.keepsOrigins ? addOrigins(bindings, parts, made) : null;
      for (Copied input : copied) {
        bindings.verify();
        if (!InPlaceArrays.holds(input.pair, bindings, new int[] {x, y, z})) {
          String kind = AliasCheck.kindOf(input.part.value);
          throw Arguments.aliased(input.output, input.part.slot().name, kind);
        }
      }
      dispatcher.run(bindings, kernel, x, y, z);
      for (Copied input : copied) {
        parts.remove(input.part);
      }
      download(parts, objects);
    } finally {
      recycle(made);
    }
  }

  /** The items of a slice, if an array is too large to bind and slices can help; else 0. */
  private static int sliceOfOversized(Program program, List<Part> parts, int items) {
    long limit =
        Math.min(
            program.device.limit(Limit.MAX_STORAGE_BUFFER_BINDING_SIZE),
            program.device.limit(Limit.MAX_BUFFER_SIZE));
    boolean oversized = false;
    for (Part part : parts) {
      if (part.slicing != Slicing.WHOLE) {
        HostData data = hostData(part);
        if (!OffHeapArrays.holdsPlainNumbers(program.code, part.slot().entry)
            || data.count() < items) {
          return 0;
        }
        oversized |= data.count() * data.unit() > limit;
      }
    }
    return oversized ? (int) (Math.min(limit, HostVisibleBuffer.BYTES) / Long.BYTES) : 0;
  }

  /**
   * Runs one slice after another through ordinary buffers, where {@link SlicedRun} cannot. The
   * other components stay on the device meanwhile, so the entry may accumulate in them, and it may
   * throw.
   */
  private void runOversized(
      Bindings bindings, Kernel kernel, List<Part> parts, int items, int step) {
    for (long first = 0; first < items; first += step) {
      int count = (int) Math.min(step, items - first);
      List<Part> slices = new ArrayList<>();
      for (Part part : parts) {
        if (part.slicing != Slicing.WHOLE) {
          SegmentArray slice = SegmentArray.over(part.value).slice((int) first, count);
          slices.add(new Part(part.group, part.index, slice, part.slicing, false, null));
        }
      }
      List<ResourceView> made = new ArrayList<>();
      try {
        upload(slices, _ -> true, made);
        dispatcher.run(bindings, kernel, count, 1, 1);
        slices.removeIf(part -> part.slicing == Slicing.READ);
        download(slices, null);
      } catch (RuntimeException | AssertionError | StackOverflowError failure) {
        failure.addSuppressed(
            new IllegalStateException(
                "the run went in slices: invocations count from item "
                    + first
                    + ", and earlier slices are written"));
        throw failure;
      } finally {
        recycle(made);
      }
    }
    download(parts.stream().filter(part -> part.slicing == Slicing.WHOLE).toList(), null);
  }

  @SuppressWarnings("ReferenceEquality") // Aliasing is identity.
  private static List<Copied> copiedInputs(Kernel kernel, List<Part> parts) {
    List<Copied> copied = new ArrayList<>();
    for (Part input : parts) {
      for (Part output : parts) {
        InPlace pair =
            input.value == output.value
                ? InPlaceArrays.find(kernel, input.slot(), output.slot())
                : null;
        if (pair != null) {
          copied.add(new Copied(input, output.slot().name, pair));
        }
      }
    }
    return copied;
  }

  @SuppressWarnings("ReferenceEquality") // Parts are not compared by their arrays.
  private static boolean isCopy(Part part, List<Copied> copied) {
    for (Copied input : copied) {
      if (input.part == part) {
        return true;
      }
    }
    return false;
  }

  private static boolean needsOrigins(Program program, Object shader) {
    for (TrackedBuffer buffer : program.code.plan.tracked()) {
      if (buffer.use() != TrackedBuffer.Use.KEEPS || hasNull(program, shader, buffer.binding())) {
        return true;
      }
    }
    return false;
  }

  /** Binds the origins and the room for retired objects, and puts them first among the parts. */
  private HostObjects addOrigins(Bindings bindings, List<Part> parts, List<ResourceView> made) {
    Map<String, HostObjects.Component> values = new HashMap<>();
    for (Part part : parts) {
      int depth = part.shape == null ? 1 : part.shape.depth();
      values.put(part.slot().entry.name(), new HostObjects.Component(part.value, depth));
    }
    CompiledShader code = bindings.program.code;
    HostObjects objects = new HostObjects(code.plan.tracked(), code.fields, values);
    List<Part> added = new ArrayList<>();
    for (BoundGroup group : bindings.groups) {
      for (int i = 0; i < group.resources.length; i++) {
        LayoutEntry slot = group.type.slots[i];
        if (slot.entry.role() == Role.ORIGINS) {
          ArrayCodec<?> codec = (ArrayCodec<?>) slot.bufferCodec();
          Object value =
              added.isEmpty()
                  ? objects.origins()
                  : codec.newArray(objects.retirable(slot.entry.name()));
          Part part = new Part(group, i, value, Slicing.WHOLE, true, null);
          // The shader writes a retired object before anything reads it.
          group.put(i, added.isEmpty() ? upload(part, made) : buffer(part, made));
          added.add(part);
        }
      }
    }
    parts.addAll(0, added);
    return objects;
  }

  /** The arrays that can go through the device in slices; none unless all that it writes can. */
  private List<SlicedRun.SlicedArray> arrays(List<Part> parts, int items) {
    List<SlicedRun.SlicedArray> arrays = new ArrayList<>();
    for (Part part : parts) {
      if (part.slicing != Slicing.WHOLE) {
        arrays.add(new SlicedRun.SlicedArray(part.group, part.index, hostData(part), part.slicing));
      } else if (part.slot().writable) {
        return List.of();
      }
    }
    return sliced.takes(arrays, items) ? arrays : List.of();
  }

  private static void putValues(Object shader, Bindings bindings, List<AliasCheck.Root> roots) {
    Program program = bindings.program;
    for (int i = 0; i < program.params.size(); i++) {
      String name = program.params.get(i).javaName();
      if (name != null) {
        Object value = program.code.component(shader, name);
        bindings.putValue(i, value);
        roots.add(new AliasCheck.Root(program.name + '.' + name, value, false));
      }
    }
    List<PipelineConstant> overrides = program.code.reflection.overrides();
    for (int i = 0; i < overrides.size(); i++) {
      String name = overrides.get(i).javaName();
      if (name != null) {
        bindings.putConstant(i, program.code.component(shader, name));
      }
    }
  }

  private static List<Part> parts(
      Object shader, OffHeapArrays offHeap, Bindings bindings, Kernel kernel) {
    Program program = bindings.program;
    List<Part> parts = new ArrayList<>();
    Iterator<Slicing> slicings = kernel.slicings.iterator();
    for (GroupLayout layout : program.code.reflection.bindGroups()) {
      BoundGroup group = bindings.groups[layout.group()];
      for (int i = 0; i < layout.entries().size(); i++) {
        String name = layout.entries().get(i).javaName();
        Slicing slicing = slicings.hasNext() ? slicings.next() : Slicing.WHOLE;
        if (name != null) {
          Object value =
              program.code.member(shader, CompiledShader.path(layout, layout.entries().get(i)));
          if (value == null) {
            group.put(i, null);
            continue;
          }
          RowShape shape = shapeOf(group.type.slots[i], value);
          parts.add(
              new Part(group, i, offHeap.resolve(value), slicing, program.keepsOrigins, shape));
        }
      }
    }
    return parts;
  }

  private static @Nullable RowShape shapeOf(LayoutEntry slot, Object value) {
    try {
      return slot.valueCodec instanceof NestedCodec<?> nested
          ? RowShape.of(value, nested.depth)
          : null;
    } catch (RuntimeException refused) {
      throw Arguments.naming(slot.name, refused);
    }
  }

  /** Whether there is a null in the array that a binding of the code stands for. */
  private static boolean hasNull(Program program, Object shader, String binding) {
    for (GroupLayout layout : program.code.reflection.bindGroups()) {
      for (BindEntry entry : layout.entries()) {
        if (entry.name().equals(binding)) {
          Object array = program.code.component(shader, CompiledShader.path(layout, entry));
          return HostObjects.hasNull(array, entry.rows() == null ? 1 : entry.rows().depth());
        }
      }
    }
    throw new IllegalArgumentException(program.name + " has no binding " + binding);
  }

  private void upload(List<Part> parts, Predicate<Part> chosen, List<ResourceView> made) {
    for (Part part : parts) {
      if (chosen.test(part)) {
        part.group.put(part.index, upload(part, made));
      }
    }
  }

  private Object upload(Part part, List<ResourceView> made) {
    try {
      if (part.value instanceof Texture host) {
        TextureView texture =
            HostTextures.upload(transfers, host, requireNonNull(part.slot().entry.textureDim()));
        made.add(texture);
        return texture;
      }
      if (!part.slot().isBuffer()) {
        return part.value;
      }
      boolean takesNulls = part.slot().writable || part.followed;
      HostData hostData = takesNulls ? hostData(part).nullsAsZeros() : hostData(part);
      BufferView<?> buffer = buffer(part, made);
      buffer.data.write(0, hostData);
      return buffer;
    } catch (RuntimeException refused) {
      throw Arguments.naming(part.slot().name, refused);
    }
  }

  private BufferView<?> buffer(Part part, List<ResourceView> made) {
    Codec<?> codec = part.slot().bufferCodec();
    RowShape shape = part.shape;
    int length =
        part.value instanceof SegmentArray array
            ? array.length()
            : shape != null ? shape.length() : part.slot().bufferLength(part.value);
    BufferView<?> buffer = null;
    for (int i = 0; buffer == null && i < spare.size(); i++) {
      BufferView<?> one = spare.get(i);
      if (one.length() == length
          && one.data.codec.equals(codec)
          && (shape == null || shape.equals(one.data.shape()))) {
        buffer = spare.remove(i);
      }
    }
    if (buffer == null) {
      buffer =
          shape != null
              ? new BufferView<>(transfers, codec, shape)
              : new BufferView<>(transfers, codec, length);
    }
    made.add(buffer);
    return buffer;
  }

  @SuppressWarnings("unchecked") // The compiler made the codec for this component.
  private static HostData hostData(Part part) {
    if (part.value instanceof SegmentArray array) {
      return new HostData().of(array);
    }
    Codec<Object> codec = (Codec<Object>) requireNonNull(part.slot().valueCodec);
    return codec instanceof NestedCodec<?> nested
        ? new HostData().of(nested, part.value, requireNonNull(part.shape))
        : new HostData().of(codec, part.value);
  }

  private static HostData result(Part part, @Nullable HostObjects objects) {
    HostData followed = objects == null ? null : objects.reader(part.slot(), part.value);
    return followed != null ? followed : hostData(part);
  }

  private void download(List<Part> parts, @Nullable HostObjects objects) {
    Readback<@Nullable Void> read = transfers.startRead();
    for (Part part : parts) {
      ResourceView resource = part.group.resources[part.index];
      if (resource != null && part.slot().writable) {
        read.from(resource.allocation());
        if (resource instanceof BufferView<?> buffer) {
          transfers.downloads.copy(read, buffer.data.memory, 0, result(part, objects));
        } else {
          HostTextures.download(read, (TextureView) resource, (Texture) part.value);
        }
      }
    }
    transfers.downloads.await(read);
    read.check();
    if (objects != null) {
      objects.refillRows();
    }
  }

  private void recycle(List<ResourceView> made) {
    for (BufferView<?> unused : spare) {
      unused.allocation().close();
    }
    spare.clear();
    long bytes = 0;
    for (ResourceView resource : made) {
      bytes += resource.allocation().bytes();
      if (resource instanceof BufferView<?> buffer && bytes <= MAX_SPARE_BYTES) {
        spare.add(buffer);
      } else {
        resource.allocation().close();
      }
    }
  }
}
