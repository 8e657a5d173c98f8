// The same loop as a shader.

// Something that a ray can hit.
struct ShapeStorage {
  at0: i32,
  at4: i32,
  at8: i32,
  at12: i32,
  at16: i32,
  at20: i32,
  at24: i32,
  at28: i32,
  at32: i32,
  at36: i32,
  at40: i32,
  at44: i32,
}

struct Params {
  width: i32,
  height: i32,
  count: i32,
  origin: i32,
}

// A point, a direction or a colour.
struct Triple {
  x: f32,
  y: f32,
  z: f32,
}

struct Glass {
  index: f32,
}

struct Matte {
  colour: Triple,
}

struct Mirror {
  tint: Triple,
}

struct Tiles {
  even: Triple,
  odd: Triple,
}

struct Material {
  tag: i32,
  asGlass: Glass,
  asMatte: Matte,
  asMirror: Mirror,
  asTiles: Tiles,
}

struct Floor {
  height: f32,
  material: Material,
}

struct Sphere {
  centre: Triple,
  radius: f32,
  material: Material,
}

// Something that a ray can hit.
struct Shape {
  tag: i32,
  asFloor: Floor,
  asSphere: Sphere,
}

struct Ray {
  origin: Triple,
  direction: Triple,
}

@group(0) @binding(0) var<storage, read> scene: array<ShapeStorage>;
@group(0) @binding(1) var<storage, read_write> pixels: array<i32>;
@group(0) @binding(2) var<uniform> params: Params;

const FAR: f32 = 1e9;
const EPSILON: f32 = 0.001;
const SUN = Triple(-0.48, 0.8, -0.36);
const BOUNCES: i32 = 6;
const EYE = Triple(0.0, 1.3, -4.5);

var<private> trace_state: array<i32, 6>;
var<private> trace_tint: array<Triple, 6>;
var<private> trace_depth: array<i32, 6>;
var<private> trace_cosine: array<f32, 6>;
var<private> trace_normal: array<Triple, 6>;
var<private> trace_direction: array<Triple, 6>;
var<private> trace_ratio: array<f32, 6>;
var<private> trace_squared: array<f32, 6>;

// Hides a value from constant evaluation, which could refuse the shader.
fn atRunTime(a: u32) -> u32 {
  return a;
}

fn load_scene(i: i32) -> Shape {
  let words = scene[i].at0;
  let words_1 = scene[i].at4;
  let words_2 = scene[i].at8;
  let words_3 = scene[i].at12;
  let words_4 = scene[i].at16;
  let words_5 = scene[i].at20;
  let words_6 = scene[i].at24;
  let words_7 = scene[i].at28;
  let words_8 = scene[i].at32;
  return Shape(
    words,
    Floor(
      bitcast<f32>(words_1),
      Material(
        words_2,
        Glass(bitcast<f32>(words_3)),
        Matte(Triple(bitcast<f32>(words_3), bitcast<f32>(words_4), bitcast<f32>(words_5))),
        Mirror(Triple(bitcast<f32>(words_3), bitcast<f32>(words_4), bitcast<f32>(words_5))),
        Tiles(
          Triple(bitcast<f32>(words_3), bitcast<f32>(words_4), bitcast<f32>(words_5)),
          Triple(bitcast<f32>(words_6), bitcast<f32>(words_7), bitcast<f32>(words_8))
        )
      )
    ),
    Sphere(
      Triple(bitcast<f32>(words_1), bitcast<f32>(words_2), bitcast<f32>(words_3)),
      bitcast<f32>(words_4),
      Material(
        words_5,
        Glass(bitcast<f32>(words_6)),
        Matte(Triple(bitcast<f32>(words_6), bitcast<f32>(words_7), bitcast<f32>(words_8))),
        Mirror(Triple(bitcast<f32>(words_6), bitcast<f32>(words_7), bitcast<f32>(words_8))),
        Tiles(
          Triple(bitcast<f32>(words_6), bitcast<f32>(words_7), bitcast<f32>(words_8)),
          Triple(
            bitcast<f32>(scene[i].at36),
            bitcast<f32>(scene[i].at40),
            bitcast<f32>(scene[i].at44)
          )
        )
      )
    )
  );
}

// Keeps the driver from simplifying the arithmetic around a value.
fn asWritten(a: f32) -> f32 {
  return bitcast<f32>(min(bitcast<u32>(a), 0xfffffffeu));
}

// As in Java, NaN if a or b is.
fn maxOrNaN(a: f32, b: f32) -> f32 {
  return select(
    max(a, b),
    bitcast<f32>(atRunTime(0x7fc00000u)),
    max(bitcast<i32>(a) & 0x7fffffff, bitcast<i32>(b) & 0x7fffffff) > 2139095040
  );
}

// As in Java, NaN if a or b is.
fn minOrNaN(a: f32, b: f32) -> f32 {
  return select(
    min(a, b),
    bitcast<f32>(atRunTime(0x7fc00000u)),
    max(bitcast<i32>(a) & 0x7fffffff, bitcast<i32>(b) & 0x7fffffff) > 2139095040
  );
}

// As in Java, NaN if a is.
fn maxWithNumber(a: f32, b: f32) -> f32 {
  return select(max(a, b), a, (bitcast<i32>(a) & 0x7fffffff) > 2139095040);
}

// a % b, which some drivers get wrong for negative operands.
fn remainder(a: i32, b: i32) -> i32 {
  return a - a / b * b;
}

fn Triple_dot(triple: Triple, other: Triple) -> f32 {
  return triple.x * other.x + triple.y * other.y + triple.z * other.z;
}

fn Triple_times(triple: Triple, factor: f32) -> Triple {
  return Triple(triple.x * factor, triple.y * factor, triple.z * factor);
}

fn Triple_unit(triple: Triple) -> Triple {
  return Triple_times(triple, 1.0 / sqrt(Triple_dot(triple, triple)));
}

fn Floor_distance(floor: Floor, ray: Ray) -> f32 {
  let distance = (floor.height - ray.origin.y) / ray.direction.y;
  return select(FAR, distance, (distance > EPSILON && distance < 30.0));
}

fn Triple_plus(triple: Triple, other: Triple) -> Triple {
  return Triple(triple.x + other.x, triple.y + other.y, triple.z + other.z);
}

fn Triple_minus(triple: Triple, other: Triple) -> Triple {
  return Triple_plus(triple, Triple_times(other, -1.0));
}

fn Sphere_distance(sphere: Sphere, ray: Ray) -> f32 {
  let toCentre = Triple_minus(sphere.centre, ray.origin);
  let along = Triple_dot(toCentre, ray.direction);
  let squared = sphere.radius * sphere.radius - Triple_dot(toCentre, toCentre) + along * along;
  if squared < 0.0 {
    return FAR;
  }
  let half_ = sqrt(squared);
  return select(
    select(FAR, along + half_, along + half_ > EPSILON),
    along - half_,
    along - half_ > EPSILON
  );
}

// The index of the first shape that a ray hits, or -1.
fn nearest(ray: Ray) -> i32 {
  var nearest = -1;
  var least = FAR;
  for (var i = 0; i < i32(arrayLength(&scene)); i++) {
    let receiver = load_scene(i);
    var distance = 0.0;
    switch receiver.tag {
      case 0: {
        distance = Floor_distance(receiver.asFloor, ray);
      }
      case 1, default: {
        distance = Sphere_distance(receiver.asSphere, ray);
      }
    }
    if distance < asWritten(least) {
      least = distance;
      nearest = i;
    }
  }
  return nearest;
}

fn isNaN(x: f32) -> bool {
  return (bitcast<i32>(x) & 0x7fffffff) > 2139095040;
}

fn floatToIntBits(x: f32) -> i32 {
  return select(bitcast<i32>(x), 2143289344, isNaN(x));
}

fn compare(a: i32, b: i32) -> i32 {
  return select(select(1, 0, a == b), -1, a < b);
}

fn compare_1(a: f32, b: f32) -> i32 {
  let x = floatToIntBits(a);
  let y = floatToIntBits(b);
  return compare(x ^ i32(u32(x >> 31u) >> 1u), y ^ i32(u32(y >> 31u) >> 1u));
}

fn clamp_(value: f32, min: f32, max: f32) -> f32 {
  if isNaN(min) {
    return 0.0;
  }
  if isNaN(max) {
    return 0.0;
  }
  if compare_1(min, max) > 0 {
    return 0.0;
  }
  return minOrNaN(maxOrNaN(value, min), max);
}

fn Ray_at(ray: Ray, distance: f32) -> Triple {
  return Triple_plus(ray.origin, Triple_times(ray.direction, distance));
}

fn Floor_normal(floor: Floor, point: Triple) -> Triple {
  return Triple(0.0, 1.0, 0.0);
}

fn Sphere_normal(sphere: Sphere, point: Triple) -> Triple {
  return Triple_unit(Triple_minus(point, sphere.centre));
}

fn light(point: Triple, normal: Triple) -> f32 {
  let shaded = nearest(Ray(point, SUN)) >= 0;
  var chosen = 0.0;
  if shaded {
    chosen = 0.0;
  } else {
    chosen = 0.8 * maxWithNumber(Triple_dot(normal, SUN), 0.0);
  }
  return 0.2 + chosen;
}

fn toInt(x: f32) -> i32 {
  let bits = bitcast<i32>(x) & 0x7fffffff;
  let saturated = select((bitcast<i32>(x) >> 31u) ^ 0x7fffffff, 0, bits > 2139095040);
  return select(saturated, i32(x), bits < 1325400064);
}

fn Triple_times_1(triple: Triple, other: Triple) -> Triple {
  return Triple(triple.x * other.x, triple.y * other.y, triple.z * other.z);
}

// log(1 + f) as 2 atanh(f / (2 + f)), by a minimax fit.
fn nearOne(f: f32) -> f32 {
  let s = f / (2.0 + f);
  let z = s * s;
  return s * (2.0 + z * (0.66666776 + z * (0.39977497 + z * 0.2987307)));
}

fn log_(x: f32) -> f32 {
  let near = nearOne(x - 1.0);
  let far = log(x);
  return select(far, near, abs(x - 1.0) < 0.29);
}

// A GPU's own loses accuracy in proportion to the argument, and may lose a NaN.
fn isBeyondOwnExp(x: f32) -> bool {
  return (bitcast<i32>(x) & 0x7fffffff) > 1090519040;
}

// For an exponent from -126 to 127.
fn powerOfTwo(exponent: i32) -> f32 {
  return bitcast<f32>((exponent + 127) << 23u);
}

// e^x * 2^scale, which overflows only if that product does.
fn scaledExp(x: f32, scale: i32) -> f32 {
  let bounded = clamp(x, -110.0, 110.0);
  let k = round(bounded * 1.442695);
  let rest = bitcast<f32>(min(bitcast<u32>(bounded - k * 0.69311523), 0xfffffffeu)) - k * 3.1946183e-5;
  let exponent = i32(k) + scale;
  let half_ = bitcast<i32>(exp(bitcast<f32>(min(bitcast<u32>(rest), 0xfffffffeu))))
    + ((exponent >> 1u) << 23u);
  let result = bitcast<f32>(half_) * powerOfTwo(exponent - (exponent >> 1u));
  return select(result, x, (bitcast<i32>(x) & 0x7fffffff) > 2139095040);
}

fn exp_(x: f32) -> f32 {
  var result = exp(x);
  if isBeyondOwnExp(x) {
    result = scaledExp(x, 0);
  }
  return result;
}

fn anyPower(x: f32, y: f32) -> f32 {
  let whole = y == floor(y);
  if whole && abs(y) <= 128.0 {
    let n = i32(abs(y));
    let x2 = x * x;
    let x4 = x2 * x2;
    let x8 = x4 * x4;
    let x16 = x8 * x8;
    let x32 = x16 * x16;
    let x64 = x32 * x32;
    let power = select(1.0, x, (n & 1) != 0) * select(1.0, x2, (n & 2) != 0) * select(1.0, x4, (n & 4) != 0) * select(1.0, x8, (n & 8) != 0) * select(1.0, x16, (n & 16) != 0) * select(1.0, x32, (n & 32) != 0) * select(select(1.0, x64 * x64, n == 128), x64, (n & 64) != 0);
    if y >= 0.0 || abs(power) >= 1.1754944e-38 {
      return select(power, 1.0 / power, y < 0.0);
    }
  }
  let atZero = select(bitcast<f32>(atRunTime(0x7f800000u)), 0.0, asWritten(y) > 0.0);
  let sign = select(0, i32(-2147483648), whole && !(y * 0.5 == floor(y * 0.5)));
  var raised = pow(abs(x), y);
  if (bitcast<i32>(y) & 0x7fffffff) > 1090519040 {
    raised = exp_(y * log_(abs(x)));
  }
  let size = bitcast<i32>(x) & 0x7fffffff;
  let magnitude = bitcast<i32>(select(atZero, raised, !(x == 0.0)));
  let signed_ = bitcast<f32>(magnitude | (bitcast<i32>(x) & sign));
  let undefined = max(size, bitcast<i32>(y) & 0x7fffffff) > 2139095040
    || (x < 0.0 && size < 2139095040 && !whole);
  return select(signed_, bitcast<f32>(atRunTime(0x7fc00000u)), undefined);
}

fn pow_(x: f32, y: f32) -> f32 {
  let broken = !(y == floor(y)) && (bitcast<i32>(y) & 0x7fffffff) <= 1090519040;
  let positive = u32(bitcast<i32>(x) - 8388608) < 0x7f000000u;
  if positive && broken {
    return pow(x, y);
  } else {
    return anyPower(x, y);
  }
}

fn trace(ray_in: Ray, depth_in: i32) -> Triple {
  var ray = ray_in;
  var depth = depth_in;
  var selector = Material();
  var cosine = 0.0;
  var point = Triple();
  var normal = Triple();
  var direction = Triple();
  var ratio = 0.0;
  var squared = 0.0;
  var times = Triple();
  var share = 0.0;
  var result = Triple();
  var state = 0;
  var depth_1 = 0;
  loop {
    if state == 0 {
      if depth == BOUNCES {
        result = Triple(0.0, 0.0, 0.0);
        state = 4;
      } else {
        let hit = nearest(ray);
        direction = ray.direction;
        if hit < 0 {
          result = Triple_minus(
            Triple(0.8, 0.88, 1.0),
            Triple_times(Triple(0.9, 0.7, 0.2), clamp_(direction.y, 0.0, 0.7))
          );
          state = 4;
        } else {
          let shape = load_scene(hit);
          var distanceResult = 0.0;
          switch shape.tag {
            case 0: {
              distanceResult = Floor_distance(shape.asFloor, ray);
            }
            case 1, default: {
              distanceResult = Sphere_distance(shape.asSphere, ray);
            }
          }
          point = Ray_at(ray, distanceResult);
          var outward = Triple();
          switch shape.tag {
            case 0: {
              outward = Floor_normal(shape.asFloor, point);
            }
            case 1, default: {
              outward = Sphere_normal(shape.asSphere, point);
            }
          }
          let entering = Triple_dot(direction, outward) < 0.0;
          normal = Triple();
          if entering {
            normal = outward;
          } else {
            normal = Triple_times(outward, -1.0);
          }
          cosine = -Triple_dot(direction, normal);
          let above = Triple_plus(point, Triple_times(normal, EPSILON));
          let reflected = Ray(above, Triple_unit(Triple_plus(direction, Triple_times(normal, 2.0 * cosine))));
          var materialResult = Material();
          switch shape.tag {
            case 0: {
              materialResult = shape.asFloor.material;
            }
            case 1, default: {
              materialResult = shape.asSphere.material;
            }
          }
          selector = materialResult;
          if selector.tag == 1 {
            result = Triple_times(selector.asMatte.colour, light(above, normal));
            state = 4;
          } else if selector.tag == 3 {
            let tile = toInt(floor(point.x)) + toInt(floor(point.z));
            var chosen = Triple();
            if remainder(tile, 2) == 0 {
              chosen = selector.asTiles.even;
            } else {
              chosen = selector.asTiles.odd;
            }
            result = Triple_times(chosen, light(above, normal));
            state = 4;
          } else if selector.tag == 2 {
            let rayNext = reflected;
            let depthNext = depth + 1;
            if depth_1 >= 6 {
              return Triple();
            }
            state = 1;
            trace_state[depth_1] = state;
            trace_tint[depth_1] = selector.asMirror.tint;
            depth_1++;
            ray = rayNext;
            depth = depthNext;
            state = 0;
          } else {
            ratio = select(selector.asGlass.index, 1.0 / selector.asGlass.index, entering);
            squared = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
            let rayNext = reflected;
            let depthNext = depth + 1;
            if depth_1 >= 6 {
              return Triple();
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
    if state == 4 {
      if depth_1 == 0 {
        break;
      }
      depth_1--;
      state = trace_state[depth_1];
    }
    if state == 1 {
      selector.asMirror.tint = trace_tint[depth_1];
      result = Triple_times_1(selector.asMirror.tint, result);
      state = 4;
    }
    if state == 2 {
      depth = trace_depth[depth_1];
      cosine = trace_cosine[depth_1];
      point = trace_tint[depth_1];
      normal = trace_normal[depth_1];
      direction = trace_direction[depth_1];
      ratio = trace_ratio[depth_1];
      squared = trace_squared[depth_1];
      let mirrored = result;
      if squared <= 0.0 {
        result = mirrored;
        state = 4;
      } else {
        let bent = Triple_plus(
          Triple_times(direction, ratio),
          Triple_times(normal, ratio * cosine - sqrt(squared))
        );
        let refracted = Ray(Triple_minus(point, Triple_times(normal, EPSILON)), Triple_unit(bent));
        share = 0.04 + 0.96 * pow_(1.0 - cosine, 5.0);
        times = Triple_times(mirrored, share);
        let rayNext = refracted;
        let depthNext = depth + 1;
        if depth_1 >= 6 {
          return Triple();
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
    if state == 3 {
      times = trace_tint[depth_1];
      share = trace_cosine[depth_1];
      result = Triple_plus(times, Triple_times(result, 1.0 - share));
      state = 4;
    }
  }
  return result;
}

fn nearestWhole(x: f32) -> f32 {
  let below = floor(x);
  return below + select(0.0, 1.0, x - below >= 0.5);
}

fn round_(x: f32) -> i32 {
  return toInt(nearestWhole(x));
}

fn level(light: f32) -> i32 {
  return round_(255.0 * sqrt(clamp_(light, 0.0, 1.0)));
}

fn pixel(x: i32, y: i32, width: i32, height: i32) -> i32 {
  let through = Triple(
    (f32(x) + 0.5 - f32(width) / 2.0) / f32(height),
    0.38 - (f32(y) + 0.5) / f32(height),
    1.3
  );
  let colour = trace(Ray(EYE, Triple_unit(through)), 0);
  return (level(colour.x) << 16u) | (level(colour.y) << 8u) | level(colour.z);
}

// Traces one pixel.
@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  pixels[i] = pixel(remainder(i, params.width), i / params.width, params.width, params.height);
}
