#version 310 es
// The same loop as a shader.

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

// Something that a ray can hit.
struct ShapeStorage {
  int at0;
  int at4;
  int at8;
  int at12;
  int at16;
  int at20;
  int at24;
  int at28;
  int at32;
  int at36;
  int at40;
  int at44;
};

// A point, a direction or a colour.
struct Triple {
  float x;
  float y;
  float z;
};

struct Glass {
  float index;
};

struct Matte {
  Triple colour;
};

struct Mirror {
  Triple tint;
};

struct Tiles {
  Triple even;
  Triple odd;
};

struct Material {
  int tag;
  Glass asGlass;
  Matte asMatte;
  Mirror asMirror;
  Tiles asTiles;
};

struct Floor {
  float height;
  Material material;
};

struct Sphere {
  Triple centre;
  float radius;
  Material material;
};

// Something that a ray can hit.
struct Shape {
  int tag;
  Floor asFloor;
  Sphere asSphere;
};

struct Ray {
  Triple origin;
  Triple direction;
};

layout(std430, binding = 0) readonly buffer SceneBlock {
  ShapeStorage scene[];
};
layout(std430, binding = 1) buffer PixelsBlock {
  int pixels[];
};
layout(std140) uniform Params {
  int width;
  int height;
  int count;
  int origin;
} params;

const float EPSILON = 0.001;
const float FAR = 1e9;
const Triple SUN = Triple(-0.48, 0.8, -0.36);
const int BOUNCES = 6;

int trace_state[6];
Triple trace_tint[6];
int trace_depth[6];
float trace_cosine[6];
Triple trace_normal[6];
Triple trace_direction[6];
float trace_ratio[6];
float trace_squared[6];

const Triple EYE = Triple(0.0, 1.3, -4.5);

// a / b as in Java, rounding towards zero.
int divide(int a, int b) {
  int size = int(uint(abs(a)) / max(uint(abs(b)), 1u));
  return (a ^ b) < 0 ? -size : size;
}

Shape load_scene(int i) {
  int words = scene[i].at0;
  int words_1 = scene[i].at4;
  int words_2 = scene[i].at8;
  int words_3 = scene[i].at12;
  int words_4 = scene[i].at16;
  int words_5 = scene[i].at20;
  int words_6 = scene[i].at24;
  int words_7 = scene[i].at28;
  int words_8 = scene[i].at32;
  return Shape(
    words,
    Floor(
      intBitsToFloat(words_1),
      Material(
        words_2,
        Glass(intBitsToFloat(words_3)),
        Matte(Triple(intBitsToFloat(words_3), intBitsToFloat(words_4), intBitsToFloat(words_5))),
        Mirror(
          Triple(intBitsToFloat(words_3), intBitsToFloat(words_4), intBitsToFloat(words_5))
        ),
        Tiles(
          Triple(intBitsToFloat(words_3), intBitsToFloat(words_4), intBitsToFloat(words_5)),
          Triple(intBitsToFloat(words_6), intBitsToFloat(words_7), intBitsToFloat(words_8))
        )
      )
    ),
    Sphere(
      Triple(intBitsToFloat(words_1), intBitsToFloat(words_2), intBitsToFloat(words_3)),
      intBitsToFloat(words_4),
      Material(
        words_5,
        Glass(intBitsToFloat(words_6)),
        Matte(Triple(intBitsToFloat(words_6), intBitsToFloat(words_7), intBitsToFloat(words_8))),
        Mirror(
          Triple(intBitsToFloat(words_6), intBitsToFloat(words_7), intBitsToFloat(words_8))
        ),
        Tiles(
          Triple(intBitsToFloat(words_6), intBitsToFloat(words_7), intBitsToFloat(words_8)),
          Triple(
            intBitsToFloat(scene[i].at36),
            intBitsToFloat(scene[i].at40),
            intBitsToFloat(scene[i].at44)
          )
        )
      )
    )
  );
}

// Keeps the driver from simplifying the arithmetic around a value.
float asWritten(float a) {
  return uintBitsToFloat(min(floatBitsToUint(a), 0xfffffffeu));
}

// As in Java, NaN if a or b is.
float maxOrNaN(float a, float b) {
  return max(floatBitsToInt(a) & 0x7fffffff, floatBitsToInt(b) & 0x7fffffff) > 2139095040 ? uintBitsToFloat(0x7fc00000u) : max(a, b);
}

// As in Java, NaN if a or b is.
float minOrNaN(float a, float b) {
  return max(floatBitsToInt(a) & 0x7fffffff, floatBitsToInt(b) & 0x7fffffff) > 2139095040 ? uintBitsToFloat(0x7fc00000u) : min(a, b);
}

// As in Java, NaN if a is.
float maxWithNumber(float a, float b) {
  return (floatBitsToInt(a) & 0x7fffffff) > 2139095040 ? a : max(a, b);
}

// a % b, which some drivers get wrong for negative operands.
int remainder(int a, int b) {
  return a - divide(a, b) * b;
}

float Triple_dot(Triple triple, Triple other) {
  return triple.x * other.x + triple.y * other.y + triple.z * other.z;
}

Triple Triple_times(Triple triple, float factor) {
  return Triple(triple.x * factor, triple.y * factor, triple.z * factor);
}

Triple Triple_unit(Triple triple) {
  return Triple_times(triple, 1.0 / sqrt(Triple_dot(triple, triple)));
}

float Floor_distance(Floor floor, Ray ray) {
  float distance = (floor.height - ray.origin.y) / ray.direction.y;
  return (distance > EPSILON && distance < 30.0) ? distance : FAR;
}

Triple Triple_plus(Triple triple, Triple other) {
  return Triple(triple.x + other.x, triple.y + other.y, triple.z + other.z);
}

Triple Triple_minus(Triple triple, Triple other) {
  return Triple_plus(triple, Triple_times(other, -1.0));
}

float Sphere_distance(Sphere sphere, Ray ray) {
  Triple toCentre = Triple_minus(sphere.centre, ray.origin);
  float along = Triple_dot(toCentre, ray.direction);
  float squared = sphere.radius * sphere.radius - Triple_dot(toCentre, toCentre) + along * along;
  if (squared < 0.0) {
    return FAR;
  }
  float half_ = sqrt(squared);
  return along - half_ > EPSILON ? along - half_ : (along + half_ > EPSILON ? along + half_ : FAR);
}

// The index of the first shape that a ray hits, or -1.
int nearest(Ray ray) {
  int nearest = -1;
  float least = FAR;
  for (int i = 0; i < scene.length(); i++) {
    Shape receiver = load_scene(i);
    float distance = 0.0;
    switch (receiver.tag) {
      case 0:
        distance = Floor_distance(receiver.asFloor, ray);
        break;
      case 1:
      default:
        distance = Sphere_distance(receiver.asSphere, ray);
        break;
    }
    if (distance < asWritten(least)) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

bool isNaN(float x) {
  return (floatBitsToInt(x) & 0x7fffffff) > 2139095040;
}

int floatToIntBits(float x) {
  return isNaN(x) ? 2143289344 : floatBitsToInt(x);
}

int compare(int a, int b) {
  return a < b ? -1 : (a == b ? 0 : 1);
}

int compare_1(float a, float b) {
  int x = floatToIntBits(a);
  int y = floatToIntBits(b);
  return compare(x ^ int(uint(x >> 31) >> 1), y ^ int(uint(y >> 31) >> 1));
}

float clamp_(float value, float min, float max) {
  if (isNaN(min)) {
    return 0.0;
  }
  if (isNaN(max)) {
    return 0.0;
  }
  if (compare_1(min, max) > 0) {
    return 0.0;
  }
  return minOrNaN(maxOrNaN(value, min), max);
}

Triple Ray_at(Ray ray, float distance) {
  return Triple_plus(ray.origin, Triple_times(ray.direction, distance));
}

Triple Floor_normal(Floor floor, Triple point) {
  return Triple(0.0, 1.0, 0.0);
}

Triple Sphere_normal(Sphere sphere, Triple point) {
  return Triple_unit(Triple_minus(point, sphere.centre));
}

float light(Triple point, Triple normal) {
  bool shaded = nearest(Ray(point, SUN)) >= 0;
  float chosen = 0.0;
  if (shaded) {
    chosen = 0.0;
  } else {
    chosen = 0.8 * maxWithNumber(Triple_dot(normal, SUN), 0.0);
  }
  return 0.2 + chosen;
}

int toInt(float x) {
  int bits = floatBitsToInt(x) & 0x7fffffff;
  int saturated = bits > 2139095040 ? 0 : ((floatBitsToInt(x) >> 31) ^ 0x7fffffff);
  return bits < 1325400064 ? int(x) : saturated;
}

Triple Triple_times_1(Triple triple, Triple other) {
  return Triple(triple.x * other.x, triple.y * other.y, triple.z * other.z);
}

// log(1 + f) as 2 atanh(f / (2 + f)), by a minimax fit.
float nearOne(float f) {
  float s = f / (2.0 + f);
  float z = s * s;
  return s * (2.0 + z * (0.66666776 + z * (0.39977497 + z * 0.2987307)));
}

float log_(float x) {
  float near = nearOne(x - 1.0);
  float far = log(x);
  return abs(x - 1.0) < 0.29 ? near : far;
}

// A GPU's own loses accuracy in proportion to the argument, and may lose a NaN.
bool isBeyondOwnExp(float x) {
  return (floatBitsToInt(x) & 0x7fffffff) > 1090519040;
}

// For an exponent from -126 to 127.
float powerOfTwo(int exponent) {
  return intBitsToFloat((exponent + 127) << 23);
}

// e^x * 2^scale, which overflows only if that product does.
float scaledExp(float x, int scale) {
  float bounded = clamp(x, -110.0, 110.0);
  float k = roundEven(bounded * 1.442695);
  float rest = uintBitsToFloat(min(floatBitsToUint(bounded - k * 0.69311523), 0xfffffffeu))
    - k * 3.1946183e-5;
  int exponent = int(k) + scale;
  int half_ = floatBitsToInt(exp(uintBitsToFloat(min(floatBitsToUint(rest), 0xfffffffeu))))
    + ((exponent >> 1) << 23);
  float result = intBitsToFloat(half_) * powerOfTwo(exponent - (exponent >> 1));
  return (floatBitsToInt(x) & 0x7fffffff) > 2139095040 ? x : result;
}

float exp_(float x) {
  float result = exp(x);
  if (isBeyondOwnExp(x)) {
    result = scaledExp(x, 0);
  }
  return result;
}

float anyPower(float x, float y) {
  bool whole = y == floor(y);
  if (whole && abs(y) <= 128.0) {
    int n = int(abs(y));
    float x2 = x * x;
    float x4 = x2 * x2;
    float x8 = x4 * x4;
    float x16 = x8 * x8;
    float x32 = x16 * x16;
    float x64 = x32 * x32;
    float power = ((n & 1) != 0 ? x : 1.0) * ((n & 2) != 0 ? x2 : 1.0) * ((n & 4) != 0 ? x4 : 1.0) * ((n & 8) != 0 ? x8 : 1.0) * ((n & 16) != 0 ? x16 : 1.0) * ((n & 32) != 0 ? x32 : 1.0) * ((n & 64) != 0 ? x64 : (n == 128 ? x64 * x64 : 1.0));
    if (y >= 0.0 || abs(power) >= 1.1754944e-38) {
      return y < 0.0 ? 1.0 / power : power;
    }
  }
  float atZero = asWritten(y) > 0.0 ? 0.0 : uintBitsToFloat(0x7f800000u);
  int sign = (whole && !(y * 0.5 == floor(y * 0.5))) ? int(0x80000000u) : 0;
  float raised = pow(abs(x), y);
  if ((floatBitsToInt(y) & 0x7fffffff) > 1090519040) {
    raised = exp_(y * log_(abs(x)));
  }
  int size = floatBitsToInt(x) & 0x7fffffff;
  int magnitude = floatBitsToInt(!(x == 0.0) ? raised : atZero);
  float signed_ = intBitsToFloat(magnitude | (floatBitsToInt(x) & sign));
  bool undefined = max(size, floatBitsToInt(y) & 0x7fffffff) > 2139095040
    || (x < 0.0 && size < 2139095040 && !whole);
  return undefined ? uintBitsToFloat(0x7fc00000u) : signed_;
}

float pow_(float x, float y) {
  bool broken = !(y == floor(y)) && (floatBitsToInt(y) & 0x7fffffff) <= 1090519040;
  bool positive = uint(floatBitsToInt(x) - 8388608) < 0x7f000000u;
  if (positive && broken) {
    return pow(x, y);
  } else {
    return anyPower(x, y);
  }
}

Triple trace(Ray ray_in, int depth_in) {
  Ray ray = ray_in;
  int depth = depth_in;
  Material selector = Material(
    0,
    Glass(0.0),
    Matte(Triple(0.0, 0.0, 0.0)),
    Mirror(Triple(0.0, 0.0, 0.0)),
    Tiles(Triple(0.0, 0.0, 0.0), Triple(0.0, 0.0, 0.0))
  );
  float cosine = 0.0;
  Triple point = Triple(0.0, 0.0, 0.0);
  Triple normal = Triple(0.0, 0.0, 0.0);
  Triple direction = Triple(0.0, 0.0, 0.0);
  float ratio = 0.0;
  float squared = 0.0;
  Triple times = Triple(0.0, 0.0, 0.0);
  float share = 0.0;
  Triple result = Triple(0.0, 0.0, 0.0);
  int state = 0;
  int depth_1 = 0;
  while (true) {
    if (state == 0) {
      if (depth == BOUNCES) {
        result = Triple(0.0, 0.0, 0.0);
        state = 4;
      } else {
        int hit = nearest(ray);
        direction = ray.direction;
        if (hit < 0) {
          result = Triple_minus(
            Triple(0.8, 0.88, 1.0),
            Triple_times(Triple(0.9, 0.7, 0.2), clamp_(direction.y, 0.0, 0.7))
          );
          state = 4;
        } else {
          Shape shape = load_scene(hit);
          float distanceResult = 0.0;
          switch (shape.tag) {
            case 0:
              distanceResult = Floor_distance(shape.asFloor, ray);
              break;
            case 1:
            default:
              distanceResult = Sphere_distance(shape.asSphere, ray);
              break;
          }
          point = Ray_at(ray, distanceResult);
          Triple outward = Triple(0.0, 0.0, 0.0);
          switch (shape.tag) {
            case 0:
              outward = Floor_normal(shape.asFloor, point);
              break;
            case 1:
            default:
              outward = Sphere_normal(shape.asSphere, point);
              break;
          }
          bool entering = Triple_dot(direction, outward) < 0.0;
          normal = Triple(0.0, 0.0, 0.0);
          if (entering) {
            normal = outward;
          } else {
            normal = Triple_times(outward, -1.0);
          }
          cosine = -Triple_dot(direction, normal);
          Triple above = Triple_plus(point, Triple_times(normal, EPSILON));
          Ray reflected = Ray(above, Triple_unit(Triple_plus(direction, Triple_times(normal, 2.0 * cosine))));
          Material materialResult = Material(
            0,
            Glass(0.0),
            Matte(Triple(0.0, 0.0, 0.0)),
            Mirror(Triple(0.0, 0.0, 0.0)),
            Tiles(Triple(0.0, 0.0, 0.0), Triple(0.0, 0.0, 0.0))
          );
          switch (shape.tag) {
            case 0:
              materialResult = shape.asFloor.material;
              break;
            case 1:
            default:
              materialResult = shape.asSphere.material;
              break;
          }
          selector = materialResult;
          if (selector.tag == 1) {
            result = Triple_times(selector.asMatte.colour, light(above, normal));
            state = 4;
          } else if (selector.tag == 3) {
            int tile = toInt(floor(point.x)) + toInt(floor(point.z));
            Triple chosen = Triple(0.0, 0.0, 0.0);
            if (remainder(tile, 2) == 0) {
              chosen = selector.asTiles.even;
            } else {
              chosen = selector.asTiles.odd;
            }
            result = Triple_times(chosen, light(above, normal));
            state = 4;
          } else if (selector.tag == 2) {
            Ray rayNext = reflected;
            int depthNext = depth + 1;
            if (depth_1 >= 6) {
              return Triple(0.0, 0.0, 0.0);
            }
            state = 1;
            trace_state[depth_1] = state;
            trace_tint[depth_1] = selector.asMirror.tint;
            depth_1++;
            ray = rayNext;
            depth = depthNext;
            state = 0;
          } else {
            ratio = entering ? 1.0 / selector.asGlass.index : selector.asGlass.index;
            squared = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
            Ray rayNext = reflected;
            int depthNext = depth + 1;
            if (depth_1 >= 6) {
              return Triple(0.0, 0.0, 0.0);
            }
            state = 2;
            trace_state[depth_1] = state;
            trace_depth[depth_1] = depth;
            trace_cosine[depth_1] = cosine;
            trace_tint[depth_1] = point;
            trace_normal[depth_1] = normal;
            trace_direction[depth_1] = direction;
            trace_ratio[depth_1] = ratio;
            trace_squared[depth_1] = squared;
            depth_1++;
            ray = rayNext;
            depth = depthNext;
            state = 0;
          }
        }
      }
    }
    if (state == 4) {
      if (depth_1 == 0) {
        break;
      }
      depth_1--;
      state = trace_state[depth_1];
    }
    if (state == 1) {
      selector.asMirror.tint = trace_tint[depth_1];
      result = Triple_times_1(selector.asMirror.tint, result);
      state = 4;
    }
    if (state == 2) {
      depth = trace_depth[depth_1];
      cosine = trace_cosine[depth_1];
      point = trace_tint[depth_1];
      normal = trace_normal[depth_1];
      direction = trace_direction[depth_1];
      ratio = trace_ratio[depth_1];
      squared = trace_squared[depth_1];
      Triple mirrored = result;
      if (squared <= 0.0) {
        result = mirrored;
        state = 4;
      } else {
        Triple bent = Triple_plus(
          Triple_times(direction, ratio),
          Triple_times(normal, ratio * cosine - sqrt(squared))
        );
        Ray refracted = Ray(Triple_minus(point, Triple_times(normal, EPSILON)), Triple_unit(bent));
        share = 0.04 + 0.96 * pow_(1.0 - cosine, 5.0);
        times = Triple_times(mirrored, share);
        Ray rayNext = refracted;
        int depthNext = depth + 1;
        if (depth_1 >= 6) {
          return Triple(0.0, 0.0, 0.0);
        }
        state = 3;
        trace_state[depth_1] = state;
        trace_tint[depth_1] = times;
        trace_cosine[depth_1] = share;
        depth_1++;
        ray = rayNext;
        depth = depthNext;
        state = 0;
      }
    }
    if (state == 3) {
      times = trace_tint[depth_1];
      share = trace_cosine[depth_1];
      result = Triple_plus(times, Triple_times(result, 1.0 - share));
      state = 4;
    }
  }
  return result;
}

float nearestWhole(float x) {
  float below = floor(x);
  return below + (x - below >= 0.5 ? 1.0 : 0.0);
}

int round_(float x) {
  return toInt(nearestWhole(x));
}

int level(float light) {
  return round_(255.0 * sqrt(clamp_(light, 0.0, 1.0)));
}

int pixel(int x, int y, int width, int height) {
  Triple through = Triple(
    (float(x) + 0.5 - float(width) / 2.0) / float(height),
    0.38 - (float(y) + 0.5) / float(height),
    1.3
  );
  Triple colour = trace(Ray(EYE, Triple_unit(through)), 0);
  return (level(colour.x) << 16) | (level(colour.y) << 8) | level(colour.z);
}

// Traces one pixel.
void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  pixels[i] = pixel(remainder(i, params.width), divide(i, params.width), params.width, params.height);
}
