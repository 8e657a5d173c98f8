package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.shadegrown.Builtins.ivec2;
import static dev.shadegrown.Builtins.vec2;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.sun.management.ThreadMXBean;
import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.EmbeddedWindow;
import dev.shadegrown.runtime.Frame;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import dev.shadegrown.runtime.javafx.GpuNode;
import dev.shadegrown.runtime.swing.GpuPanel;
import java.awt.EventQueue;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.StageStyle;
import javax.swing.JFrame;

/** The program that {@link WindowTest} runs in Swing and in JavaFX, both at a scale of 2. */
final class InToolkit {
  private final Gpu gpu = Gpu.open();
  private final BlockingQueue<Frame> frames = new LinkedBlockingQueue<>();
  private final Xlib x = new Xlib();
  private final Path signals;

  private InToolkit(Path signals) {
    this.signals = signals;
  }

  public static void main(String[] args) {
    int code = 0;
    try {
      InToolkit program = new InToolkit(Path.of(args[1]));
      if (args[0].equals("swing")) {
        program.exercise(EventQueue::invokeLater, program::swing);
      } else {
        Platform.startup(() -> {});
        program.exercise(Platform::runLater, program::javafx);
      }
    } catch (Exception | AssertionError failure) {
      failure.printStackTrace();
      code = 1;
    }
    System.exit(code);
  }

  private void draw(Frame frame) {
    Quarters.draw(gpu, frame);
    frames.add(frame);
  }

  private EmbeddedWindow swing() {
    GpuPanel panel = new GpuPanel(gpu, this::draw);
    JFrame window = new JFrame("swing");
    window.setUndecorated(true);
    window.add(panel);
    window.setBounds(0, 0, 100, 50);
    window.setVisible(true);
    return panel.window();
  }

  private EmbeddedWindow javafx() {
    GpuNode node = new GpuNode(gpu, this::draw);
    Stage stage = new Stage(StageStyle.UNDECORATED);
    stage.setTitle("javafx");
    stage.setScene(new Scene(new StackPane(node), 100, 50));
    stage.setX(0);
    stage.setY(0);
    stage.show();
    return node.window();
  }

  private void exercise(Executor toolkit, Supplier<EmbeddedWindow> open) throws Exception {
    // First, since it makes a window of its own, which must not be the topmost.
    Robot user = new Robot();
    EmbeddedWindow window = CompletableFuture.supplyAsync(open, toolkit).get();
    hold("opened", 200, 100);
    assertThat(until(_ -> true).scale()).isEqualTo(2);
    x.place(0, 0, 600, 380);
    toolkit.execute(() -> window.samples(4).srgb(true));
    hold("resized", 600, 380);

    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    frames.clear();
    long first = until(_ -> true).index();
    long before = threads.getTotalThreadAllocatedBytes();
    until(frame -> frame.index() == first + 20);
    assertThat((threads.getTotalThreadAllocatedBytes() - before) / 20)
        .isLessThan(600 * 380 * 4 / 8);

    // From here on, only input makes frames.
    CompletableFuture.runAsync(() -> window.animate(false), toolkit).get();
    x.pointAt(40, 60);
    until(frame -> frame.mouse().equals(vec2(40, 60)));
    user.mousePress(InputEvent.BUTTON3_DOWN_MASK);
    until(frame -> frame.wasPressed(Key.MOUSE_RIGHT));
    user.mouseRelease(InputEvent.BUTTON3_DOWN_MASK);
    until(frame -> frame.wasReleased(Key.MOUSE_RIGHT));
    user.mouseWheel(-1);
    assertThat(until(frame -> frame.scroll().y() != 0).scroll().y()).isEqualTo(1);
    user.keyPress(KeyEvent.VK_W);
    until(frame -> frame.isDown(Key.W) && frame.typed().startsWith("w"));
    user.keyRelease(KeyEvent.VK_W);
    until(frame -> frame.wasReleased(Key.W));
  }

  private void hold(String name, int width, int height) throws InterruptedException {
    until(frame -> frame.size().equals(ivec2(width, height)));
    System.out.println("showing " + name);
    until(_ -> Files.exists(signals.resolve(name)));
  }

  private Frame until(Predicate<Frame> reached) throws InterruptedException {
    Frame frame = null;
    do {
      Vec2 mouse = frame == null ? null : frame.mouse();
      frame = frames.poll(15, SECONDS);
      assertWithMessage("the next frame, with the mouse at %s", mouse).that(frame).isNotNull();
    } while (!reached.test(frame));
    return frame;
  }
}
