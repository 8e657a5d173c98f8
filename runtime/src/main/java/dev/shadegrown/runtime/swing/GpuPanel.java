package dev.shadegrown.runtime.swing;

import dev.shadegrown.runtime.EmbeddedWindow;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.window.VirtualKeys;
import java.awt.AWTEvent;
import java.awt.Dimension;
import java.awt.DisplayMode;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.event.FocusEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.geom.AffineTransform;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import java.util.function.Consumer;
import javax.swing.JComponent;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;

/**
 * A Swing component that shows what shaders draw. While it is on the screen it calls its body for
 * each frame, on the event dispatch thread, so the body may read other components.
 *
 * {@snippet :
 * window.add(new GpuPanel(gpu, frame -> gpu.render(frame.clear(), pass -> pass.draw(triangle))));
 * }
 */
@SuppressWarnings("serial") // It holds a device, which cannot be serialised.
public final class GpuPanel extends JComponent {
  private static final int USUAL_REFRESH_RATE = 60;

  private final EmbeddedWindow window;
  private final Timer timer = new Timer(0, _ -> refresh());
  private @Nullable BufferedImage shown;
  private @Nullable BufferedImage spare;

  /** Creates a component whose frames {@code body} draws. It prefers a size of 640 by 480. */
  public GpuPanel(Gpu gpu, Consumer<Frame> body) {
    window = new EmbeddedWindow(gpu, body);
    setPreferredSize(new Dimension(640, 480));
    setFocusable(true);
    enableEvents(
        AWTEvent.KEY_EVENT_MASK
            | AWTEvent.FOCUS_EVENT_MASK
            | AWTEvent.MOUSE_EVENT_MASK
            | AWTEvent.MOUSE_MOTION_EVENT_MASK
            | AWTEvent.MOUSE_WHEEL_EVENT_MASK);
  }

  /** Returns what holds its settings, such as {@code window().samples(4)}, and frees its frames. */
  public EmbeddedWindow window() {
    return window;
  }

  @Override
  public void addNotify() {
    super.addNotify();
    int rate = getGraphicsConfiguration().getDevice().getDisplayMode().getRefreshRate();
    timer.setDelay(1000 / (rate == DisplayMode.REFRESH_RATE_UNKNOWN ? USUAL_REFRESH_RATE : rate));
    timer.start();
  }

  @Override
  public void removeNotify() {
    timer.stop();
    super.removeNotify();
  }

  private void refresh() {
    boolean minimised =
        getTopLevelAncestor() instanceof java.awt.Frame top
            && (top.getExtendedState() & java.awt.Frame.ICONIFIED) != 0;
    if (isShowing() && !minimised) {
      window.update(getWidth(), getHeight(), scale(), this::show);
    }
  }

  private double scale() {
    var screen = getGraphicsConfiguration();
    return screen == null ? 1 : screen.getDefaultTransform().getScaleX();
  }

  @SuppressWarnings("ReferenceEquality") // An image stays on one array.
  private void show(int[] argb, int width, int height, boolean transparent) {
    BufferedImage image = spare;
    if (image == null
        || ((DataBufferInt) image.getRaster().getDataBuffer()).getData() != argb
        || image.getWidth() != width
        || image.isAlphaPremultiplied() != transparent) {
      int type = transparent ? BufferedImage.TYPE_INT_ARGB_PRE : BufferedImage.TYPE_INT_RGB;
      var colors = (DirectColorModel) new BufferedImage(1, 1, type).getColorModel();
      var data = new DataBufferInt(argb, argb.length);
      var raster = Raster.createPackedRaster(data, width, height, width, colors.getMasks(), null);
      image = new BufferedImage(colors, raster, transparent, null);
    }
    spare = shown;
    shown = image;
    setOpaque(!transparent);
    repaint();
  }

  @Override
  protected void paintComponent(Graphics graphics) {
    BufferedImage image = shown;
    if (image == null) {
      return;
    }
    double scale = scale();
    if (image.getWidth() == Math.ceil(getWidth() * scale)
        && image.getHeight() == Math.ceil(getHeight() * scale)) {
      // Pixel for pixel, though at a fractional scale the picture is a little too large.
      ((Graphics2D) graphics)
          .drawImage(image, AffineTransform.getScaleInstance(1 / scale, 1 / scale), null);
    } else {
      graphics.drawImage(image, 0, 0, getWidth(), getHeight(), null);
    }
  }

  @Override
  protected void processEvent(AWTEvent event) {
    if (event instanceof MouseEvent mouse) {
      onMouse(mouse);
    } else if (event instanceof KeyEvent key && key.getID() == KeyEvent.KEY_TYPED) {
      window.onTyped(String.valueOf(key.getKeyChar()));
    } else if (event instanceof KeyEvent key) {
      window.onKey(
          VirtualKeys.of(key.getKeyCode(), key.getKeyLocation()),
          key.getID() == KeyEvent.KEY_PRESSED);
    } else if (event.getID() == FocusEvent.FOCUS_LOST) {
      window.onFocusLost();
    }
    super.processEvent(event);
  }

  private void onMouse(MouseEvent event) {
    window.onMouse(event.getX(), event.getY());
    if (event instanceof MouseWheelEvent wheel) {
      // AWT gives a sideways wheel as the usual one with Shift held.
      double steps = -wheel.getPreciseWheelRotation();
      window.onScroll(wheel.isShiftDown() ? steps : 0, wheel.isShiftDown() ? 0 : steps);
    } else if (event.getID() == MouseEvent.MOUSE_PRESSED) {
      requestFocusInWindow();
      window.onKey(button(event), true);
    } else if (event.getID() == MouseEvent.MOUSE_RELEASED) {
      window.onKey(button(event), false);
    }
  }

  private static @Nullable Key button(MouseEvent event) {
    return switch (event.getButton()) {
      case MouseEvent.BUTTON1 -> Key.MOUSE_LEFT;
      case MouseEvent.BUTTON2 -> Key.MOUSE_MIDDLE;
      case MouseEvent.BUTTON3 -> Key.MOUSE_RIGHT;
      default -> null;
    };
  }
}
