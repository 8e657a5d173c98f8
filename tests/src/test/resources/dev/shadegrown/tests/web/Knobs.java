import static dev.shadegrown.Builtins.*;

import dev.shadegrown.*;

enum Channel {
  RED,
  BLUE
}

/**
 * Shows its {@link #tint() tint} in <b>one</b> {@link Channel}. <p>Nothing &amp; more.
 *
 * @param tint default vec3(1, 0.5, 0.25)
 * @param channel default Channel.BLUE
 * @param gain default {@code 0.5}
 * @param reach from 0.0f to 4.0f
 */
@Shader
record Hinted(Vec3 tint, Channel channel, float gain, float reach) {
  @FragmentEntry
  Vec4 fragment() {
    return vec4(tint.mul(vec3(gain, reach / 4, channel == Channel.BLUE ? 1 : 0)), 1);
  }
}

/** On one line. @param red default 0.2 @param green default 0.4 */
@Shader
record OneLine(float red, float green, /** default 0.6 */ float blue) {
  @FragmentEntry
  Vec4 fragment() {
    return vec4(red, green, blue, 1);
  }
}

/**
 * @param t how far to blend, from 0 to 1
 * @param width how thick the line is
 */
@Shader
record Ambiguous(float t, float width, Mat2 turn, float time, Vec2 size, int steps) {
  @FragmentEntry
  Vec4 fragment() {
    return vec4(t, width * 0.2f, turn.c1().x() + 0 * (time + size.x() + steps), 1);
  }
}

@Shader
record Sized(float width, float height) {
  @FragmentEntry
  Vec4 fragment(@FragCoord Vec4 at) {
    return vec4(at.x() / width, at.y() / height, 0, 1);
  }
}

@Shader
record Palette(@Uniform Colours colours) {
  /**
   * @param stops default (0.2, 0.4, 0.6)
   */
  record Colours(@Length(3) float[] stops, @Length(40) Vec4[] many) {}

  @FragmentEntry
  Vec4 fragment() {
    return vec4(colours.stops()[0], colours.stops()[1], colours.stops()[2], colours.many()[39].w());
  }
}

@Shader
record Textures(
    Texture1D<Vec4> line,
    Texture3D<Vec4> volume,
    TextureCube<Vec4> sky,
    Texture2DArray<IVec4> layers,
    DepthTexture2D shadow,
    ComparisonSampler compare,
    ExternalTexture video,
    long big) {
  record Targets(Vec4 color, @Location(2) UVec2 id, @FragDepth float depth) {}

  static final Vec2[] CORNERS = {
    vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(0, 1), vec2(1, 0), vec2(1, 1)
  };

  static Vec2 corner(int index) {
    return CORNERS[index];
  }

  @VertexEntry
  Vec4 vertex(@VertexIndex int index) {
    return vec4(corner(index), 0, 1);
  }

  @FragmentEntry
  Targets fragment() {
    return new Targets(vec4(1), uvec2((int) big, 0), 0.5f);
  }
}
