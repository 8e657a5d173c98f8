package dev.shadegrown.testkit.gl;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL45C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_CCW;
import static org.lwjgl.opengl.GL45C.GL_COLOR_ATTACHMENT0;
import static org.lwjgl.opengl.GL45C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL45C.GL_CULL_FACE;
import static org.lwjgl.opengl.GL45C.GL_CW;
import static org.lwjgl.opengl.GL45C.GL_DEPTH_ATTACHMENT;
import static org.lwjgl.opengl.GL45C.GL_DEPTH_BUFFER_BIT;
import static org.lwjgl.opengl.GL45C.GL_DEPTH_COMPONENT32F;
import static org.lwjgl.opengl.GL45C.GL_FLOAT;
import static org.lwjgl.opengl.GL45C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL45C.GL_RENDERBUFFER;
import static org.lwjgl.opengl.GL45C.GL_RGBA;
import static org.lwjgl.opengl.GL45C.GL_RGBA32F;
import static org.lwjgl.opengl.GL45C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL45C.glBindBuffer;
import static org.lwjgl.opengl.GL45C.glBindFramebuffer;
import static org.lwjgl.opengl.GL45C.glBindVertexArray;
import static org.lwjgl.opengl.GL45C.glClear;
import static org.lwjgl.opengl.GL45C.glCreateFramebuffers;
import static org.lwjgl.opengl.GL45C.glCreateRenderbuffers;
import static org.lwjgl.opengl.GL45C.glCreateVertexArrays;
import static org.lwjgl.opengl.GL45C.glDisable;
import static org.lwjgl.opengl.GL45C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL45C.glEnable;
import static org.lwjgl.opengl.GL45C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL45C.glFramebufferRenderbuffer;
import static org.lwjgl.opengl.GL45C.glFrontFace;
import static org.lwjgl.opengl.GL45C.glGetAttribLocation;
import static org.lwjgl.opengl.GL45C.glGetUniformLocation;
import static org.lwjgl.opengl.GL45C.glNamedRenderbufferStorage;
import static org.lwjgl.opengl.GL45C.glReadPixels;
import static org.lwjgl.opengl.GL45C.glUniform1f;
import static org.lwjgl.opengl.GL45C.glVertexAttribDivisor;
import static org.lwjgl.opengl.GL45C.glVertexAttribIPointer;
import static org.lwjgl.opengl.GL45C.glVertexAttribPointer;
import static org.lwjgl.opengl.GL45C.glViewport;

import dev.shadegrown.ChannelType;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.VertexLayout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.lwjgl.opengl.GL45C;

/** One draw of triangles into a float target that is cleared to zero, with a depth test. */
public final class Draw {
  private final Instance instance;
  private final EntryPoint vertex;
  private final EntryPoint fragment;
  private List<Object> buffers = List.of();
  private int vertices = 3;
  private int instances = 1;
  private boolean cullBack;
  private boolean asEngine;

  Draw(Instance instance, String vertex, String fragment) {
    this.instance = instance;
    this.vertex = instance.reflection().entry(vertex);
    this.fragment = instance.reflection().entry(fragment);
  }

  /** Sets the number of vertices, which is 3 otherwise, and an array for each vertex buffer. */
  public Draw vertices(int count, Object... arrays) {
    vertices = count;
    buffers = List.of(arrays);
    return this;
  }

  /** Sets the number of instances. */
  public Draw instances(int count) {
    instances = count;
    return this;
  }

  /** Drops the triangles that WebGPU would call clockwise. */
  public Draw cullBack() {
    cullBack = true;
    return this;
  }

  /** Sets none of the uniforms that describe the target, like an engine that does not know them. */
  public Draw asEngine() {
    asEngine = true;
    return this;
  }

  /** Draws into a texture, and returns its RGBA texels from v = 0 on. */
  public float[] toTexture(int width, int height) {
    return draw(width, height, true);
  }

  /** Draws as on a screen, and returns the RGBA pixels that a viewer sees, from the top row on. */
  public float[] toScreen(int width, int height) {
    float[] fromBottom = draw(width, height, false);
    float[] fromTop = new float[fromBottom.length];
    int row = 4 * width;
    for (int y = 0; y < height; y++) {
      System.arraycopy(fromBottom, (height - 1 - y) * row, fromTop, y * row, row);
    }
    return fromTop;
  }

  private float[] draw(int width, int height, boolean intoTexture) {
    return Context.call(
        owned -> {
          int program = instance.link(owned, List.of(vertex, fragment));
          Bindings.bind(owned, instance, program, new int[3]);
          Glsl.Target target = requireNonNull(instance.reflection().glslTarget());
          if (!asEngine) {
            glUniform1f(glGetUniformLocation(program, target.flipY()), intoTexture ? 1 : 0);
            glUniform1f(glGetUniformLocation(program, target.height()), height);
            glUniform1f(glGetUniformLocation(program, target.zeroToOneDepth()), 1);
          }
          glBindVertexArray(owned.add(glCreateVertexArrays(), GL45C::glDeleteVertexArrays));
          vertex.vertexBuffers().forEach(layout -> attributes(owned, program, layout));
          glBindFramebuffer(
              GL_FRAMEBUFFER, owned.add(glCreateFramebuffers(), GL45C::glDeleteFramebuffers));
          attach(owned, GL_COLOR_ATTACHMENT0, GL_RGBA32F, width, height);
          attach(owned, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, width, height);
          glViewport(0, 0, width, height);
          glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
          glFrontFace(intoTexture ? GL_CW : GL_CCW);
          if (cullBack) {
            glEnable(GL_CULL_FACE);
          } else {
            glDisable(GL_CULL_FACE);
          }
          glDrawArraysInstanced(GL_TRIANGLES, 0, vertices, instances);
          float[] pixels = new float[4 * width * height];
          glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, pixels);
          return pixels;
        });
  }

  private static void attach(Owned owned, int attachment, int format, int width, int height) {
    int buffer = owned.add(glCreateRenderbuffers(), GL45C::glDeleteRenderbuffers);
    glNamedRenderbufferStorage(buffer, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  }

  private void attributes(Owned owned, int program, VertexLayout layout) {
    Object array = buffers.get(layout.slot());
    ByteBuffer bytes = Values.codec(array.getClass(), null, layout.packing()).encode(array);
    glBindBuffer(GL_ARRAY_BUFFER, owned.buffer(bytes));
    for (VertexLayout.Input input : layout.attributes()) {
      int location = glGetAttribLocation(program, input.glslName());
      if (location < 0) {
        continue;
      }
      VertexFormat format =
          Stream.of(VertexFormat.values())
              .filter(f -> f.spelling().equals(input.format()))
              .findFirst()
              .orElseThrow();
      ChannelType channel = format.channelType();
      int type = Formats.type(channel, format.bytesPerChannel());
      glEnableVertexAttribArray(location);
      if (Formats.integer(channel)) {
        glVertexAttribIPointer(
            location, format.channels(), type, layout.arrayStride(), input.offset());
      } else {
        boolean normalized = channel != ChannelType.FLOAT;
        glVertexAttribPointer(
            location, format.channels(), type, normalized, layout.arrayStride(), input.offset());
      }
      glVertexAttribDivisor(location, layout.stepMode() == VertexLayout.StepMode.INSTANCE ? 1 : 0);
    }
  }
}
