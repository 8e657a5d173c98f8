package dev.shadegrown.testkit.gl;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.opengl.GL45C.GL_INVALID_INDEX;
import static org.lwjgl.opengl.GL45C.GL_READ_WRITE;
import static org.lwjgl.opengl.GL45C.GL_RGBA32UI;
import static org.lwjgl.opengl.GL45C.GL_RGBA_INTEGER;
import static org.lwjgl.opengl.GL45C.GL_SHADER_STORAGE_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL45C.GL_UNIFORM_BUFFER;
import static org.lwjgl.opengl.GL45C.GL_UNSIGNED_INT;
import static org.lwjgl.opengl.GL45C.glBindBufferBase;
import static org.lwjgl.opengl.GL45C.glBindImageTexture;
import static org.lwjgl.opengl.GL45C.glBindSampler;
import static org.lwjgl.opengl.GL45C.glBindTextureUnit;
import static org.lwjgl.opengl.GL45C.glGetNamedBufferSubData;
import static org.lwjgl.opengl.GL45C.glGetUniformBlockIndex;
import static org.lwjgl.opengl.GL45C.glGetUniformLocation;
import static org.lwjgl.opengl.GL45C.glTextureStorage2D;
import static org.lwjgl.opengl.GL45C.glTextureSubImage2D;
import static org.lwjgl.opengl.GL45C.glUniform1i;
import static org.lwjgl.opengl.GL45C.glUniformBlockBinding;

import dev.shadegrown.Sampler;
import dev.shadegrown.Texture;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Packing;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds all of a shader's resources to the program in use. */
final class Bindings {
  private final Owned owned;
  private final Instance instance;
  private final int program;
  private final List<Runnable> readBacks = new ArrayList<>();

  private Bindings(Owned owned, Instance instance, int program) {
    this.owned = owned;
    this.instance = instance;
    this.program = program;
  }

  /** Binds, and returns what copies the written resources back into the shader object. */
  static Runnable bind(Owned owned, Instance instance, int program, int[] count) {
    Bindings bindings = new Bindings(owned, instance, program);
    for (BindEntry binding : instance.reflection().bindings()) {
      if (binding.glsl() != null && !binding.stages().isEmpty()) {
        switch (binding.resourceKind()) {
          case UNIFORM_BUFFER -> bindings.uniform(binding, binding.glsl(), count);
          case STORAGE_BUFFER -> bindings.storage(binding, binding.glsl());
          default -> bindings.image(binding, binding.glsl());
        }
      }
    }
    instance.reflection().glslSamplers().forEach(bindings::sampler);
    return () -> bindings.readBacks.forEach(Runnable::run);
  }

  private void uniform(BindEntry binding, Glsl.Binding glsl, int[] count) {
    List<TypeLayout.Member> members =
        ((TypeLayout.Struct) requireNonNull(binding.layout())).members();
    ByteBuffer bytes;
    if (binding.role() == Role.PARAMS) {
      bytes = Values.params(instance, binding, count);
    } else {
      Object value = instance.value(binding);
      bytes =
          Values.encode(
              Values.codec(value.getClass(), members.get(0).type(), Packing.UNIFORM), value, 16);
    }
    for (int i = 0; i < glsl.looseNames().size(); i++) {
      loose(glsl.looseNames().get(i), members.get(i).type(), bytes, members.get(i).offset());
    }
    int block = glGetUniformBlockIndex(program, requireNonNull(binding.structName()));
    if (block != GL_INVALID_INDEX) {
      glUniformBlockBinding(program, block, glsl.point());
      glBindBufferBase(GL_UNIFORM_BUFFER, glsl.point(), owned.buffer(bytes));
    }
  }

  private void loose(String name, TypeLayout type, ByteBuffer bytes, int at) {
    switch (type) {
      case TypeLayout.Struct struct ->
          struct
              .members()
              .forEach(m -> loose(name + "." + m.name(), m.type(), bytes, at + m.offset()));
      case TypeLayout.Array array ->
          IntStream.range(0, requireNonNull(array.length()))
              .forEach(
                  i ->
                      loose(name + "[" + i + "]", array.element(), bytes, at + i * array.stride()));
      default -> LooseUniforms.set(glGetUniformLocation(program, name), type, bytes, at);
    }
  }

  private void storage(BindEntry binding, Glsl.Binding glsl) {
    if (binding.role() == Role.SCRATCH) {
      ByteBuffer zeros = ByteBuffer.allocateDirect(requireNonNull(binding.minBindingSize()));
      glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl.point(), owned.buffer(zeros));
      return;
    }
    Object value = instance.value(binding);
    Codec<Object> codec = Values.codec(value.getClass(), binding.layout(), Packing.STORAGE);
    ByteBuffer bytes = Values.encode(codec, value, 4);
    int buffer = owned.buffer(bytes);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, glsl.point(), buffer);
    if (binding.access() == BindEntry.BufferAccess.READ_WRITE) {
      readBacks.add(
          () -> {
            glGetNamedBufferSubData(buffer, 0, bytes);
            codec.read(bytes, 0, value);
          });
    }
    Glsl.DataTexture data = glsl.dataTexture();
    if (data != null) {
      ByteBuffer rows = Values.encode(codec, value, 4 * data.width());
      int height = rows.capacity() / (4 * data.width());
      int texture = owned.texture(GL_TEXTURE_2D);
      glTextureStorage2D(texture, 1, GL_RGBA32UI, data.width() / 4, height);
      glTextureSubImage2D(
          texture, 0, 0, 0, data.width() / 4, height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, rows);
      use(data.name(), data.unit(), texture, null);
      glUniform1i(
          glGetUniformLocation(program, requireNonNull(data.lengthName())),
          codec.tailLength(value));
    }
  }

  private void image(BindEntry binding, Glsl.Binding glsl) {
    Texture image = (Texture) instance.value(binding);
    int texture = Textures.upload(owned, image, requireNonNull(binding.textureDim()));
    glBindImageTexture(
        glsl.point(), texture, 0, true, 0, GL_READ_WRITE, Formats.internal(image.format()));
    readBacks.add(() -> Textures.download(texture, image));
  }

  private void sampler(Glsl.CombinedSampler pair) {
    BindEntry binding = instance.reflection().binding(pair.texture());
    if (glGetUniformLocation(program, pair.name()) >= 0) {
      BindEntry.TextureDim shape =
          Objects.requireNonNullElse(binding.textureDim(), BindEntry.TextureDim.D2);
      Object sampler =
          pair.sampler() == null
              ? null
              : instance.value(instance.reflection().binding(pair.sampler()));
      use(
          pair.name(),
          pair.unit(),
          Textures.upload(owned, (Texture) instance.value(binding), shape),
          sampler);
    }
  }

  private void use(String uniform, int unit, int texture, @Nullable Object sampler) {
    glBindTextureUnit(unit, texture);
    glBindSampler(unit, Textures.sampler(owned, sampler == null ? Sampler.NEAREST : sampler));
    glUniform1i(glGetUniformLocation(program, uniform), unit);
  }
}
