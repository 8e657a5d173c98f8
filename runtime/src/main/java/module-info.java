/** Runs shaders on a GPU. */
@SuppressWarnings("requires-automatic") // The jar holds a copy of TwelveMonkeys.
module dev.shadegrown.runtime {
  requires transitive dev.shadegrown;
  requires transitive dev.shadegrown.std;
  requires transitive java.desktop;
  requires static com.twelvemonkeys.imageio.core;
  requires static com.twelvemonkeys.imageio.jpeg;
  requires static com.twelvemonkeys.imageio.metadata;
  requires static com.twelvemonkeys.imageio.tiff;
  requires static com.twelvemonkeys.imageio.webp;
  requires static javafx.graphics;
  requires static org.jspecify;
  requires static org.lwjgl.glfw;
  requires static org.lwjgl.ktx;

  exports dev.shadegrown.runtime;
  exports dev.shadegrown.runtime.javafx;
  exports dev.shadegrown.runtime.parallel;
  exports dev.shadegrown.runtime.swing;
}
