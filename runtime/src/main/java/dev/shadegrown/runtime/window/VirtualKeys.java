package dev.shadegrown.runtime.window;

import dev.shadegrown.runtime.Key;
import java.awt.event.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Names the keys of AWT, whose codes JavaFX has too. They follow the layout, not the place. */
public final class VirtualKeys {
  private VirtualKeys() {}

  /** The key with a code and one of {@code KeyEvent}'s locations; null if it has no name. */
  public static @Nullable Key of(int code, int location) {
    if (code >= KeyEvent.VK_A && code <= KeyEvent.VK_Z) {
      return Key.valueOf(Character.toString(code));
    } else if (code >= KeyEvent.VK_0 && code <= KeyEvent.VK_9) {
      return Key.valueOf("DIGIT_" + (code - KeyEvent.VK_0));
    } else if (code >= KeyEvent.VK_NUMPAD0 && code <= KeyEvent.VK_NUMPAD9) {
      return Key.valueOf("NUMPAD_" + (code - KeyEvent.VK_NUMPAD0));
    } else if (code >= KeyEvent.VK_F1 && code <= KeyEvent.VK_F12) {
      return Key.valueOf("F" + (code - KeyEvent.VK_F1 + 1));
    }
    boolean right = location == KeyEvent.KEY_LOCATION_RIGHT;
    return switch (code) {
      case KeyEvent.VK_SHIFT -> right ? Key.RIGHT_SHIFT : Key.LEFT_SHIFT;
      case KeyEvent.VK_CONTROL -> right ? Key.RIGHT_CONTROL : Key.LEFT_CONTROL;
      case KeyEvent.VK_ALT -> right ? Key.RIGHT_ALT : Key.LEFT_ALT;
      case KeyEvent.VK_ALT_GRAPH -> Key.RIGHT_ALT;
      case KeyEvent.VK_META, KeyEvent.VK_WINDOWS -> right ? Key.RIGHT_SUPER : Key.LEFT_SUPER;
      case KeyEvent.VK_ENTER ->
          location == KeyEvent.KEY_LOCATION_NUMPAD ? Key.NUMPAD_ENTER : Key.ENTER;
      case KeyEvent.VK_SPACE -> Key.SPACE;
      case KeyEvent.VK_QUOTE -> Key.APOSTROPHE;
      case KeyEvent.VK_COMMA -> Key.COMMA;
      case KeyEvent.VK_MINUS -> Key.MINUS;
      case KeyEvent.VK_PERIOD -> Key.PERIOD;
      case KeyEvent.VK_SLASH -> Key.SLASH;
      case KeyEvent.VK_SEMICOLON -> Key.SEMICOLON;
      case KeyEvent.VK_EQUALS -> Key.EQUAL;
      case KeyEvent.VK_OPEN_BRACKET -> Key.LEFT_BRACKET;
      case KeyEvent.VK_BACK_SLASH -> Key.BACKSLASH;
      case KeyEvent.VK_CLOSE_BRACKET -> Key.RIGHT_BRACKET;
      case KeyEvent.VK_BACK_QUOTE -> Key.GRAVE_ACCENT;
      case KeyEvent.VK_ESCAPE -> Key.ESCAPE;
      case KeyEvent.VK_TAB -> Key.TAB;
      case KeyEvent.VK_BACK_SPACE -> Key.BACKSPACE;
      case KeyEvent.VK_INSERT -> Key.INSERT;
      case KeyEvent.VK_DELETE -> Key.DELETE;
      case KeyEvent.VK_RIGHT, KeyEvent.VK_KP_RIGHT -> Key.RIGHT;
      case KeyEvent.VK_LEFT, KeyEvent.VK_KP_LEFT -> Key.LEFT;
      case KeyEvent.VK_DOWN, KeyEvent.VK_KP_DOWN -> Key.DOWN;
      case KeyEvent.VK_UP, KeyEvent.VK_KP_UP -> Key.UP;
      case KeyEvent.VK_PAGE_UP -> Key.PAGE_UP;
      case KeyEvent.VK_PAGE_DOWN -> Key.PAGE_DOWN;
      case KeyEvent.VK_HOME -> Key.HOME;
      case KeyEvent.VK_END -> Key.END;
      case KeyEvent.VK_CAPS_LOCK -> Key.CAPS_LOCK;
      case KeyEvent.VK_SCROLL_LOCK -> Key.SCROLL_LOCK;
      case KeyEvent.VK_NUM_LOCK -> Key.NUM_LOCK;
      case KeyEvent.VK_PRINTSCREEN -> Key.PRINT_SCREEN;
      case KeyEvent.VK_PAUSE -> Key.PAUSE;
      case KeyEvent.VK_DECIMAL -> Key.NUMPAD_DECIMAL;
      case KeyEvent.VK_DIVIDE -> Key.NUMPAD_DIVIDE;
      case KeyEvent.VK_MULTIPLY -> Key.NUMPAD_MULTIPLY;
      case KeyEvent.VK_SUBTRACT -> Key.NUMPAD_SUBTRACT;
      case KeyEvent.VK_ADD -> Key.NUMPAD_ADD;
      case KeyEvent.VK_CONTEXT_MENU -> Key.MENU;
      default -> null;
    };
  }
}
