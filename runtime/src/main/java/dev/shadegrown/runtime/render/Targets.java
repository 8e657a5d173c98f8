package dev.shadegrown.runtime.render;

import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.FormatInfo;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.wgpu.Enums.LoadOp;
import dev.shadegrown.runtime.wgpu.Enums.StoreOp;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.PassStructs.Color;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassColorAttachment;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDepthStencilAttachment;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDescriptor;
import dev.shadegrown.runtime.wgpu.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The attachments of one render pass. It is refilled for each, so a frame allocates none. */
public final class Targets {
  private static final int NO_SLICE = -1;
  private static final int MAX_RECENT = 64;

  private final LogicalDevice device;
  private final List<Target> all = new ArrayList<>();

  /** The latest first. Giving the same object again lets pipelines be found with no key. */
  private final List<TargetFormats> recent = new ArrayList<>();

  private @Nullable Target depth;

  Targets(LogicalDevice device) {
    this.device = device;
  }

  public void clear() {
    all.clear();
    depth = null;
  }

  public void add(Target attachment) {
    TextureView texture = attachment.texture;
    checkTarget(texture);
    if (attachment.resolveTarget != null) {
      checkTarget(attachment.resolveTarget);
    }
    if (!all.isEmpty()) {
      TextureView first = all.getFirst().texture;
      if (texture.width() != first.width() || texture.height() != first.height()) {
        throw new IllegalArgumentException(
            "the targets of a pass have one size, but " + first + " and " + texture + " do not");
      }
      if (texture.memory.shape.samples() != samples()) {
        throw new IllegalArgumentException(
            "the targets of a pass have one sample count, but %s has %d and %s has %d; make each with gpu.textures(format).multisampled(…)"
                .formatted(first, samples(), texture, texture.memory.shape.samples()));
      }
    }
    if (!texture.format().isColor()) {
      if (depth != null) {
        throw new IllegalArgumentException("a pass has at most one depth texture");
      }
      depth = attachment;
    }
    all.add(attachment);
  }

  int width() {
    return all.getFirst().texture.width();
  }

  int height() {
    return all.getFirst().texture.height();
  }

  TargetFormats formats() {
    if (all.isEmpty()) {
      throw new IllegalArgumentException("a pass needs a target");
    }
    for (int i = 0; i < recent.size(); i++) {
      if (match(recent.get(i))) {
        return recent.get(i);
      }
    }
    if (recent.size() == MAX_RECENT) {
      recent.removeLast();
    }
    recent.addFirst(checkedFormats());
    return recent.getFirst();
  }

  private boolean match(TargetFormats formats) {
    int color = 0;
    for (int i = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      if (attachment != depth
          && (color == formats.colors().size()
              || formats.colors().get(color++) != attachment.texture.format())) {
        return false;
      }
    }
    return color == formats.colors().size()
        && formats.samples() == samples()
        && formats.depth() == (depth == null ? null : depth.texture.format())
        && formats.depthReadOnly() == (depth != null && depth.readOnly);
  }

  /** Checks the formats against the device's limits, and returns them. */
  private TargetFormats checkedFormats() {
    List<FormatInfo> colors = new ArrayList<>();
    long bytes = 0;
    for (Target attachment : all) {
      FormatInfo format = attachment.texture.format();
      if (attachment != depth) {
        colors.add(format);
        bytes = BufferMemory.roundUp(bytes, format.targetAlignment()) + format.targetBytes();
      }
    }
    long most = device.limit(Limit.MAX_COLOR_ATTACHMENTS);
    long mostBytes = device.limit(Limit.MAX_COLOR_ATTACHMENT_BYTES_PER_SAMPLE);
    if (colors.size() > most || bytes > mostBytes) {
      throw new IllegalArgumentException(
          "a pass on this device has at most "
              + most
              + " colour targets, of "
              + mostBytes
              + " bytes a pixel together, not "
              + colors);
    }
    return new TargetFormats(
        colors,
        depth == null ? null : depth.texture.format(),
        samples(),
        depth != null && depth.readOnly);
  }

  /** Whether a shader's texture has texels that this pass draws into. */
  boolean isTarget(TextureView bound) {
    return isDrawnInto(bound, false);
  }

  /** Throws if a shader's texture has texels that this pass draws into. */
  void checkNotTarget(TextureView bound, String name) {
    if (isTarget(bound)) {
      throw new IllegalArgumentException(
          name
              + " is also a target of this pass; draw into another texture, or pass depth as"
              + " keep().readOnly()");
    }
  }

  /** Makes the native views, and throws if a texture has been closed meanwhile. */
  void prepare() {
    for (int i = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      attachment.texture.memory.check(device, "a target of this pass");
      attachment.texture.singleLevelView();
      if (attachment.resolveTarget != null) {
        attachment.resolveTarget.memory.check(device, "a target of this pass");
        attachment.resolveTarget.singleLevelView();
      }
    }
  }

  /** Fills a pass descriptor, after {@link #prepare}. A pass that is resumed keeps what it drew. */
  void describe(RenderPassDescriptor descriptor, boolean resumed) {
    int colors = all.size() - (depth == null ? 0 : 1);
    RenderPassColorAttachment first = descriptor.newColorAttachments(colors);

    for (int i = 0, color = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      double[] clear = resumed ? null : attachment.clear;
      if (attachment == depth) {
        describeDepth(descriptor.newDepthStencilAttachment(), attachment, clear);
      } else {
        describeColor(first.element(color++), attachment, clear);
      }
    }
  }

  /** Notes that a pass begins, which makes what it clears independent of what was there. */
  void markBegun() {
    for (int i = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      TextureView texture = attachment.texture;
      if (!attachment.readOnly) {
        texture.memory.lineage.recompute();
        texture.memory.written(attachment.clear != null && texture.isOwner());
      }
      if (attachment.resolveTarget != null) {
        attachment.resolveTarget.memory.lineage.recompute();
        attachment.resolveTarget.memory.derivedFrom(
            texture.memory.lineage, attachment.resolveTarget.isOwner());
      }
    }
  }

  /** Notes that what is drawn depends on data of this lineage. */
  void markDrawn(Lineage inputs) {
    for (int i = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      if (!attachment.readOnly) {
        attachment.texture.memory.derivedFrom(inputs, false);
      }
      if (attachment.resolveTarget != null) {
        attachment.resolveTarget.memory.derivedFrom(inputs, false);
      }
    }
  }

  static void describe(Color color, double[] channels) {
    color.r(channels[0]).g(channels[1]).b(channels[2]).a(channels[3]);
  }

  private static void describeColor(
      RenderPassColorAttachment target, Target attachment, double @Nullable [] clear) {
    target
        .view(attachment.texture.singleLevelView())
        .depthSlice(NO_SLICE)
        .resolveTarget(
            attachment.resolveTarget == null ? 0 : attachment.resolveTarget.singleLevelView())
        .loadOp(clear == null ? LoadOp.LOAD : LoadOp.CLEAR)
        .storeOp(StoreOp.STORE);
    if (clear != null) {
      describe(target.clearValue(), clear);
    }
  }

  private static void describeDepth(
      RenderPassDepthStencilAttachment target, Target attachment, double @Nullable [] clear) {
    FormatInfo format = attachment.texture.format();
    LoadOp load = clear == null ? LoadOp.LOAD : LoadOp.CLEAR;
    target.view(attachment.texture.singleLevelView());
    if (format.hasDepth() && !attachment.readOnly) {
      target
          .depthLoadOp(load)
          .depthStoreOp(StoreOp.STORE)
          .depthClearValue(clear == null ? 0 : (float) clear[0]);
    } else {
      target.depthReadOnly(true);
    }
    if (format.hasStencil() && !attachment.readOnly) {
      target
          .stencilLoadOp(load)
          .stencilStoreOp(StoreOp.STORE)
          .stencilClearValue(clear == null ? 0 : (int) (long) clear[1]);
    } else {
      target.stencilReadOnly(true);
    }
  }

  private int samples() {
    return all.getFirst().texture.memory.shape.samples();
  }

  private void checkTarget(TextureView texture) {
    texture.memory.check(device, "a target of this pass");
    if (!texture.memory.allows(Usage.TEXTURE_RENDER_ATTACHMENT)) {
      throw new IllegalArgumentException("this device cannot render to " + texture.format());
    }
    if (isDrawnInto(texture, true)) {
      throw new IllegalArgumentException(texture + " is a target of this pass twice");
    }
  }

  private boolean isDrawnInto(TextureView texture, boolean asTarget) {
    for (int i = 0; i < all.size(); i++) {
      Target attachment = all.get(i);
      if ((covers(texture, attachment.texture, asTarget) && !attachment.readOnly)
          || covers(texture, attachment.resolveTarget, asTarget)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a texture has the first level of a target; as a target itself, only its own first
   * counts.
   */
  private static boolean covers(
      TextureView texture, @Nullable TextureView target, boolean asTarget) {
    if (target == null || target.memory != texture.memory || !texture.overlaps(target)) {
      return false;
    }
    return asTarget
        ? texture.range.level() == target.range.level()
        : texture.range.level() <= target.range.level();
  }
}
