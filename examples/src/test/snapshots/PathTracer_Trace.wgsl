const Finish_MATTE: i32 = 0;
const Finish_METAL: i32 = 1;
const Finish_GLASS: i32 = 2;
const Finish_LAMP: i32 = 3;

struct Sphere {
  centre: vec3f,
  radius: f32,
  finish: i32,
  color: vec3f,
}

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

struct Params {
  camera: Camera,
  size: vec2i,
  pass_: i32,
  count: vec2i,
  origin: vec2i,
}

// A PCG random number generator. Make one in each invocation, as in new Rng(seed, index),
// or keep an array of them in a buffer. Each stream repeats after 2^32 numbers. Not for secrets.
struct Rng {
  // The position in the stream.
  state: i32,
  // Which stream this is; any odd number.
  increment: i32,
}

struct Ray {
  origin: vec3f,
  direction: vec3f,
}

struct Hit {
  distance: f32,
  normal: vec3f,
  finish: i32,
  color: vec3f,
}

@group(0) @binding(0) var<storage, read> spheres: array<Sphere>;
@group(0) @binding(1) var<storage, read_write> sums: array<array<atomic<i32>, 4>>;
@group(0) @binding(2) var<uniform> params: Params;

const FAR: f32 = 10000.0;
const PI_F: f32 = 3.1415927;

var<private> ownSlots: bool;

fn load_sums(i: i32) -> vec4f {
  return vec4f(
    bitcast<f32>(atomicLoad(&sums[i][0])),
    bitcast<f32>(atomicLoad(&sums[i][1])),
    bitcast<f32>(atomicLoad(&sums[i][2])),
    bitcast<f32>(atomicLoad(&sums[i][3]))
  );
}

fn store_sums(i: i32, value: vec4f) {
  atomicStore(&sums[i][0], bitcast<i32>(value.x));
  atomicStore(&sums[i][1], bitcast<i32>(value.y));
  atomicStore(&sums[i][2], bitcast<i32>(value.z));
  atomicStore(&sums[i][3], bitcast<i32>(value.w));
}

fn sums_x_add(i: i32, amount: f32) {
  var carried = bitcast<i32>(amount);
  var more = true;
  while more {
    let taken = atomicExchange(&sums[i][0], i32(-2147483648));
    carried = atomicExchange(&sums[i][0], bitcast<i32>(bitcast<f32>(taken) + bitcast<f32>(carried)));
    more = (carried & 0x7fffffff) != 0;
  }
}

fn sums_y_add(i: i32, amount: f32) {
  var carried = bitcast<i32>(amount);
  var more = true;
  while more {
    let taken = atomicExchange(&sums[i][1], i32(-2147483648));
    carried = atomicExchange(&sums[i][1], bitcast<i32>(bitcast<f32>(taken) + bitcast<f32>(carried)));
    more = (carried & 0x7fffffff) != 0;
  }
}

fn sums_z_add(i: i32, amount: f32) {
  var carried = bitcast<i32>(amount);
  var more = true;
  while more {
    let taken = atomicExchange(&sums[i][2], i32(-2147483648));
    carried = atomicExchange(&sums[i][2], bitcast<i32>(bitcast<f32>(taken) + bitcast<f32>(carried)));
    more = (carried & 0x7fffffff) != 0;
  }
}

fn sums_w_add(i: i32, amount: f32) {
  var carried = bitcast<i32>(amount);
  var more = true;
  while more {
    let taken = atomicExchange(&sums[i][3], i32(-2147483648));
    carried = atomicExchange(&sums[i][3], bitcast<i32>(bitcast<f32>(taken) + bitcast<f32>(carried)));
    more = (carried & 0x7fffffff) != 0;
  }
}

// a % b, which some drivers get wrong for negative operands.
fn remainder(a: i32, b: i32) -> i32 {
  return a - a / b * b;
}

// The output function of the PCG generator with 32 bits of state (RXS M XS).
fn permute(state: i32) -> i32 {
  let word = (i32(u32(state) >> u32(i32(u32(state) >> 28u) + 4)) ^ state) * 277803737;
  return i32(u32(word) >> 22u) ^ word;
}

// Scrambles the bits of x. No two inputs give the same result.
fn hash(x: i32) -> i32 {
  return permute(x * 747796405 + -1403630843);
}

// Hashes two numbers.
fn hash_1(x: i32, y: i32) -> i32 {
  return hash(x + hash(y));
}

// Starts one of the many streams of a seed, such as the one for an item or a pixel.
fn Rng_new(seed: i32, stream: i32) -> Rng {
  return Rng(hash_1(seed, stream), hash(stream) | 1);
}

// Returns 32 random bits.
fn Rng_nextInt(rng: ptr<function, Rng>) -> i32 {
  (*rng).state = (*rng).state * 747796405 + (*rng).increment;
  return permute((*rng).state);
}

// Turns random bits into a float from 0 to below 1.
fn unit(bits: i32) -> f32 {
  return f32(i32(u32(bits) >> 8u)) * 5.9604645e-8;
}

// Returns a float from 0 to below 1.
fn Rng_nextFloat(rng: ptr<function, Rng>) -> f32 {
  return unit(Rng_nextInt(rng));
}

// Returns a point in the unit square.
fn Rng_nextVec2(rng: ptr<function, Rng>) -> vec2f {
  let nextFloat = Rng_nextFloat(rng);
  return vec2f(nextFloat, Rng_nextFloat(rng));
}

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
fn Camera_world(camera: Camera, screen: vec2f, depth: f32) -> vec3f {
  let point = camera.inverse * vec4f(screen, depth, 1.0);
  return point.xyz / point.w;
}

// The direction in which the eye looks through a place on the screen.
fn Camera_ray(camera: Camera, screen: vec2f) -> vec3f {
  return normalize(Camera_world(camera, screen, 0.9) - camera.eye);
}

fn Ray_at(ray: Ray, distance: f32) -> vec3f {
  return ray.origin + ray.direction * distance;
}

fn skyOrFloor(ray: Ray) -> Hit {
  let up = ray.direction.y;
  let toFloor = select(FAR, -ray.origin.y / up, up < -0.001);
  if toFloor < FAR {
    let tile = vec2i(floor(Ray_at(ray, toFloor).xz));
    return Hit(
      toFloor,
      vec3f(0.0, 1.0, 0.0),
      Finish_MATTE,
      vec3f(select(0.12, 0.3, remainder(tile.x + tile.y, 2) == 0))
    );
  }
  let dusk = mix(vec3f(0.6, 0.3, 0.18), vec3f(0.04, 0.1, 0.3), sqrt(saturate(up)));
  let sun = smoothstep(0.85, 0.95, dot(ray.direction, vec3f(-0.6804138, 0.6804138, 0.2721655)));
  return Hit(FAR, vec3f(0.0), Finish_LAMP, dusk + vec3f(6.0, 5.0, 3.6) * sun);
}

// Returns where a ray meets this sphere, unless it has met something nearer.
fn Sphere_hit(sphere: Sphere, ray: Ray, nearest: Hit) -> Hit {
  let middle = dot(sphere.centre - ray.origin, ray.direction);
  let part = Ray_at(ray, middle) - sphere.centre;
  let halfSquared = sphere.radius * sphere.radius - dot(part, part);
  if halfSquared < 0.0 {
    return nearest;
  }
  let half_ = sqrt(halfSquared);
  let distance = select(middle + half_, middle - half_, middle - half_ > 0.002);
  if distance < 0.002 || distance > nearest.distance {
    return nearest;
  }
  return Hit(
    distance,
    normalize(Ray_at(ray, distance) - sphere.centre),
    sphere.finish,
    sphere.color
  );
}

fn scene(ray: Ray) -> Hit {
  var nearest = skyOrFloor(ray);
  for (var index = 0; index < i32(arrayLength(&spheres)); index++) {
    let sphere = spheres[index];
    nearest = Sphere_hit(sphere, ray, nearest);
  }
  return nearest;
}

// Returns a float from low to high.
fn Rng_nextFloat_1(rng: ptr<function, Rng>, low: f32, high: f32) -> f32 {
  return low + (high - low) * Rng_nextFloat(rng);
}

// Returns a direction in the plane.
fn Rng_onCircle(rng: ptr<function, Rng>) -> vec2f {
  let angle = Rng_nextFloat_1(rng, -3.1415927, PI_F);
  return vec2f(cos(angle), sin(angle));
}

// Returns a direction in space.
fn Rng_onSphere(rng: ptr<function, Rng>) -> vec3f {
  let z = Rng_nextFloat_1(rng, -1.0, 1.0);
  return vec3f(Rng_onCircle(rng) * sqrt(1.0 - z * z), z);
}

// Returns a point in the ball of radius 1, evenly by volume.
fn Rng_inSphere(rng: ptr<function, Rng>) -> vec3f {
  let onSphere = Rng_onSphere(rng);
  return onSphere * pow(1.0 - Rng_nextFloat(rng), 0.33333334);
}

fn throughGlass(direction: vec3f, outward: vec3f, rng: ptr<function, Rng>) -> vec3f {
  let entering = dot(direction, outward) < 0.0;
  let normal = select(-outward, outward, entering);
  let bent = refract(direction, normal, select(1.5, 0.6666667, entering));
  let mirrored = 0.04 + 0.96 * pow(saturate(1.0 + dot(direction, normal)), 5.0);
  var either = dot(bent, bent) == 0.0;
  if !either {
    either = Rng_nextFloat(rng) < mirrored;
  }
  return select(bent, reflect(direction, normal), either);
}

// Returns a direction about a unit normal, weighted by the cosine: a diffuse bounce.
fn Rng_cosineHemisphere(rng: ptr<function, Rng>, normal: vec3f) -> vec3f {
  return normalize(normal + Rng_onSphere(rng) * 0.9999);
}

// Follows one random path from the eye until it finds a lamp.
fn radiance(ray_in: Ray, rng: ptr<function, Rng>) -> vec3f {
  var ray = ray_in;
  var kept = vec3f(1.0);
  for (var bounce = 0; bounce < 12; bounce++) {
    let hit = scene(ray);
    kept *= hit.color;
    if hit.finish == Finish_LAMP {
      return kept;
    }
    var onward = vec3f();
    switch hit.finish {
      case Finish_METAL: {
        onward = reflect(ray.direction, hit.normal) + Rng_inSphere(rng) * 0.06;
      }
      case Finish_GLASS: {
        onward = throughGlass(ray.direction, hit.normal, rng);
      }
      default: {
        onward = Rng_cosineHemisphere(rng, hit.normal);
      }
    }
    ray = Ray(Ray_at(ray, hit.distance), normalize(onward));
  }
  return vec3f(0.0);
}

@compute @workgroup_size(8, 8)
fn run(@builtin(global_invocation_id) id: vec3u) {
  ownSlots = params.size.x >= params.count.x;
  let pixel = params.origin + vec2i(id.xy);
  if any(pixel >= params.count) {
    return;
  }
  let i = pixel.y * params.size.x + pixel.x;
  var rng = Rng_new(params.pass_, i);
  let screen = (vec2f(pixel) + Rng_nextVec2(&rng)) / vec2f(params.size) * 2.0 - 1.0;
  let sumsBefore = load_sums(i);
  let radianceResult = radiance(Ray(params.camera.eye, Camera_ray(params.camera, screen)), &rng);
  if ownSlots {
    store_sums(i, sumsBefore + vec4f(radianceResult, 1.0));
  } else {
    let slot = i;
    let amount = vec4f(radianceResult, 1.0);
    sums_x_add(slot, amount.x);
    sums_y_add(slot, amount.y);
    sums_z_add(slot, amount.z);
    sums_w_add(slot, amount.w);
  }
}
