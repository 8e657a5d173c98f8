package dev.shadegrown.runtime;

import dev.shadegrown.IVec2;
import dev.shadegrown.Rgba8Unorm;
import dev.shadegrown.TexelFormat;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.window.Screen;

/** One turn of a {@link Window}'s loop: what to draw into, the time, and the input. */
public final class Frame {
  private final Canvas canvas;
  private final Screen.FrameState state;
  private final long index;
  private final double deltaSeconds;

  Frame(Canvas canvas, Screen.FrameState state, long index, double deltaSeconds) {
    this.canvas = canvas;
    this.state = state;
    this.index = index;
    this.deltaSeconds = deltaSeconds;
  }

  /** Returns the frame as a pass's target, starting from a colour. */
  public Attachment clear(double red, double green, double blue, double alpha) {
    return canvas.resolved(canvas.color().clear(red, green, blue, alpha));
  }

  /** Returns the frame as a pass's target, starting from a colour. */
  public Attachment clear(Vec4 color) {
    return canvas.resolved(canvas.color().clear(color));
  }

  /** Returns the frame as a pass's target, starting from transparent black. */
  public Attachment clear() {
    return canvas.resolved(canvas.color().clear());
  }

  /**
   * Returns the frame as a pass's target, starting from what the last pass left, even in an earlier
   * frame. A resize starts again from transparent black.
   */
  public Attachment keep() {
    return canvas.resolved(canvas.color().keep());
  }

  /** Returns a {@code depth32float} texture with the frame's size and samples. */
  public GpuTarget<GpuFormat.Depth> depth() {
    return canvas.depth();
  }

  /** Returns the picture that will be shown, to read, save or write. */
  public GpuTexture2D<? extends TexelFormat<Vec4>> texture() {
    return canvas.picture;
  }

  /**
   * Returns the picture that will be shown, for a {@code StorageTexture2D<Rgba8Unorm>} component.
   *
   * @throws IllegalStateException if the window is {@linkplain Window#srgb sRGB} or {@linkplain
   *     Window#hdr HDR}
   */
  @SuppressWarnings("unchecked") // The format is tested first.
  public GpuTexture2D<Rgba8Unorm> storage() {
    if (!canvas.shape.format().equals(GpuFormat.RGBA8_UNORM)) {
      throw new IllegalStateException(
          "this frame is "
              + canvas.shape.format()
              + ", not rgba8unorm; turn Window.srgb and hdr off, and encode in the shader");
    }
    return (GpuTexture2D<Rgba8Unorm>) canvas.picture;
  }

  /** Returns the width in pixels. */
  public int width() {
    return canvas.shape.width();
  }

  /** Returns the height in pixels. */
  public int height() {
    return canvas.shape.height();
  }

  /** Returns the width and height in pixels. */
  public IVec2 size() {
    return new IVec2(width(), height());
  }

  /** Returns the width divided by the height. */
  public float aspect() {
    return (float) width() / height();
  }

  /** Returns the pixels in one of the desktop's units: 1, or such as 2 on a dense display. */
  public float scale() {
    return state.scale();
  }

  /** Returns how many frames came before this one. */
  public long index() {
    return index;
  }

  /** Returns the time since the first frame. */
  public float seconds() {
    return (float) state.seconds();
  }

  /** Returns the time since the previous frame; 0 in the first. */
  public float deltaSeconds() {
    return (float) deltaSeconds;
  }

  /** Returns whether a key or a button is held. */
  public boolean isDown(Key key) {
    return state.input().down().contains(key);
  }

  /** Returns whether a key or a button went down since the previous frame, however briefly. */
  public boolean wasPressed(Key key) {
    return state.input().pressed().contains(key);
  }

  /** Returns whether a key or a button came up since the previous frame. */
  public boolean wasReleased(Key key) {
    return state.input().released().contains(key);
  }

  /** Returns the text that was typed since the previous frame. */
  public String typed() {
    return state.input().typed();
  }

  /** Returns where the pointer is, in pixels from the top left, as {@code @FragCoord} counts. */
  public Vec2 mouse() {
    return state.input().mouse();
  }

  /** Returns where the pointer is, from -1 to 1 with y up, as clip positions count. */
  public Vec2 mouseClip() {
    return new Vec2(2 * mouse().x() / width() - 1, 1 - 2 * mouse().y() / height());
  }

  /** Returns how many pixels the pointer has moved since the previous frame. */
  public Vec2 mouseMotion() {
    return state.input().motion();
  }

  /**
   * Returns how many steps the wheel has turned since the previous frame; y is away from the user.
   */
  public Vec2 scroll() {
    return state.input().scroll();
  }
}
