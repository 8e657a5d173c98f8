package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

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
final class Targets {
  private static final int NO_SLICE = -1;

  private final Context context;
  private final List<Attachment> all = new ArrayList<>();
  private @Nullable Attachment depth;

  Targets(Context context) {
    this.context = context;
  }

  void clear() {
    all.clear();
    depth = null;
  }

  void add(Attachment attachment) {
    GpuTarget<?> texture = requireNonNull(attachment, "attachment").texture;
    checkTarget(texture);
    if (attachment.resolveTarget != null) {
      checkTarget(attachment.resolveTarget);
    }
    if (!all.isEmpty()) {
      GpuTarget<?> first = all.getFirst().texture;
      if (texture.width() != first.width()
          || texture.height() != first.height()
          || texture.memory.shape.samples() != samples()) {
        throw new IllegalArgumentException(
            "the targets of a pass have one size and one sample count, but "
                + first
                + " and "
                + texture
                + " do not");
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

  /** Whether these targets have these formats. */
  boolean match(TargetFormats formats) {
    int color = 0;
    for (int i = 0; i < all.size(); i++) {
      Attachment attachment = all.get(i);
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
  TargetFormats formats() {
    List<GpuFormat<?>> colors = new ArrayList<>();
    long bytes = 0;
    for (Attachment attachment : all) {
      GpuFormat<?> format = attachment.texture.format();
      if (attachment != depth) {
        colors.add(format);
        bytes = BufferMemory.roundUp(bytes, format.targetAlignment()) + format.targetBytes();
      }
    }
    long most = context.device.limit(Limit.MAX_COLOR_ATTACHMENTS);
    long mostBytes = context.device.limit(Limit.MAX_COLOR_ATTACHMENT_BYTES_PER_SAMPLE);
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

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** Throws if a shader's texture has texels that this pass draws into. */
  void checkNotTarget(GpuTexture<?> bound, String name) {
    if (isDrawnInto(bound, false)) {
      throw new IllegalArgumentException(
          name
              + " is also a target of this pass; draw into another texture, or pass depth as"
              + " keep().readOnly()");
    }
  }

  /** Makes the native views, and throws if a texture has been closed meanwhile. */
  void prepare() {
    for (int i = 0; i < all.size(); i++) {
      Attachment attachment = all.get(i);
      attachment.texture.memory.check(context, "a target of this pass");
      attachment.texture.singleLevelView();
      if (attachment.resolveTarget != null) {
        attachment.resolveTarget.memory.check(context, "a target of this pass");
        attachment.resolveTarget.singleLevelView();
      }
    }
  }

  /** Fills a pass descriptor, after {@link #prepare}. A pass that is resumed keeps what it drew. */
  void describe(RenderPassDescriptor descriptor, boolean resumed) {
    int colors = all.size() - (depth == null ? 0 : 1);
    RenderPassColorAttachment first = descriptor.newColorAttachments(colors);

    for (int i = 0, color = 0; i < all.size(); i++) {
      Attachment attachment = all.get(i);
      double[] clear = resumed ? null : attachment.clear;
      if (attachment == depth) {
        describeDepth(descriptor.newDepthStencilAttachment(), attachment, clear);
      } else {
        describeColor(first.element(color++), attachment, clear);
      }
    }
  }

  void markDrawn() {
    for (int i = 0; i < all.size(); i++) {
      Attachment attachment = all.get(i);
      if (!attachment.readOnly) {
        attachment.texture.memory.computed();
      }
      if (attachment.resolveTarget != null) {
        attachment.resolveTarget.memory.computed();
      }
    }
  }

  static void describe(Color color, double[] channels) {
    color.r(channels[0]).g(channels[1]).b(channels[2]).a(channels[3]);
  }

  private static void describeColor(
      RenderPassColorAttachment target, Attachment attachment, double @Nullable [] clear) {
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
      RenderPassDepthStencilAttachment target, Attachment attachment, double @Nullable [] clear) {
    GpuFormat<?> format = attachment.texture.format();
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

  private void checkTarget(GpuTarget<?> texture) {
    texture.memory.check(context, "a target of this pass");
    if (!texture.memory.allows(Usage.TEXTURE_RENDER_ATTACHMENT)) {
      throw new IllegalArgumentException("this device cannot render to " + texture.format());
    }
    if (isDrawnInto(texture, true)) {
      throw new IllegalArgumentException(texture + " is a target of this pass twice");
    }
  }

  private boolean isDrawnInto(GpuTexture<?> texture, boolean asTarget) {
    for (int i = 0; i < all.size(); i++) {
      Attachment attachment = all.get(i);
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
      GpuTexture<?> texture, @Nullable GpuTarget<?> target, boolean asTarget) {
    if (target == null || target.memory != texture.memory || !texture.overlaps(target)) {
      return false;
    }
    return asTarget
        ? texture.range.level() == target.range.level()
        : texture.range.level() <= target.range.level();
  }
}
