package dev.shadegrown.runtime.render;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.binding.Bindings;
import dev.shadegrown.runtime.binding.DrawChecks;
import dev.shadegrown.runtime.device.Allocation;
import dev.shadegrown.runtime.device.Batch;
import dev.shadegrown.runtime.device.BufferMemory;
import dev.shadegrown.runtime.device.DebugGroups;
import dev.shadegrown.runtime.device.HandleCache;
import dev.shadegrown.runtime.device.Lineage;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.ResourceView;
import dev.shadegrown.runtime.resource.TextureView;
import dev.shadegrown.runtime.shader.LiveCode;
import dev.shadegrown.runtime.transfer.Readback;
import dev.shadegrown.runtime.transfer.Transfers;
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
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Records the draws of one render pass. It is reused, so that a frame allocates none.
 *
 * <p>Any other call may come between draws, and takes effect there: the native pass is ended, and
 * resumed with what it has drawn. That also happens where a draw reads what an earlier one wrote.
 */
public final class PassRecorder {
  public final Targets targets;

  private final Transfers transfers;
  private final LogicalDevice device;
  private final Batch batch;
  private final DrawEncoder encoder;
  private final DrawReports reports;

  /** Of all that the draws so far have read. */
  private final Lineage inputs;

  private final Batch.Pass nativePass = this::suspend;
  private final ResourceVisitor inspection = this::inspect;
  private final ResourceVisitor search = this::search;
  private final Predicate<TextureView> isTarget;
  private final ResourceVisitor marking = this::mark;
  private final ByteBuffer word = Memory.allocate(8);
  private final long wordAddress = Memory.address(word);
  private final float[] viewport = new float[6];
  private final int[] scissor = new int[4];
  private final double[] blendConstant = new double[4];
  private final DebugGroups debugGroups = new DebugGroups(true);
  private DebugGroups.@Nullable Group debugGroup;
  private String label = "";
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

  private @Nullable DrawCall lastDraw;
  private long lastDrawAt;
  private @Nullable Bindings drawn;
  private boolean bindsTarget;
  private RenderPipelines.@Nullable Pipeline pipeline;
  private long handle;
  private long nativePassId;

  /** An occlusion query, which has a part in each native pass that it spans. */
  private static final class SampleCount {
    final Readback<Long> read;
    long samples;

    SampleCount(Transfers transfers) {
      read = transfers.<Long>startPlainRead().yielding(() -> samples);
    }
  }

  public PassRecorder(Transfers transfers) {
    this.transfers = transfers;
    device = transfers.device;
    inputs = new Lineage(device.failures);
    batch = device.batch;
    targets = new Targets(device);
    isTarget = targets::isTarget;
    encoder = new DrawEncoder(device, false);
    reports = new DrawReports(transfers);
  }

  public int width() {
    return targets.width();
  }

  public int height() {
    return targets.height();
  }

  public void draw(DrawCall draw) {
    try (var _ = device.lock()) {
      TargetFormats passFormats = checkActive();
      hazard = false;
      batch.makeRoom(batch.drawCost);
      if (!isRepeat(draw) || requireNonNull(pipeline).built().isReleased()) {
        if (!draw.check(device)) {
          return;
        }
        prepare(draw, draw.pipelines.bindings, passFormats);
      }
      record(draw);
    }
  }

  private void prepare(DrawCall draw, Bindings bindings, TargetFormats passFormats) {
    lastDraw = null;
    drawn = inspectedBindings(draw, bindings, passFormats);
    pipeline = draw.pipelines.pipeline(passFormats, bindings.constants, draw.indexBytes);
  }

  private void record(DrawCall draw) {
    Bindings bindings = requireNonNull(drawn);
    DrawChecks checks = requireNonNull(pipeline).checks();
    int size = bindings.program.pushesParams() ? 0 : bindings.program.paramsSize;
    if (checks != null) {
      reports.register(checks);
      size = (int) BufferMemory.roundUp(size, batch.uniformAlignment) + DrawChecks.UNIFORM_BYTES;
    }
    makeRoomForQueries();
    int offset = batch.reserve(size, batch.uniformAlignment);
    if (!bindings.program.pushesParams()) {
      bindings.writeParams(batch.ring.bytes, offset);
    }
    resume();
    if (checks != null) {
      reports.bind(checks, handle, offset + size - DrawChecks.UNIFORM_BYTES, inputs);
      encoder.forgetGroup(checks.groupNumber());
    }
    encoder.draw(draw, pipeline.built(), bindings, batch.ring.memory, offset);
    if (checks != null || !isRepeat(draw)) {
      ResourceVisitor.visit(draw, bindings, marking);
      markTargets();
      lastDraw = bindings == draw.pipelines.bindings ? draw : null;
      lastDrawAt = device.now();
    }
  }

  public void draw(Bundle bundle) {
    try (var _ = device.lock()) {
      TargetFormats passFormats = checkActive();
      hazard = false;
      lastDraw = null;
      if (bundle.isReplayed()) {
        drawOneByOne(bundle, passFormats);
        return;
      }
      bundle.visit(device, inspection);
      for (int part = 0; part < bundle.parts(); part++) {
        batch.makeRoom((long) bundle.draws(part) * batch.drawCost);
        HandleCache.Entry compiled = bundle.compile(part, targets, passFormats);
        makeRoomForQueries();
        resume();
        word.putLong(0, compiled.use());
        Wgpu.RENDER_PASS_ENCODER_EXECUTE_BUNDLES.call(handle, 1, wordAddress);
        encoder.reset(handle);
        bundle.visit(device, marking);
        markTargets();
      }
    }
  }

  private void drawOneByOne(Bundle bundle, TargetFormats passFormats) {
    bundle.visit(device, (_, _, _) -> {});
    for (int i = 0; i < bundle.items.size(); i++) {
      DrawCall draw = bundle.items.get(i).draw();
      Bindings bindings = bundle.items.get(i).bindings();
      if (LiveCode.ON && draw.pipelines.followEdits() != bindings.program) {
        bindings.adopt(draw.pipelines.bindings.program);
      }
      hazard = false;
      batch.makeRoom(batch.drawCost);
      prepare(draw, bindings, passFormats);
      record(draw);
    }
  }

  public void printAt(int x, int y) {
    try (var _ = device.lock()) {
      checkActive();
      if ((x | y) < 0 || x >= width() || y >= height()) {
        throw new IllegalArgumentException(
            "the pixel ("
                + x
                + ", "
                + y
                + ") is not in the "
                + width()
                + " x "
                + height()
                + " target");
      }
      reports.printAt(x, y);
    }
  }

  public void viewport(float x, float y, float width, float height, float near, float far) {
    try (var _ = device.lock()) {
      checkActive();
      float most = (float) device.limit(Limit.MAX_TEXTURE_DIMENSION_2D);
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

  public void scissor(int x, int y, int width, int height) {
    try (var _ = device.lock()) {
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

  public void blendConstant(double red, double green, double blue, double alpha) {
    try (var _ = device.lock()) {
      checkActive();
      blendConstant[0] = red;
      blendConstant[1] = green;
      blendConstant[2] = blue;
      blendConstant[3] = alpha;
      applyState();
    }
  }

  public void stencilReference(int reference) {
    try (var _ = device.lock()) {
      checkActive();
      stencilReference = reference;
      applyState();
    }
  }

  public CompletableFuture<Long> countSamples(Runnable draws) {
    SampleCount count;
    try (var _ = device.lock()) {
      count = new SampleCount(transfers);
      checkActive();
      if (counting != null) {
        throw new IllegalStateException("occlusion queries cannot be nested");
      }
      counting = count;
    }
    try {
      draws.run();
    } finally {
      device.cleanUp(
          () -> {
            endQuery();
            counting = null;
          });
    }
    try (var _ = device.lock()) {
      return transfers.later(count.read);
    }
  }

  /** Call it without the lock. */
  public void debugGroup(String name, Runnable draws) {
    DebugGroups.Group outer = debugGroup;
    try (var _ = device.lock()) {
      checkActive();
      debugGroup = new DebugGroups.Group(name, outer);
    }
    try {
      draws.run();
    } finally {
      debugGroup = outer;
    }
  }

  public void start(String passLabel) {
    label = passLabel;
    TargetFormats passFormats = targets.formats();
    hasViewport = false;
    reports.reset();
    stencilReference = 0;
    Arrays.fill(blendConstant, 0);
    Arrays.fill(scissor, 0);
    scissor[2] = width();
    scissor[3] = height();
    batch.makeRoom(Batch.COMMAND_COST);
    begin(false);
    formats = passFormats;
  }

  public void end() {
    if (batch.isOpen(nativePass)) {
      batch.endPass();
    }
    formats = null;
    lastDraw = null;
    drawn = null;
    batch.passEnded();
  }

  private TargetFormats checkActive() {
    device.checkOpen();
    if (formats == null) {
      throw new IllegalStateException(
          "this pass has ended; draw inside the lambda that gpu.render calls");
    }
    return formats;
  }

  /** Whether only plain values have changed since this draw was last checked and recorded. */
  private boolean isRepeat(DrawCall draw) {
    return draw == lastDraw && device.now() == lastDrawAt;
  }

  /** A draw's bindings, less any target of this pass that its entries do not use. */
  private Bindings inspectedBindings(DrawCall draw, Bindings all, TargetFormats passFormats) {
    Bindings bindings = all;
    bindsTarget = false;
    ResourceVisitor.visit(draw, bindings, search);
    if (bindsTarget) {
      bindings = bindings.withoutUnused(draw.pipelines.usedBindings(passFormats), isTarget);
      ResourceVisitor.visit(draw, bindings, inspection);
    }
    return bindings;
  }

  private void search(ResourceView resource, boolean written, String unusedName) {
    bindsTarget |= resource instanceof TextureView texture && targets.isTarget(texture);
    noteHazard(resource, written);
  }

  private void inspect(ResourceView resource, boolean written, String name) {
    if (resource instanceof TextureView texture) {
      targets.checkNotTarget(texture, name);
    }
    noteHazard(resource, written);
  }

  private void noteHazard(ResourceView resource, boolean written) {
    Allocation memory = resource.allocation();
    hazard |= memory.usedInPass == nativePassId && memory.writtenInPass != written;
  }

  private void mark(ResourceView resource, boolean written, String unusedName) {
    Allocation memory = resource.allocation();
    mixedUse |= memory.usedInPass == nativePassId && memory.writtenInPass != written;
    memory.usedInPass = nativePassId;
    memory.writtenInPass = written;
    if (written) {
      memory.lineage.recompute();
    }
    inputs.add(memory.lineage);
    if (written) {
      memory.derivedFrom(inputs, false);
    }
  }

  private void markTargets() {
    if (!inputs.isEmpty()) {
      targets.markDrawn(inputs);
    }
  }

  /** Does all that may submit, ahead of anything that is reserved for the next command. */
  private void makeRoomForQueries() {
    if (counting != null) {
      transfers.occlusion.makeRoom();
    }
    transfers.profiler.makeRoom();
    if (hazard || mixedUse || (counting != null && !hasQuerySet)) {
      batch.endPass();
    }
  }

  private void resume() {
    if (!batch.isOpen(nativePass)) {
      begin(true);
    }
    debugGroups.moveTo(handle, debugGroup);
    SampleCount count = counting;
    if (count != null && !queryOpen) {
      queryOpen = true;
      int index = transfers.occlusion.add(count.read, samples -> count.samples += samples);
      Wgpu.RENDER_PASS_ENCODER_BEGIN_OCCLUSION_QUERY.call(handle, index);
    }
  }

  private void begin(boolean resumed) {
    targets.prepare();
    if (!resumed) {
      transfers.profiler.makeRoom();
    }
    long commands = batch.encoder();
    RenderPassDescriptor descriptor = device.scratch.begin(RenderPassDescriptor.class).label(label);
    targets.describe(descriptor.occlusionQuerySet(transfers.occlusion.set()), resumed);
    if (transfers.profiler.isActive()) {
      transfers.profiler.timeRender(this, label, resumed, descriptor.newTimestampWrites());
    }
    handle = Wgpu.COMMAND_ENCODER_BEGIN_RENDER_PASS.call(commands, descriptor.address());
    batch.opened(nativePass);
    hasQuerySet = transfers.occlusion.set() != 0;
    nativePassId = device.tick();
    mixedUse = false;
    encoder.reset(handle);
    if (resumed) {
      targets.markDrawn(inputs);
    } else {
      inputs.clear();
      targets.markBegun();
    }
    applyState();
  }

  private void applyState() {
    if (batch.isOpen(nativePass)) {
      if (hasViewport) {
        Calls.setViewport(handle, viewport);
      }
      Color color = device.scratch.begin(Color.class);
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
    debugGroups.moveTo(handle, null);
    Wgpu.RENDER_PASS_ENCODER_END.call(handle);
    Wgpu.RENDER_PASS_ENCODER_RELEASE.call(handle);
  }
}
