package dev.shadegrown.window;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec4;
import dev.shadegrown.runtime.EmbeddedWindow;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.Key;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the components of all toolkits share. */
@Timeout(60)
final class EmbeddedWindowTest {
  @Shader
  record Pick(Vec4[] colors, int index) {
    @FragmentEntry
    Vec4 color() {
      return colors[index];
    }
  }

  private final Gpu gpu = Gpu.open();
  private final EmbeddedWindowTest_PickGpu pick =
      EmbeddedWindowTest_PickGpu.bind(gpu, gpu.buffer(new Vec4[] {new Vec4(0.2f, 0, 0, 0.4f)}), 0);
  private final List<Boolean> held = new ArrayList<>();
  private final List<int[]> shown = new ArrayList<>();
  private final EmbeddedWindow window =
      new EmbeddedWindow(
          gpu,
          frame -> {
            held.add(frame.isDown(Key.A));
            gpu.render(frame.clear(), pass -> pass.draw(pick.color()));
          });

  @AfterEach
  void close() {
    gpu.close();
  }

  private void update(double width) {
    window.update(width, 2, 1.5, (argb, _, _, _) -> shown.add(argb));
  }

  private int[] next() throws InterruptedException {
    for (int count = shown.size(); shown.size() == count; Thread.sleep(1)) {
      update(3);
    }
    return shown.getLast();
  }

  @Test
  void twoArraysTakeTurns() throws InterruptedException {
    int[] first = next();
    assertThat(first).hasLength(5 * 3);
    assertThat(first[14]).isEqualTo(0xFF330000);
    assertThat(next()).isNotSameInstanceAs(first);
    window.transparent(true);
    assertThat(next()).isSameInstanceAs(first);
    assertThat(next()[14]).isEqualTo(0x66330000);
  }

  @Test
  void withoutAnimationOnlyAChangeDraws() throws InterruptedException {
    window.animate(false).onKey(Key.A, true);
    update(0);
    assertThat(held).isEmpty();
    next();
    update(3);
    window.onFocusLost();
    next();
    window.redraw();
    next();
    assertThat(held).containsExactly(true, false, false).inOrder();
  }

  @Test
  void aFailureIsThrownOnceAndTheNextFrameWorks() throws InterruptedException {
    pick.index(1);
    assertThat(assertThrows(ArrayIndexOutOfBoundsException.class, this::next))
        .hasMessageThat()
        .contains("pixel");
    update(3);
    assertThat(held).hasSize(1);
    pick.index(0);
    window.redraw();
    assertThat(next()[0]).isEqualTo(0xFF330000);
  }

  @Test
  void aClosedGpuEndsTheFramesAndIsNamedIfThereWasNone() throws InterruptedException {
    next();
    EmbeddedWindow late = new EmbeddedWindow(gpu, _ -> {});
    gpu.close();
    update(3);
    window.close();
    assertThat(
            assertThrows(
                IllegalStateException.class, () -> late.update(1, 1, 1, (_, _, _, _) -> {})))
        .hasMessageThat()
        .contains("Gpu is closed");
  }
}
