package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.Limit;
import dev.shadegrown.runtime.wgpu.Memory;
import dev.shadegrown.runtime.wgpu.PassStructs.Color;
import dev.shadegrown.runtime.wgpu.PassStructs.RenderPassDescriptor;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The draws into one set of targets. It is good only inside the {@link Gpu#render} call that gave
 * it.
 *
 * <p>Any other call may come between draws, and takes effect there: the native pass is ended, and
 * resumed with what it has drawn. That also happens where a draw reads what an earlier one wrote.
 */
public final class RenderPass implements DrawList {
  final Targets targets;

  private final Context context;
  private final Batch batch;
  private final DrawEncoder encoder;
  private final Batch.Pass nativePass = this::suspend;
  private final Uses inspection = this::inspect;
  private final Uses marking = this::mark;
  private final ByteBuffer word = Memory.allocate(8);
  private final long wordAddress = Memory.address(word);
  private final float[] viewport = new float[6];
  private final int[] scissor = new int[4];
  private final double[] blendConstant = new double[4];
  private int stencilReference;
  private boolean hasViewport;
  private @Nullable TargetFormats formats;
  private @Nullable SampleCount counting;
  private boolean queryOpen;
  private boolean hasQuerySet;

  /**
   * Whether the next command needs a new native pass, having a use that clashes with this one's.
   */
  private boolean hazard;

  /** Whether one command both read and wrote a texture, so that any next one may clash. */
  private boolean mixedUse;

  private @Nullable Draw lastDraw;
  private long lastDrawAt;
  private long pipeline;
  private long handle;
  private long nativePassId;

  /** An occlusion query, which has a part in each native pass that it spans. */
  private static final class SampleCount {
    final Read<Long> read;
    long samples;

    SampleCount(Context context) {
      read = new Read<Long>(context).yielding(() -> samples);
    }
  }

  RenderPass(Context context) {
    this.context = context;
    batch = context.batch;
    targets = new Targets(context);
    encoder = new DrawEncoder(context, false);
  }

  /** Returns the width of the targets. */
  public int width() {
    return targets.width();
  }

  /** Returns the height of the targets. */
  public int height() {
    return targets.height();
  }

  @Override
  public void draw(Draw draw) {
    synchronized (context) {
      TargetFormats passFormats = checkActive();
      Bindings bindings = draw.pipelines.bindings;
      hazard = false;
      if (!isRepeat(draw)) {
        if (!draw.check(context)) {
          return;
        }
        lastDraw = null;
        pipeline = draw.pipelines.pipeline(passFormats, bindings.constants, draw.indexBytes);
        Uses.visit(draw, bindings, inspection);
      }
      makeRoom(1);
      int offset = batch.reserve(bindings.program.paramsSize, batch.uniformAlignment);
      bindings.writeParams(batch.ringBytes, offset);
      resume();
      encoder.draw(draw, pipeline, bindings, batch.ring, offset);
      if (!isRepeat(draw)) {
        Uses.visit(draw, bindings, marking);
        lastDraw = draw;
        lastDrawAt = context.now();
      }
    }
  }

  /** Replays the draws of a bundle. */
  public void draw(RenderBundle bundle) {
    synchronized (context) {
      TargetFormats passFormats = checkActive();
      hazard = false;
      lastDraw = null;
      bundle.visit(context, inspection);
      for (RenderBundle.Part part : bundle.compile(targets, passFormats)) {
        makeRoom(part.draws());
        resume();
        word.putLong(0, part.handle());
        Wgpu.RENDER_PASS_ENCODER_EXECUTE_BUNDLES.call(handle, 1, wordAddress);
        encoder.reset(handle);
        bundle.visit(context, marking);
      }
    }
  }

  /**
   * Maps clip space onto this rectangle, in pixels from the top left, for the draws that follow.
   */
  public void viewport(float x, float y, float width, float height) {
    viewport(x, y, width, height, 0, 1);
  }

  /** Like {@link #viewport(float, float, float, float)}, and onto this range of depths. */
  public void viewport(float x, float y, float width, float height, float near, float far) {
    synchronized (context) {
      checkActive();
      float most = (float) context.device.limit(Limit.MAX_TEXTURE_DIMENSION_2D);
      if (!(width >= 0
          && height >= 0
          && Math.max(width, height) <= most
          && Math.min(x, y) >= -2 * most
          && Math.max(x + width, y + height) < 2 * most - 1
          && near >= 0
          && near <= far
          && far <= 1)) {
        throw new IllegalArgumentException(
            "a viewport has sides from 0 to "
                + most
                + ", lies near its target, and has 0 <= near <= far <= 1, unlike "
                + List.of(x, y, width, height, near, far));
      }
      viewport[0] = x;
      viewport[1] = y;
      viewport[2] = width;
      viewport[3] = height;
      viewport[4] = near;
      viewport[5] = far;
      hasViewport = true;
      applyState();
    }
  }

  /** Keeps the draws that follow inside this rectangle, in pixels from the top left. */
  public void scissor(int x, int y, int width, int height) {
    synchronized (context) {
      checkActive();
      if ((x | y | width | height) < 0
          || (long) x + width > width()
          || (long) y + height > height()) {
        throw new IllegalArgumentException(
            "the scissor "
                + List.of(x, y, width, height)
                + " is not inside the "
                + width()
                + " x "
                + height()
                + " target");
      }
      scissor[0] = x;
      scissor[1] = y;
      scissor[2] = width;
      scissor[3] = height;
      applyState();
    }
  }

  /** Sets the colour that {@link Blend.Factor#CONSTANT} stands for; it starts as zeros. */
  public void blendConstant(double red, double green, double blue, double alpha) {
    synchronized (context) {
      checkActive();
      blendConstant[0] = red;
      blendConstant[1] = green;
      blendConstant[2] = blue;
      blendConstant[3] = alpha;
      applyState();
    }
  }

  /** Sets the value that stencil tests compare and write; it starts as 0. */
  public void stencilReference(int reference) {
    synchronized (context) {
      checkActive();
      stencilReference = reference;
      applyState();
    }
  }

  /**
   * Runs some draws of this pass as an occlusion query. The result is 0 if none of their samples
   * passed the depth and stencil tests; otherwise devices promise only that it is more.
   */
  public CompletableFuture<Long> countSamples(Runnable draws) {
    SampleCount count = new SampleCount(context);
    synchronized (context) {
      checkActive();
      if (counting != null) {
        throw new IllegalStateException("occlusion queries cannot be nested");
      }
      counting = count;
    }
    try {
      draws.run();
    } finally {
      synchronized (context) {
        endQuery();
        counting = null;
      }
    }
    synchronized (context) {
      return context.downloads.later(count.read);
    }
  }

  void start(TargetFormats passFormats) {
    hasViewport = false;
    stencilReference = 0;
    Arrays.fill(blendConstant, 0);
    Arrays.fill(scissor, 0);
    scissor[2] = width();
    scissor[3] = height();
    batch.makeRoom(Batch.COMMAND_COST);
    begin(false);
    formats = passFormats;
  }

  void end() {
    if (batch.isOpen(nativePass)) {
      batch.endPass();
    }
    formats = null;
    lastDraw = null;
    batch.passEnded();
  }

  private TargetFormats checkActive() {
    context.checkOpen();
    if (formats == null) {
      throw new IllegalStateException(
          "this pass has ended; draw inside the lambda that gpu.render calls");
    }
    return formats;
  }

  /** Whether only plain values have changed since this draw was last checked and recorded. */
  private boolean isRepeat(Draw draw) {
    return draw == lastDraw && context.now() == lastDrawAt;
  }

  private void inspect(GpuResource resource, boolean written, String name) {
    if (resource instanceof GpuTexture<?> texture) {
      targets.checkNotTarget(texture, name);
    }
    Allocation memory = resource.allocation();
    hazard |= memory.usedInPass == nativePassId && memory.writtenInPass != written;
  }

  private void mark(GpuResource resource, boolean written, String unusedName) {
    Allocation memory = resource.allocation();
    mixedUse |= memory.usedInPass == nativePassId && memory.writtenInPass != written;
    memory.usedInPass = nativePassId;
    memory.writtenInPass = written;
    if (written) {
      memory.computed();
    }
  }

  /** Does all that may submit, ahead of anything that is reserved for the next command. */
  private void makeRoom(long draws) {
    batch.makeRoom(draws * batch.drawCost);
    if (counting != null) {
      context.occlusion.makeRoom();
    }
    if (context.profiler != null) {
      context.timestamps.makeRoom();
    }
    if (hazard || mixedUse || (counting != null && !hasQuerySet)) {
      batch.endPass();
    }
  }

  private void resume() {
    if (!batch.isOpen(nativePass)) {
      begin(true);
    }
    SampleCount count = counting;
    if (count != null && !queryOpen) {
      queryOpen = true;
      int index = context.occlusion.add(count.read, samples -> count.samples += samples);
      Wgpu.RENDER_PASS_ENCODER_BEGIN_OCCLUSION_QUERY.call(handle, index);
    }
  }

  private void begin(boolean resumed) {
    targets.prepare();
    if (context.profiler != null && !resumed) {
      context.timestamps.makeRoom();
    }
    long commands = batch.encoder();
    RenderPassDescriptor descriptor =
        context.device.scratch.begin(RenderPassDescriptor.class).label("render");
    targets.describe(descriptor.occlusionQuerySet(context.occlusion.set()), resumed);
    if (context.profiler != null) {
      context.profiler.time("render", descriptor.newTimestampWrites());
    }
    handle = Wgpu.COMMAND_ENCODER_BEGIN_RENDER_PASS.call(commands, descriptor.address());
    batch.opened(nativePass);
    hasQuerySet = context.occlusion.set() != 0;
    nativePassId = context.tick();
    mixedUse = false;
    encoder.reset(handle);
    targets.markDrawn();
    applyState();
  }

  private void applyState() {
    if (batch.isOpen(nativePass)) {
      if (hasViewport) {
        Calls.setViewport(handle, viewport);
      }
      Color color = context.device.scratch.begin(Color.class);
      Targets.describe(color, blendConstant);
      Wgpu.RENDER_PASS_ENCODER_SET_BLEND_CONSTANT.call(handle, color.address());
      Wgpu.RENDER_PASS_ENCODER_SET_SCISSOR_RECT.call(
          handle, scissor[0], scissor[1], scissor[2], scissor[3]);
      Wgpu.RENDER_PASS_ENCODER_SET_STENCIL_REFERENCE.call(
          handle, Integer.toUnsignedLong(stencilReference));
    }
  }

  private void endQuery() {
    if (queryOpen) {
      queryOpen = false;
      Wgpu.RENDER_PASS_ENCODER_END_OCCLUSION_QUERY.call(handle);
    }
  }

  private void suspend() {
    endQuery();
    Wgpu.RENDER_PASS_ENCODER_END.call(handle);
    Wgpu.RENDER_PASS_ENCODER_RELEASE.call(handle);
  }
}
