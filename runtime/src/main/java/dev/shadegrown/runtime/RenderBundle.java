package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Enums;
import dev.shadegrown.runtime.wgpu.PassStructs.Color;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderBundleEncoderDescriptor;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDescriptor;
import dev.shadegrown.runtime.wgpu.Scratch;
import dev.shadegrown.runtime.wgpu.Usage;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Draws that were recorded once, to be replayed cheaply by {@link RenderPass#draw(RenderBundle)} in
 * any pass that suits them. Their plain values and their choice of resources are fixed; the
 * contents of buffers and textures may go on changing.
 */
public final class RenderBundle implements AutoCloseable {
  private record Item(Draw draw, Bindings bindings, int paramsOffset) {}

  private record Use(GpuResource resource, boolean written, String name) {}

  /** Takes the draws of a bundle while its lambda runs. */
  static final class Recorder implements DrawList {
    private final Context context;
    private final List<Item> items = new ArrayList<>();
    private final Set<Use> uses = new LinkedHashSet<>();
    private int paramsBytes;
    private boolean ended;

    private Recorder(Context context) {
      this.context = context;
    }

    @Override
    public void draw(Draw draw) {
      synchronized (context) {
        if (ended) {
          throw new IllegalStateException(
              "this bundle is complete; draw inside the lambda that gpu.bundle calls");
        }
        if (draw.check(context)) {
          Bindings bindings = draw.pipelines.bindings.snapshot();
          items.add(new Item(draw, bindings, paramsBytes));
          paramsBytes =
              Math.toIntExact(
                  BufferMemory.roundUp(
                      (long) paramsBytes + bindings.program.paramsSize,
                      context.batch.uniformAlignment));
          Uses.visit(
              draw,
              bindings,
              (resource, written, name) -> uses.add(new Use(resource, written, name)));
        }
      }
    }
  }

  /** A native bundle, with no more draws than fit a batch. */
  record Part(long handle, int draws) {}

  /** The native bundles for each kind of pass. */
  private static final class Compiled extends Allocation {
    final IdentityHashMap<TargetFormats, Part[]> parts = new IdentityHashMap<>();
    final List<Long> handles = new ArrayList<>();

    /** They hold the native objects that their resources had at this time. */
    long since;

    Compiled(Context context) {
      super(context);
      register();
    }

    @Override
    long bytes() {
      return 0;
    }

    @Override
    void releaseNative() {
      for (long bundle : handles) {
        Wgpu.RENDER_BUNDLE_RELEASE.call(bundle);
      }
      handles.clear();
      parts.clear();
    }
  }

  private final Context context;
  private final List<Item> items;
  private final Use[] uses;
  private final BufferMemory params;
  private final Compiled compiled;

  private RenderBundle(Recorder recorded) {
    context = recorded.context;
    items = recorded.items;
    uses = recorded.uses.toArray(new Use[0]);
    checkBuffers();
    ByteBuffer bytes = ByteBuffer.allocate(recorded.paramsBytes).order(ByteOrder.LITTLE_ENDIAN);
    for (Item item : items) {
      item.bindings.writeParams(bytes, item.paramsOffset);
    }
    params =
        new BufferMemory(
            context,
            "bundle params",
            recorded.paramsBytes,
            Usage.BUFFER_UNIFORM | Usage.BUFFER_COPY_DST);
    context.uploads.write(params, 0, new Payload().of(MemorySegment.ofBuffer(bytes)), 0, 0);
    compiled = new Compiled(context);
    context.orphans.watch(this, compiled);
    context.orphans.watch(this, params);
  }

  /** Call it without the lock. */
  static RenderBundle record(Context context, Consumer<DrawList> body) {
    Recorder recorder = new Recorder(context);
    body.accept(recorder);
    synchronized (context) {
      recorder.ended = true;
      context.makeRoom();
      return new RenderBundle(recorder);
    }
  }

  /** Frees it, once the work already asked for is done. Closing again does nothing. */
  @Override
  public void close() {
    synchronized (context) {
      compiled.close();
      params.close();
    }
  }

  /** Visits its resources; throws if it or one of them is closed. */
  void visit(Context user, Uses visitor) {
    compiled.check(user, "this bundle");
    for (Use use : uses) {
      use.resource.allocation().check(user, use.name);
      if (use.resource.allocation().movedAt > compiled.since) {
        compiled.releaseNative();
        compiled.since = context.tick();
      }
      visitor.use(use.resource, use.written, use.name);
    }
  }

  Part[] compile(Targets targets, TargetFormats formats) {
    Part[] parts = compiled.parts.get(formats);
    if (parts == null) {
      for (Item item : items) {
        pipeline(item, formats);
      }
      int step = context.batch.mostDraws();
      parts = new Part[Math.ceilDiv(items.size(), step)];
      for (int i = 0; i < parts.length; i++) {
        List<Item> some = items.subList(i * step, Math.min(items.size(), (i + 1) * step));
        rehearse(some, targets, formats);
        parts[i] = new Part(encode(some, formats), some.size());
        compiled.handles.add(parts[i].handle);
      }
      compiled.parts.put(formats, parts);
    }
    return parts;
  }

  /** A pass can be split between a write and a read of one buffer; a bundle cannot. */
  private void checkBuffers() {
    Map<Allocation, Use> firstUses = new HashMap<>();
    for (Use use : uses) {
      Use first = firstUses.putIfAbsent(use.resource.allocation(), use);
      if (first != null && first.written != use.written && use.resource instanceof GpuBuffer) {
        throw new IllegalArgumentException(
            first.name
                + " and "
                + use.name
                + " are the same buffer, which one draw writes and another reads; put them in two"
                + " bundles");
      }
    }
  }

  /**
   * Has wgpu check the draws in a pass that covers no pixel, since any error in a bundle would
   * abort the process. The pass is submitted: wgpu-native never frees a command buffer that is not.
   */
  private void rehearse(List<Item> some, Targets targets, TargetFormats formats) {
    context.batch.submit();
    targets.prepare();
    long encoder = context.batch.encoder();
    Scratch scratch = context.device.scratch;
    RenderPassDescriptor descriptor = scratch.begin(RenderPassDescriptor.class).label("bundle");
    targets.describe(descriptor, true);
    long pass = Wgpu.COMMAND_ENCODER_BEGIN_RENDER_PASS.call(encoder, descriptor.address());
    try {
      Wgpu.RENDER_PASS_ENCODER_SET_SCISSOR_RECT.call(pass, 0, 0, 0, 0);
      Wgpu.RENDER_PASS_ENCODER_SET_BLEND_CONSTANT.call(pass, scratch.begin(Color.class).address());
      replay(some, new DrawEncoder(context, false), pass, formats);
    } finally {
      Wgpu.RENDER_PASS_ENCODER_END.call(pass);
      Wgpu.RENDER_PASS_ENCODER_RELEASE.call(pass);
    }
    context.batch.submit(true);
  }

  private long encode(List<Item> some, TargetFormats formats) {

    int[] colors =
        formats.colors().stream().mapToInt(format -> format.nativeFormat.value()).toArray();
    GpuFormat<?> depth = formats.depth();
    Scratch scratch = context.device.scratch;
    RenderBundleEncoderDescriptor descriptor =
        scratch
            .begin(RenderBundleEncoderDescriptor.class)
            .label("bundle")
            .colorFormats(colors)
            .depthStencilFormat(depth == null ? Enums.TextureFormat.UNDEFINED : depth.nativeFormat)
            .sampleCount(formats.samples())
            .depthReadOnly(formats.depthReadOnly())
            .stencilReadOnly(formats.depthReadOnly());
    long encoder =
        context.device.create(
            Wgpu.DEVICE_CREATE_RENDER_BUNDLE_ENCODER,
            descriptor,
            Wgpu.RENDER_BUNDLE_ENCODER_RELEASE);
    replay(some, new DrawEncoder(context, true), encoder, formats);
    long bundle = Wgpu.RENDER_BUNDLE_ENCODER_FINISH.call(encoder, 0);
    Wgpu.RENDER_BUNDLE_ENCODER_RELEASE.call(encoder);
    return bundle;
  }

  private void replay(List<Item> some, DrawEncoder encoder, long handle, TargetFormats formats) {
    encoder.reset(handle);
    for (Item item : some) {
      encoder.draw(item.draw, pipeline(item, formats), item.bindings, params, item.paramsOffset);
    }
  }

  private static long pipeline(Item item, TargetFormats formats) {
    return item.draw.pipelines.pipeline(formats, item.bindings.constants, item.draw.indexBytes);
  }
}
