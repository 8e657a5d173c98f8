// The same loop as a shader.

// A node names its children by their positions in the forest's array.
struct NodeStorage {
  at0: i32,
  at4: i32,
  at8: i32,
  at12: i32,
  at16: i32,
}

struct Params {
  count: i32,
  origin: i32,
}

struct Leaf {
  value: f32,
}

struct Membership {
  feature: i32,
  members: i32,
  inside: i32,
  outside: i32,
}

struct Threshold {
  feature: i32,
  limit: f32,
  below: i32,
  above: i32,
}

// A node names its children by their positions in the forest's array.
struct Node {
  tag: i32,
  asLeaf: Leaf,
  asMembership: Membership,
  asThreshold: Threshold,
}

@group(0) @binding(0) var<storage, read> nodes: array<NodeStorage>;
@group(0) @binding(1) var<storage, read> roots: array<i32>;
@group(0) @binding(2) var<storage, read> rows: array<f32>;
@group(0) @binding(3) var<storage, read_write> scores: array<f32>;
@group(0) @binding(4) var<uniform> params: Params;

// The numbers in a row. The last is a category from 0 to 31, and any other may be NaN.
const FEATURES: i32 = 8;

var<private> predict_state: array<i32, 128>;
var<private> predict_above: array<i32, 128>;
var<private> predict_predictResult: array<f32, 128>;

fn load_nodes(i: i32) -> Node {
  let words = nodes[i].at0;
  let words_1 = nodes[i].at4;
  let words_2 = nodes[i].at8;
  let words_3 = nodes[i].at12;
  let words_4 = nodes[i].at16;
  return Node(
    words,
    Leaf(bitcast<f32>(words_1)),
    Membership(words_1, words_2, words_3, words_4),
    Threshold(words_1, bitcast<f32>(words_2), words_3, words_4)
  );
}

fn toInt(x: f32) -> i32 {
  let bits = bitcast<i32>(x) & 0x7fffffff;
  let saturated = select((bitcast<i32>(x) >> 31u) ^ 0x7fffffff, 0, bits > 2139095040);
  return select(saturated, i32(x), bits < 1325400064);
}

fn isNaN(x: f32) -> bool {
  return (bitcast<i32>(x) & 0x7fffffff) > 2139095040;
}

// Where a feature is missing, both branches count equally.
fn predict(at_in: i32, row: i32) -> f32 {
  var at = at_in;
  var tailCalls = 0;
  var selector = Node();
  var predictResult = 0.0;
  var result = 0.0;
  var state = 0;
  var depth = 0;
  loop {
    if state == 0 {
      selector = load_nodes(at);
      if selector.tag == 0 {
        result = selector.asLeaf.value;
        state = 3;
      } else if selector.tag == 1 {
        let member = ((selector.asMembership.members >> u32(toInt(rows[row + selector.asMembership.feature]))) & 1) != 0;
        let atNext = select(selector.asMembership.outside, selector.asMembership.inside, member);
        if tailCalls >= 1048576 {
          return 0.0;
        }
        tailCalls++;
        at = atNext;
        state = 0;
      } else {
        let value = rows[row + selector.asThreshold.feature];
        if isNaN(value) {
          let atNext = selector.asThreshold.below;
          if depth >= 128 {
            return 0.0;
          }
          state = 1;
          predict_state[depth] = state;
          predict_above[depth] = selector.asThreshold.above;
          depth++;
          tailCalls = 0;
          at = atNext;
          state = 0;
        } else {
          let atNext = select(
            selector.asThreshold.above,
            selector.asThreshold.below,
            value < selector.asThreshold.limit
          );
          if tailCalls >= 1048576 {
            return 0.0;
          }
          tailCalls++;
          at = atNext;
          state = 0;
        }
      }
    }
    if state == 3 {
      if depth == 0 {
        break;
      }
      depth--;
      state = predict_state[depth];
    }
    if state == 1 {
      selector.asThreshold.above = predict_above[depth];
      predictResult = result;
      let atNext = selector.asThreshold.above;
      if depth >= 128 {
        return 0.0;
      }
      state = 2;
      predict_state[depth] = state;
      predict_predictResult[depth] = predictResult;
      depth++;
      tailCalls = 0;
      at = atNext;
      state = 0;
    }
    if state == 2 {
      predictResult = predict_predictResult[depth];
      result = (predictResult + result) / 2.0;
      state = 3;
    }
  }
  return result;
}

// Scores one row.
@compute @workgroup_size(64)
fn run(@builtin(global_invocation_id) id: vec3u) {
  let i = params.origin + i32(id.x);
  if i >= params.count {
    return;
  }
  var sum = 0.0;
  for (var index = 0; index < i32(arrayLength(&roots)); index++) {
    let root = roots[index];
    sum += predict(root, i * FEATURES);
  }
  scores[i] = sum / f32(i32(arrayLength(&roots)));
}
