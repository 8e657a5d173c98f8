package dev.shadegrown.runtime.javafx;

import static java.awt.event.KeyEvent.KEY_LOCATION_UNKNOWN;

import dev.shadegrown.runtime.EmbeddedWindow;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.window.VirtualKeys;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * A JavaFX node that shows what shaders draw, at whatever size its parent gives it. While it is on
 * the screen it calls its body for each frame, on the application thread, so the body may read
 * other nodes.
 *
 * {@snippet :
 * pane.setCenter(new GpuNode(gpu, frame -> gpu.render(frame.clear(), pass -> pass.draw(triangle))));
 * }
 */
public final class GpuNode extends Region {
  /** An image on one of the window's arrays. */
  private record Picture(PixelBuffer<IntBuffer> pixels, WritableImage image) {}

  private final EmbeddedWindow window;
  private final ImageView view = new ImageView();
  private final ObservableValue<Boolean> showing =
      sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::showingProperty).orElse(false);
  private final AnimationTimer timer =
      new AnimationTimer() {
        @Override
        public void handle(long now) {
          refresh();
        }
      };
  private @Nullable Picture shown;
  private @Nullable Picture spare;

  /** Creates a node whose frames {@code body} draws. It prefers a size of 640 by 480. */
  public GpuNode(Gpu gpu, Consumer<Frame> body) {
    window = new EmbeddedWindow(gpu, body);
    view.setManaged(false);
    view.setSmooth(false);
    getChildren().add(view);
    setPrefSize(640, 480);
    setFocusTraversable(true);
    showing.addListener(
        (_, _, on) -> {
          if (on) {
            timer.start();
          } else {
            timer.stop();
          }
        });
    focusedProperty()
        .addListener(
            (_, _, focused) -> {
              if (!focused) {
                window.onFocusLost();
              }
            });
    addEventHandler(MouseEvent.ANY, this::onMouse);
    addEventHandler(KeyEvent.ANY, this::onKey);
    addEventHandler(ScrollEvent.SCROLL, this::onScroll);
  }

  /** Returns what holds its settings, such as {@code window().samples(4)}, and frees its frames. */
  public EmbeddedWindow window() {
    return window;
  }

  @Override
  protected void layoutChildren() {
    view.setFitWidth(getWidth());
    view.setFitHeight(getHeight());
  }

  private void refresh() {
    Window host = getScene().getWindow();
    boolean visible = !(host instanceof Stage stage && stage.isIconified());
    for (Node node = this; node != null; node = node.getParent()) {
      visible &= node.isVisible();
    }
    if (visible) {
      window.update(getWidth(), getHeight(), host.getRenderScaleX(), this::show);
    }
  }

  @SuppressWarnings("ReferenceEquality") // An image stays on one array.
  private void show(int[] argb, int width, int height, boolean unusedTransparent) {
    Picture picture = spare;
    if (picture == null
        || picture.pixels.getBuffer().array() != argb
        || picture.pixels.getWidth() != width) {
      var pixels =
          new PixelBuffer<>(
              width, height, IntBuffer.wrap(argb), PixelFormat.getIntArgbPreInstance());
      picture = new Picture(pixels, new WritableImage(pixels));
    }
    // Null says that all of it has changed.
    picture.pixels.updateBuffer(_ -> null);
    view.setImage(picture.image);
    spare = shown;
    shown = picture;
  }

  private void onMouse(MouseEvent event) {
    window.onMouse(event.getX(), event.getY());
    boolean pressed = event.getEventType().equals(MouseEvent.MOUSE_PRESSED);
    if (pressed) {
      requestFocus();
    }
    if (pressed || event.getEventType().equals(MouseEvent.MOUSE_RELEASED)) {
      Key button =
          switch (event.getButton()) {
            case PRIMARY -> Key.MOUSE_LEFT;
            case SECONDARY -> Key.MOUSE_RIGHT;
            case MIDDLE -> Key.MOUSE_MIDDLE;
            case BACK -> Key.MOUSE_BACK;
            case FORWARD -> Key.MOUSE_FORWARD;
            default -> null;
          };
      window.onKey(button, pressed);
    }
  }

  private void onKey(KeyEvent event) {
    if (event.getEventType().equals(KeyEvent.KEY_TYPED)) {
      window.onTyped(event.getCharacter());
      return;
    }
    KeyCode code = event.getCode() == KeyCode.COMMAND ? KeyCode.META : event.getCode();
    window.onKey(
        VirtualKeys.of(code.getCode(), KEY_LOCATION_UNKNOWN),
        event.getEventType().equals(KeyEvent.KEY_PRESSED));
    if (code.isArrowKey()) {
      // They would move the focus to another node.
      event.consume();
    }
  }

  /** JavaFX gives the steps times a multiplier, and divided by the display's scale. */
  private void onScroll(ScrollEvent event) {
    double scale = getScene().getWindow().getOutputScaleX();
    window.onScroll(
        event.getDeltaX() * scale / Math.max(1, event.getMultiplierX()),
        event.getDeltaY() * scale / Math.max(1, event.getMultiplierY()));
    event.consume();
  }
}
