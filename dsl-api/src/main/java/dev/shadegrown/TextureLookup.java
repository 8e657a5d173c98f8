package dev.shadegrown;

import org.jspecify.annotations.Nullable;

/** One use of a sampler on the JVM: addressing, filtering, gathering and comparing. */
final class TextureLookup {
  private static final int[] GATHER_ORDER = {2, 3, 1, 0};

  private final Texels texels;
  private final SamplerState state;
  private final boolean cube;
  private final int layer;
  private final Vec3 direction;
  private final Vec3 at;
  private final int face;
  private IVec3 offset = IVec3.ZERO;
  private @Nullable CompareFunction compare;
  private float reference;

  TextureLookup(Texels texels, SamplerState state, float x, float y, float z, int layer) {
    this.texels = texels;
    this.state = state;
    cube = texels.shape == Texels.Shape.CUBE || texels.shape == Texels.Shape.CUBE_ARRAY;
    this.layer = Builtins.clamp(layer, 0, texels.depth(0) / (cube ? 6 : 1) - 1);
    direction = new Vec3(x, y, z);
    face = cube ? CubeFaces.faceOf(direction) : 0;
    at = cube ? CubeFaces.project(face, direction) : direction;
  }

  TextureLookup offset(int x, int y, int z) {
    offset = new IVec3(x, y, z);
    return this;
  }

  TextureLookup compare(CompareFunction function, float value) {
    compare = function;
    reference = value;
    return this;
  }

  Vec4 sample(float[] ddx, float[] ddy) {
    return sample(Builtins.log2(Math.max(footprint(ddx), footprint(ddy))));
  }

  Vec4 sample(float levelOfDetail) {
    texels.expect(Vec4.class);
    float detail = Builtins.clamp(levelOfDetail, state.lodMin(), state.lodMax());
    FilterMode filter = detail > 0 ? state.minFilter() : state.magFilter();
    float level = Math.min(detail, (float) (texels.levels() - 1));
    if (state.mipmapFilter() == FilterMode.NEAREST) {
      return filter((int) Math.ceil(level - 0.5f), filter);
    }
    int lower = (int) level;
    float blend = level - (float) lower;
    return blend == 0
        ? filter(lower, filter)
        : filter(lower, filter).mix(filter(lower + 1, filter), blend);
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // Factories match T to the format.
  <T> T gather(int channel) {
    IVec3 first = scaled(0).sub(0.5f).floor().toIVec3();
    float[] floats = new float[4];
    int[] ints = new int[4];
    for (int i = 0; i < 4; i++) {
      IVec3 texel = first.add(corner(GATHER_ORDER[i]));
      if (texels.holdsFloats()) {
        floats[i] = fetch(texel, 0).get(channel);
      } else {
        IVec3 place = address(texel, 0);
        ints[i] = texels.getInt(place.x(), place.y(), place.z(), 0, channel);
      }
    }
    return (T)
        (texels.holdsFloats()
            ? new Vec4(floats[0], floats[1], floats[2], floats[3])
            : texels.integers(ints[0], ints[1], ints[2], ints[3]));
  }

  /** How many texels a step of one pixel crosses. */
  private float footprint(float[] derivative) {
    Vec3 step = new Vec3(derivative[0], derivative[1], derivative.length > 2 ? derivative[2] : 0);
    return (cube ? CubeFaces.project(face, direction.add(step)).sub(at) : step)
        .mul(size(0))
        .length();
  }

  private Vec3 size(int level) {
    return new IVec3(texels.width(level), texels.height(level), texels.depth(level)).toVec3();
  }

  private Vec3 scaled(int level) {
    return at.mul(size(level)).add(offset.toVec3());
  }

  private static IVec3 corner(int index) {
    return new IVec3(index & 1, index >> 1 & 1, index >> 2);
  }

  private Vec4 filter(int level, FilterMode filter) {
    if (filter == FilterMode.NEAREST) {
      IVec3 texel = scaled(level).floor().toIVec3();
      return fetch(cube ? texel.clamp(0, texels.width(level) - 1) : texel, level);
    }
    Vec3 position = scaled(level).sub(0.5f);
    IVec3 first = position.floor().toIVec3();
    Vec3 blend = position.fract();
    Vec4 near = bilinear(first, blend, level);
    return texels.shape == Texels.Shape.D3
        ? near.mix(bilinear(first.add(corner(4)), blend, level), blend.z())
        : near;
  }

  private Vec4 bilinear(IVec3 first, Vec3 blend, int level) {
    Vec4 top = fetch(first, level).mix(fetch(first.add(corner(1)), level), blend.x());
    Vec4 bottom =
        fetch(first.add(corner(2)), level).mix(fetch(first.add(corner(3)), level), blend.x());
    return top.mix(bottom, blend.y());
  }

  private Vec4 fetch(IVec3 texel, int level) {
    IVec3 inside = texel.clamp(0, texels.width(level) - 1);
    if (cube && inside.x() != texel.x() && inside.y() != texel.y()) {
      // Only three faces meet at a corner of the cube, so the fourth texel is their mean.
      return fetch(inside, level)
          .add(fetch(inside.withX(texel.x()), level))
          .add(fetch(inside.withY(texel.y()), level))
          .div(3);
    }
    IVec3 place = address(texel, level);
    Vec4 value = texels.load(place.x(), place.y(), place.z(), level);
    return compare == null ? value : value.withX(passes(compare, value.x()) ? 1 : 0);
  }

  private IVec3 address(IVec3 texel, int level) {
    if (cube) {
      IVec3 place = CubeFaces.wrap(face, texel.x(), texel.y(), texels.width(level));
      return place.withZ(6 * layer + place.z());
    }
    return new IVec3(
        wrap(state.addressU(), texel.x(), texels.width(level)),
        wrap(state.addressV(), texel.y(), texels.height(level)),
        texels.shape == Texels.Shape.D3
            ? wrap(state.addressW(), texel.z(), texels.depth(level))
            : layer);
  }

  private static int wrap(AddressMode mode, int index, int size) {
    return switch (mode) {
      case CLAMP_TO_EDGE -> Builtins.clamp(index, 0, size - 1);
      case REPEAT -> Math.floorMod(index, size);
      case MIRROR_REPEAT -> {
        int phase = Math.floorMod(index, 2 * size);
        yield Math.min(phase, 2 * size - 1 - phase);
      }
    };
  }

  private boolean passes(CompareFunction function, float stored) {
    return switch (function) {
      case NEVER -> false;
      case LESS -> reference < stored;
      case EQUAL -> reference == stored;
      case LESS_EQUAL -> reference <= stored;
      case GREATER -> reference > stored;
      case NOT_EQUAL -> reference != stored;
      case GREATER_EQUAL -> reference >= stored;
      case ALWAYS -> true;
    };
  }
}
