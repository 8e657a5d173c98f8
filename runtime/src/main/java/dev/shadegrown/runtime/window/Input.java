package dev.shadegrown.runtime.window;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Key;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keyboard and the mouse as one frame sees them, with what happened since the last frame. */
public record Input(
    Set<Key> down,
    Set<Key> pressed,
    Set<Key> released,
    String typed,
    Vec2 mouse,
    Vec2 motion,
    Vec2 scroll) {
  static final Input NONE =
      new Input(Set.of(), Set.of(), Set.of(), "", Vec2.ZERO, Vec2.ZERO, Vec2.ZERO);

  /** Gathers events, so that a press and a release between two frames are both seen. */
  public static final class Recorder {
    private final Set<Key> down = EnumSet.noneOf(Key.class);
    private final Set<Key> pressed = EnumSet.noneOf(Key.class);
    private final Set<Key> released = EnumSet.noneOf(Key.class);
    private final StringBuilder typed = new StringBuilder();
    private Vec2 scroll = Vec2.ZERO;
    private @Nullable Vec2 lastMouse;

    public void key(@Nullable Key key, boolean isDown) {
      if (key != null && (isDown ? down.add(key) : down.remove(key))) {
        (isDown ? pressed : released).add(key);
      }
    }

    public void type(int codePoint) {
      typed.appendCodePoint(codePoint);
    }

    /** Lets go of every key, as when the keyboard goes to another component. */
    public void releaseAll() {
      released.addAll(down);
      down.clear();
    }

    public void scroll(Vec2 steps) {
      scroll = scroll.add(steps);
    }

    /** Keeps a jump of the pointer, as when it is captured, from counting as motion. */
    void forgetMouse() {
      lastMouse = null;
    }

    public Input take(Vec2 mouse) {
      Vec2 motion = lastMouse == null ? Vec2.ZERO : mouse.sub(lastMouse);
      Input input =
          new Input(
              Set.copyOf(down),
              Set.copyOf(pressed),
              Set.copyOf(released),
              typed.toString(),
              mouse,
              motion,
              scroll);
      lastMouse = mouse;
      pressed.clear();
      released.clear();
      typed.setLength(0);
      scroll = Vec2.ZERO;
      return input;
    }
  }
}
