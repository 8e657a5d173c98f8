#version 310 es

precision highp float;
precision highp int;
layout(local_size_x = 8, local_size_y = 8) in;

const int Finish_MATTE = 0;
const int Finish_METAL = 1;
const int Finish_GLASS = 2;
const int Finish_LAMP = 3;

struct Sphere {
  vec3 centre;
  float radius;
  int finish;
  vec3 color;
};

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

// A PCG random number generator. Make one in each invocation, as in new Rng(seed, index),
// or keep an array of them in a buffer. Each stream repeats after 2^32 numbers. Not for secrets.
struct Rng {
  // The position in the stream.
  int state;
  // Which stream this is; any odd number.
  int increment;
};

struct Ray {
  vec3 origin;
  vec3 direction;
};

struct Hit {
  float distance;
  vec3 normal;
  int finish;
  vec3 color;
};

layout(std430, binding = 0) readonly buffer SpheresBlock {
  Sphere spheres[];
};
layout(std430, binding = 1) buffer SumsBlock {
  int sums[][4];
};
layout(std140) uniform Params {
  Camera camera;
  ivec2 size;
  int pass_;
  ivec2 count;
  ivec2 origin;
} params;

const float FAR = 10000.0;
const float PI_F = 3.1415927;

bool ownSlots = false;

// a / b as in Java, rounding towards zero.
int divide(int a, int b) {
  int size = int(uint(abs(a)) / max(uint(abs(b)), 1u));
  return (a ^ b) < 0 ? -size : size;
}

vec4 load_sums(int i) {
  return vec4(
    intBitsToFloat(sums[i][0]),
    intBitsToFloat(sums[i][1]),
    intBitsToFloat(sums[i][2]),
    intBitsToFloat(sums[i][3])
  );
}

void store_sums(int i, vec4 value) {
  sums[i][0] = floatBitsToInt(value.x);
  sums[i][1] = floatBitsToInt(value.y);
  sums[i][2] = floatBitsToInt(value.z);
  sums[i][3] = floatBitsToInt(value.w);
}

void sums_x_add(int i, float amount) {
  int carried = floatBitsToInt(amount);
  bool more = true;
  while (more) {
    int taken = atomicExchange(sums[i][0], int(0x80000000u));
    carried = atomicExchange(
      sums[i][0],
      floatBitsToInt(intBitsToFloat(taken) + intBitsToFloat(carried))
    );
    more = (carried & 0x7fffffff) != 0;
  }
}

void sums_y_add(int i, float amount) {
  int carried = floatBitsToInt(amount);
  bool more = true;
  while (more) {
    int taken = atomicExchange(sums[i][1], int(0x80000000u));
    carried = atomicExchange(
      sums[i][1],
      floatBitsToInt(intBitsToFloat(taken) + intBitsToFloat(carried))
    );
    more = (carried & 0x7fffffff) != 0;
  }
}

void sums_z_add(int i, float amount) {
  int carried = floatBitsToInt(amount);
  bool more = true;
  while (more) {
    int taken = atomicExchange(sums[i][2], int(0x80000000u));
    carried = atomicExchange(
      sums[i][2],
      floatBitsToInt(intBitsToFloat(taken) + intBitsToFloat(carried))
    );
    more = (carried & 0x7fffffff) != 0;
  }
}

void sums_w_add(int i, float amount) {
  int carried = floatBitsToInt(amount);
  bool more = true;
  while (more) {
    int taken = atomicExchange(sums[i][3], int(0x80000000u));
    carried = atomicExchange(
      sums[i][3],
      floatBitsToInt(intBitsToFloat(taken) + intBitsToFloat(carried))
    );
    more = (carried & 0x7fffffff) != 0;
  }
}

// a % b, which some drivers get wrong for negative operands.
int remainder(int a, int b) {
  return a - divide(a, b) * b;
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
int permute(int state) {
  int word = (int(uint(state) >> ((int(uint(state) >> 28) + 4) & 31)) ^ state) * 277803737;
  return int(uint(word) >> 22) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
int hash(int x) {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
int hash_1(int x, int y) {
  return hash(x + hash(y));
}

// Starts one of the many streams of a seed, such as the one for an item or a pixel.
Rng Rng_new(int seed, int stream) {
  return Rng(hash_1(seed, stream), hash(stream) | 1);
}

// Returns 32 random bits.
int Rng_nextInt(inout Rng rng) {
  rng.state = rng.state * 747796405 + rng.increment;
  return permute(rng.state);
}

// Turns random bits into a float from 0 to below 1.
float unit(int bits) {
  return float(int(uint(bits) >> 8)) * 5.9604645e-8;
}

// Returns a float from 0 to below 1.
float Rng_nextFloat(inout Rng rng) {
  return unit(Rng_nextInt(rng));
}

// Returns a point in the unit square.
vec2 Rng_nextVec2(inout Rng rng) {
  float nextFloat = Rng_nextFloat(rng);
  return vec2(nextFloat, Rng_nextFloat(rng));
}

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
vec3 Camera_world(Camera camera, vec2 screen, float depth) {
  vec4 point = camera.inverse * vec4(screen, depth, 1.0);
  return point.xyz / point.w;
}

// The direction in which the eye looks through a place on the screen.
vec3 Camera_ray(Camera camera, vec2 screen) {
  return normalize(Camera_world(camera, screen, 0.9) - camera.eye);
}

vec3 Ray_at(Ray ray, float distance) {
  return ray.origin + ray.direction * distance;
}

Hit skyOrFloor(Ray ray) {
  float up = ray.direction.y;
  float toFloor = up < -0.001 ? -ray.origin.y / up : FAR;
  if (toFloor < FAR) {
    ivec2 tile = ivec2(floor(Ray_at(ray, toFloor).xz));
    return Hit(
      toFloor,
      vec3(0.0, 1.0, 0.0),
      Finish_MATTE,
      vec3(remainder(tile.x + tile.y, 2) == 0 ? 0.3 : 0.12)
    );
  }
  vec3 dusk = mix(vec3(0.6, 0.3, 0.18), vec3(0.04, 0.1, 0.3), sqrt(clamp(up, 0.0, 1.0)));
  float sun = smoothstep(0.85, 0.95, dot(ray.direction, vec3(-0.6804138, 0.6804138, 0.2721655)));
  return Hit(FAR, vec3(0.0), Finish_LAMP, dusk + vec3(6.0, 5.0, 3.6) * sun);
}

// Returns where a ray meets this sphere, unless it has met something nearer.
Hit Sphere_hit(Sphere sphere, Ray ray, Hit nearest) {
  float middle = dot(sphere.centre - ray.origin, ray.direction);
  vec3 part = Ray_at(ray, middle) - sphere.centre;
  float halfSquared = sphere.radius * sphere.radius - dot(part, part);
  if (halfSquared < 0.0) {
    return nearest;
  }
  float half_ = sqrt(halfSquared);
  float distance = middle - half_ > 0.002 ? middle - half_ : middle + half_;
  if (distance < 0.002 || distance > nearest.distance) {
    return nearest;
  }
  return Hit(
    distance,
    normalize(Ray_at(ray, distance) - sphere.centre),
    sphere.finish,
    sphere.color
  );
}

Hit scene(Ray ray) {
  Hit nearest = skyOrFloor(ray);
  for (int index = 0; index < spheres.length(); index++) {
    Sphere sphere = spheres[index];
    nearest = Sphere_hit(sphere, ray, nearest);
  }
  return nearest;
}

// Returns a float from low to high.
float Rng_nextFloat_1(inout Rng rng, float low, float high) {
  return low + (high - low) * Rng_nextFloat(rng);
}

// Returns a direction in the plane.
vec2 Rng_onCircle(inout Rng rng) {
  float angle = Rng_nextFloat_1(rng, -3.1415927, PI_F);
  return vec2(cos(angle), sin(angle));
}

// Returns a direction in space.
vec3 Rng_onSphere(inout Rng rng) {
  float z = Rng_nextFloat_1(rng, -1.0, 1.0);
  return vec3(Rng_onCircle(rng) * sqrt(1.0 - z * z), z);
}

// Returns a point in the ball of radius 1, evenly by volume.
vec3 Rng_inSphere(inout Rng rng) {
  vec3 onSphere = Rng_onSphere(rng);
  return onSphere * pow(1.0 - Rng_nextFloat(rng), 0.33333334);
}

vec3 throughGlass(vec3 direction, vec3 outward, inout Rng rng) {
  bool entering = dot(direction, outward) < 0.0;
  vec3 normal = entering ? outward : -outward;
  vec3 bent = refract(direction, normal, entering ? 0.6666667 : 1.5);
  float mirrored = 0.04 + 0.96 * pow(clamp(1.0 + dot(direction, normal), 0.0, 1.0), 5.0);
  bool either = dot(bent, bent) == 0.0;
  if (!either) {
    either = Rng_nextFloat(rng) < mirrored;
  }
  return either ? reflect(direction, normal) : bent;
}

// Returns a direction about a unit normal, weighted by the cosine: a diffuse bounce.
vec3 Rng_cosineHemisphere(inout Rng rng, vec3 normal) {
  return normalize(normal + Rng_onSphere(rng) * 0.9999);
}

// Follows one random path from the eye until it finds a lamp.
vec3 radiance(Ray ray_in, inout Rng rng) {
  Ray ray = ray_in;
  vec3 kept = vec3(1.0);
  for (int bounce = 0; bounce < 12; bounce++) {
    Hit hit = scene(ray);
    kept *= hit.color;
    if (hit.finish == Finish_LAMP) {
      return kept;
    }
    vec3 onward = vec3(0.0);
    switch (hit.finish) {
      case Finish_METAL:
        onward = reflect(ray.direction, hit.normal) + Rng_inSphere(rng) * 0.06;
        break;
      case Finish_GLASS:
        onward = throughGlass(ray.direction, hit.normal, rng);
        break;
      default:
        onward = Rng_cosineHemisphere(rng, hit.normal);
        break;
    }
    ray = Ray(Ray_at(ray, hit.distance), normalize(onward));
  }
  return vec3(0.0);
}

void main() {
  ownSlots = params.size.x >= params.count.x;
  ivec2 pixel = params.origin + ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, params.count))) {
    return;
  }
  int i = pixel.y * params.size.x + pixel.x;
  Rng rng = Rng_new(params.pass_, i);
  vec2 screen = (vec2(pixel) + Rng_nextVec2(rng)) / vec2(params.size) * 2.0 - 1.0;
  vec4 sumsBefore = load_sums(i);
  vec3 radianceResult = radiance(Ray(params.camera.eye, Camera_ray(params.camera, screen)), rng);
  if (ownSlots) {
    store_sums(i, sumsBefore + vec4(radianceResult, 1.0));
  } else {
    int slot = i;
    vec4 amount = vec4(radianceResult, 1.0);
    sums_x_add(slot, amount.x);
    sums_y_add(slot, amount.y);
    sums_z_add(slot, amount.z);
    sums_w_add(slot, amount.w);
  }
}
