package dev.shadegrown.window;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.LongStream;

/** A second client of the test's own X server, which plays the user and the window manager. */
final class Xlib {
  private static final int KEY_PRESS = 2;
  private static final int BUTTON_PRESS = 4;
  private static final int CLIENT_MESSAGE = 33;
  private static final int RESOURCE_MANAGER = 23;
  private static final int STRING = 31;
  private static final int Z_PIXMAP = 2;

  private final Arena arena = Arena.global();
  private final SymbolLookup library = SymbolLookup.libraryLookup("libX11.so.6", arena);
  private final long display = call("XOpenDisplay", 0);
  private final long root = call("XDefaultRootWindow", display);
  private long time = 1000;

  /** Sets the density that programs read when they connect; 96 is a scale of 1. */
  void dotsPerInch(int dots) {
    String text = "Xft.dpi: " + dots + "\n";
    send("XChangeProperty", root, RESOURCE_MANAGER, STRING, 8, 0, text(text), text.length());
  }

  void place(int x, int y, int width, int height) {
    send("XMoveResizeWindow", window(), x, y, width, height);
  }

  void pointAt(int x, int y) {
    send("XWarpPointer", 0, window(), 0, 0, 0, 0, x, y);
  }

  void key(char symbol, boolean down) {
    input(KEY_PRESS + (down ? 0 : 1), (int) call("XKeysymToKeycode", display, symbol) & 255);
  }

  void button(int number, boolean down) {
    input(BUTTON_PRESS + (down ? 0 : 1), number);
  }

  void clickClose() {
    MemorySegment event = event(CLIENT_MESSAGE);
    event.set(JAVA_LONG, 40, call("XInternAtom", display, text("WM_PROTOCOLS"), 0));
    event.set(JAVA_INT, 48, 32);
    event.set(JAVA_LONG, 56, call("XInternAtom", display, text("WM_DELETE_WINDOW"), 0));
    send("XSendEvent", window(), 0, 0, event.address());
  }

  /** The window's top left pixel as 0xAARRGGBB; its alpha is 0 if the window has none. */
  int corner() {
    long image = call("XGetImage", display, window(), 0, 0, 1, 1, -1, Z_PIXMAP);
    return (int) call("XGetPixel", image, 0, 0);
  }

  /** The topmost window that has a title, or 0. */
  long window() {
    MemorySegment out = arena.allocate(JAVA_LONG, 5);
    long at = out.address();
    call("XQueryTree", display, root, at, at + 8, at + 16, at + 24);
    long[] children =
        out.get(ADDRESS, 16).reinterpret(8L * out.get(JAVA_INT, 24)).toArray(JAVA_LONG);
    for (int i = children.length - 1; i >= 0; i--) {
      if ((int) call("XFetchName", display, children[i], at + 32) != 0) {
        return children[i];
      }
    }
    return 0;
  }

  private void input(int type, int detail) {
    MemorySegment event = event(type);
    event.set(JAVA_LONG, 56, time += 100);
    event.set(JAVA_INT, 84, detail);
    send("XSendEvent", window(), 0, 0, event.address());
  }

  private MemorySegment event(int type) {
    MemorySegment event = arena.allocate(JAVA_LONG, 24);
    event.set(JAVA_INT, 0, type);
    event.set(JAVA_LONG, 32, window());
    return event;
  }

  private long text(String text) {
    return arena.allocateFrom(text).address();
  }

  private void send(String function, long... arguments) {
    call(function, LongStream.concat(LongStream.of(display), Arrays.stream(arguments)).toArray());
    call("XSync", display, 0);
  }

  private long call(String function, long... arguments) {
    var descriptor =
        FunctionDescriptor.of(
            JAVA_LONG,
            Collections.nCopies(arguments.length, JAVA_LONG).toArray(MemoryLayout[]::new));
    try {
      return (long)
          Linker.nativeLinker()
              .downcallHandle(library.find(function).orElseThrow(), descriptor)
              .invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    } catch (Throwable failure) {
      throw new AssertionError(function, failure);
    }
  }
}
