package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the render passes of a device share. */
final class Renderer {

  private final Context context;
  private final List<TargetFormats> formats = new ArrayList<>();
  private final List<RenderPass> idle = new ArrayList<>();

  Renderer(Context context) {
    this.context = context;
  }

  /**
   * Renders into up to three attachments and a list of more. Call it without the lock, which is not
   * held while the user's code runs.
   */
  void render(
      @Nullable Attachment a,
      @Nullable Attachment b,
      @Nullable Attachment c,
      List<Attachment> more,
      Consumer<RenderPass> body) {
    requireNonNull(body, "body");
    RenderPass pass;
    synchronized (context) {
      context.checkOpen();
      pass = idle.isEmpty() ? new RenderPass(context) : idle.removeLast();
      pass.targets.clear();
      add(pass.targets, a);
      add(pass.targets, b);
      add(pass.targets, c);
      for (int i = 0; i < more.size(); i++) {
        pass.targets.add(more.get(i));
      }
      pass.start(formatsOf(pass.targets));
    }
    try {
      body.accept(pass);
    } finally {
      synchronized (context) {
        pass.end();
        idle.add(pass);
      }
    }
  }

  private static void add(Targets targets, @Nullable Attachment attachment) {
    if (attachment != null) {
      targets.add(attachment);
    }
  }

  private TargetFormats formatsOf(Targets targets) {
    if (targets.isEmpty()) {
      throw new IllegalArgumentException("a pass needs a target");
    }
    for (int i = 0; i < formats.size(); i++) {
      if (targets.match(formats.get(i))) {
        return formats.get(i);
      }
    }
    formats.add(targets.formats());
    return formats.getLast();
  }
}
