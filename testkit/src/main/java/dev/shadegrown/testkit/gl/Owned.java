package dev.shadegrown.testkit.gl;

import static org.lwjgl.opengl.GL45C.GL_STATIC_DRAW;
import static org.lwjgl.opengl.GL45C.glCreateBuffers;
import static org.lwjgl.opengl.GL45C.glCreateTextures;
import static org.lwjgl.opengl.GL45C.glNamedBufferData;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.lwjgl.opengl.GL45C;

/** The GL objects of one run. */
final class Owned implements AutoCloseable {
  private final List<Runnable> deletions = new ArrayList<>();

  int add(int object, IntConsumer delete) {
    deletions.add(() -> delete.accept(object));
    return object;
  }

  int buffer(ByteBuffer bytes) {
    int buffer = add(glCreateBuffers(), GL45C::glDeleteBuffers);
    glNamedBufferData(buffer, bytes, GL_STATIC_DRAW);
    return buffer;
  }

  int texture(int target) {
    return add(glCreateTextures(target), GL45C::glDeleteTextures);
  }

  @Override
  public void close() {
    deletions.forEach(Runnable::run);
  }
}
