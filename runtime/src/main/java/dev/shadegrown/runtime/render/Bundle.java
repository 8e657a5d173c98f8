package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.BoundGroup;
import dev.shadegrown.runtime.device.Allocation;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.shader.LiveCode;
import dev.shadegrown.runtime.transfer.HostData;
import dev.shadegrown.runtime.transfer.Transfers;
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
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Draws that were recorded once. Their native bundles, one for each kind of pass and each part that
 * fits a batch, are in the device's cache, and go when any of their resources does.
 */
public final class Bundle {
  record Item(DrawCall draw, Bindings bindings, int paramsOffset) {}

  private record Use(ResourceView resource, boolean written, String name) {}

  private record Key(long bundle, int part, TargetFormats formats) {}

  /** Gathers the draws. */
  public static final class Builder {
    private final Transfers transfers;
    private final List<Item> items = new ArrayList<>();
    private final Set<Use> uses = new LinkedHashSet<>();
    private int paramsBytes;

    public Builder(Transfers transfers) {
      this.transfers = transfers;
    }

    public void add(DrawCall draw) {
      LogicalDevice device = transfers.device;
      if (draw.check(device)) {
        // Any texture may turn out to be a target of a pass that draws the bundle.
        Bindings bindings =
            draw.pipelines
                .bindings
                .withoutUnused(draw.pipelines.usedBindings(null), _ -> !LiveCode.ON)
                .snapshot();
        items.add(new Item(draw, bindings, paramsBytes));
        if (!bindings.program.pushesParams()) {
          long end = (long) paramsBytes + bindings.program.paramsSize;
          paramsBytes = Math.toIntExact(BufferMemory.roundUp(end, device.batch.uniformAlignment));
        }
        ResourceVisitor.visit(
            draw,
            bindings,
            (resource, written, name) -> uses.add(new Use(resource, written, name)));
      }
    }
  }

  private final LogicalDevice device;
  private final long id;
  final List<Item> items;
  private final boolean checked;
  private final Use[] uses;
  private final BufferMemory params;

  /** By part, for the kind of pass that it was last drawn in, so that a frame allocates no key. */
  private final HandleCache.@Nullable Entry[] recent;

  private @Nullable TargetFormats recentFormats;

  public Bundle(Builder recorded) {
    device = recorded.transfers.device;
    id = device.tick();
    items = recorded.items;
    checked =
        items.stream()
            .map(item -> item.bindings.program.drawChecks)
            .anyMatch(checks -> checks != null && checks.coversAny());
    uses = recorded.uses.toArray(new Use[0]);
    recent = new HandleCache.Entry[Math.ceilDiv(items.size(), device.batch.mostDraws())];
    checkBuffers();
    ByteBuffer bytes = ByteBuffer.allocate(recorded.paramsBytes).order(ByteOrder.LITTLE_ENDIAN);
    for (Item item : items) {
      if (!item.bindings.program.pushesParams()) {
        item.bindings.writeParams(bytes, item.paramsOffset);
      }
    }
    params =
        new BufferMemory(
            device,
            "bundle params",
            recorded.paramsBytes,
            Usage.BUFFER_UNIFORM | Usage.BUFFER_COPY_DST);
    device.allocations.watch(this, params);
    recorded.transfers.uploads.write(
        params, 0, new HostData().of(MemorySegment.ofBuffer(bytes)), 0, 0);
  }

  /** Needs no lock. */
  public void close() {
    device.cleanUp(params::close);
  }

  /** Visits its resources; throws if it or one of them is closed. */
  void visit(LogicalDevice user, ResourceVisitor visitor) {
    params.check(user, "this bundle");
    for (Use use : uses) {
      use.resource.allocation().check(user, use.name);
      visitor.use(use.resource, use.written, use.name);
    }
  }

  /**
   * Whether its draws must be recorded one by one. A native bundle could not take the number that
   * each checked draw is given, nor a shader that is edited.
   */
  boolean isReplayed() {
    return checked || LiveCode.ON;
  }

  int parts() {
    return recent.length;
  }

  int draws(int part) {
    return Math.min(device.batch.mostDraws(), items.size() - part * device.batch.mostDraws());
  }

  HandleCache.Entry compile(int part, Targets targets, TargetFormats formats) {
    if (!formats.equals(recentFormats)) {
      Arrays.fill(recent, null);
      recentFormats = formats;
    }
    HandleCache.Entry compiled = recent[part];
    if (compiled == null || compiled.isReleased()) {
      Key key = new Key(id, part, formats);
      compiled = device.caches.bundles.find(key);
      compiled = compiled != null ? compiled : create(key, targets);
      recent[part] = compiled;
    }
    var _ = compiled.use();
    return compiled;
  }

  private HandleCache.Entry create(Key key, Targets targets) {
    int from = key.part * device.batch.mostDraws();
    List<Item> some = items.subList(from, from + draws(key.part));
    // wgpu tests at every use whether a bind group's buffers are written yet, unless they were when
    // it was made. So the uploads go first.
    device.batch.submit();
    Set<Object> bindGroups = new HashSet<>();
    Set<Allocation> held = new HashSet<>(Set.of(params));
    for (Item item : some) {
      var _ = pipeline(item, key.formats);
      ResourceVisitor.visit(
          item.draw, item.bindings, (resource, _, _) -> held.add(resource.allocation()));
      BufferMemory bound = item.bindings.program.pushesParams() ? device.batch.ring.memory : params;
      for (BoundGroup group : item.bindings.groups) {
        bindGroups.add(group.resolve(bound));
      }
    }
    validate(some, targets, key.formats);
    long handle = encode(some, key.formats);
    return device.caches.bundles.add(
        key, handle, Wgpu.RENDER_BUNDLE_RELEASE, Math.max(1, bindGroups.size()), List.copyOf(held));
  }

  /** A pass can be split between a write and a read of one buffer; a bundle cannot. */
  private void checkBuffers() {
    Map<Allocation, Use> firstUses = new HashMap<>();
    for (Use use : uses) {
      Use first = firstUses.putIfAbsent(use.resource.allocation(), use);
      if (first != null && first.written != use.written && use.resource instanceof BufferView) {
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
  private void validate(List<Item> some, Targets targets, TargetFormats formats) {
    device.batch.submit();
    targets.prepare();
    long encoder = device.batch.encoder();
    Scratch scratch = device.scratch;
    RenderPassDescriptor descriptor = scratch.begin(RenderPassDescriptor.class).label("bundle");
    targets.describe(descriptor, true);
    long pass = Wgpu.COMMAND_ENCODER_BEGIN_RENDER_PASS.call(encoder, descriptor.address());
    try {
      Wgpu.RENDER_PASS_ENCODER_SET_SCISSOR_RECT.call(pass, 0, 0, 0, 0);
      Wgpu.RENDER_PASS_ENCODER_SET_BLEND_CONSTANT.call(pass, scratch.begin(Color.class).address());
      replay(some, new DrawEncoder(device, false), pass, formats);
    } finally {
      Wgpu.RENDER_PASS_ENCODER_END.call(pass);
      Wgpu.RENDER_PASS_ENCODER_RELEASE.call(pass);
    }
    device.batch.submitOrThrow();
  }

  private long encode(List<Item> some, TargetFormats formats) {

    int[] colors =
        formats.colors().stream().mapToInt(format -> format.nativeFormat.value()).toArray();
    FormatInfo depth = formats.depth();
    Scratch scratch = device.scratch;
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
        device.wgpu.create(
            Wgpu.DEVICE_CREATE_RENDER_BUNDLE_ENCODER,
            descriptor,
            Wgpu.RENDER_BUNDLE_ENCODER_RELEASE);
    replay(some, new DrawEncoder(device, true), encoder, formats);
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

  private static HandleCache.Entry pipeline(Item item, TargetFormats formats) {
    return item.draw
        .pipelines
        .pipeline(formats, item.bindings.constants, item.draw.indexBytes)
        .built();
  }
}
