package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.render.PassRecorder;
import dev.shadegrown.runtime.render.Targets;
import dev.shadegrown.runtime.resource.Arguments;
import dev.shadegrown.runtime.transfer.Transfers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the render passes of a device share. */
final class Renderer {

  private final Transfers transfers;
  private final LogicalDevice device;

  private final List<RenderPass> idle = new ArrayList<>();

  /** Counts the starts and ends of passes and bundles; a lost update only loosens a check. */
  private int passes;

  Renderer(Transfers transfers) {
    this.transfers = transfers;
    device = transfers.device;
  }

  int passes() {
    return passes;
  }

  /** Call it without the lock. */
  RenderBundle bundle(Consumer<DrawList> body) {
    passes++;
    try {
      return RenderBundle.record(transfers, body);
    } finally {
      passes++;
    }
  }

  /**
   * Renders into up to three attachments and a list of more. Call it without the lock, which is not
   * held while the user's code runs.
   */
  void render(
      String label,
      @Nullable Attachment a,
      @Nullable Attachment b,
      @Nullable Attachment c,
      List<Attachment> more,
      Consumer<RenderPass> body) {
    requireNonNull(body, "body");
    Arguments.label(label);
    RenderPass pass;
    try (var _ = device.lock()) {
      device.checkOpen();
      pass = idle.isEmpty() ? new RenderPass(new PassRecorder(transfers), this) : idle.removeLast();
      pass.recorder.targets.clear();
      add(pass.recorder.targets, a);
      add(pass.recorder.targets, b);
      add(pass.recorder.targets, c);
      for (int i = 0; i < more.size(); i++) {
        pass.recorder.targets.add(requireNonNull(more.get(i), "attachment").target);
      }
      pass.recorder.start(label);
      passes++;
    }
    try {
      body.accept(pass);
    } finally {
      device.cleanUp(pass.end);
    }
  }

  void end(RenderPass pass) {
    pass.recorder.end();
    passes++;
    idle.add(pass);
  }

  private static void add(Targets targets, @Nullable Attachment attachment) {
    if (attachment != null) {
      targets.add(attachment.target);
    }
  }
}
