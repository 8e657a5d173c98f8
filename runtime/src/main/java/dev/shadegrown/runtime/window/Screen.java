package dev.shadegrown.runtime.window;

import dev.shadegrown.runtime.resource.TextureView;
import org.jspecify.annotations.Nullable;

/** Where a window's frames go, and where its size, time and input come from. */
public sealed interface Screen permits EmbeddedScreen, GlfwScreen, HeadlessScreen {
  /** What a frame starts from. Its size is in pixels, and never zero. */
  record FrameState(int width, int height, float scale, double seconds, Input input) {}

  /** Waits until frame {@code index} can be drawn. Returns null if there is to be none. */
  @Nullable FrameState next(long index);

  /** Shows a finished frame. */
  void present(TextureView picture);

  /** Throws unless this thread may call. */
  default void checkThread() {}

  void resize(int width, int height);

  default void title(String title) {}

  default void vsync(boolean on) {}

  default boolean supportsHdr() {
    return false;
  }

  default void captureMouse(boolean on) {}

  /** Ends the wait of {@link #next}, and all later ones. Any thread may call it. */
  void stop();

  void close();
}
