#version 310 es
// The same loop as a shader.

precision highp float;
precision highp int;
layout(local_size_x = 64) in;

// A node names its children by their positions in the forest's array.
struct NodeStorage {
  int at0;
  int at4;
  int at8;
  int at12;
  int at16;
};

struct Leaf {
  float value;
};

struct Membership {
  int feature;
  int members;
  int inside;
  int outside;
};

struct Threshold {
  int feature;
  float limit;
  int below;
  int above;
};

// A node names its children by their positions in the forest's array.
struct Node {
  int tag;
  Leaf asLeaf;
  Membership asMembership;
  Threshold asThreshold;
};

layout(std430, binding = 0) readonly buffer NodesBlock {
  NodeStorage nodes[];
};
layout(std430, binding = 1) readonly buffer RootsBlock {
  int roots[];
};
layout(std430, binding = 2) readonly buffer RowsBlock {
  float rows[];
};
layout(std430, binding = 3) buffer ScoresBlock {
  float scores[];
};
layout(std140) uniform Params {
  int count;
  int origin;
} params;

int predict_state[128];
int predict_above[128];
float predict_predictResult[128];

// The numbers in a row. The last is a category from 0 to 31, and any other may be NaN.
const int FEATURES = 8;

Node load_nodes(int i) {
  int words = nodes[i].at0;
  int words_1 = nodes[i].at4;
  int words_2 = nodes[i].at8;
  int words_3 = nodes[i].at12;
  int words_4 = nodes[i].at16;
  return Node(
    words,
    Leaf(intBitsToFloat(words_1)),
    Membership(words_1, words_2, words_3, words_4),
    Threshold(words_1, intBitsToFloat(words_2), words_3, words_4)
  );
}

int toInt(float x) {
  int bits = floatBitsToInt(x) & 0x7fffffff;
  int saturated = bits > 2139095040 ? 0 : ((floatBitsToInt(x) >> 31) ^ 0x7fffffff);
  return bits < 1325400064 ? int(x) : saturated;
}

bool isNaN(float x) {
  return (floatBitsToInt(x) & 0x7fffffff) > 2139095040;
}

// Where a feature is missing, both branches count equally.
float predict(int at_in, int row) {
  int at = at_in;
  int tailCalls = 0;
  Node selector = Node(0, Leaf(0.0), Membership(0, 0, 0, 0), Threshold(0, 0.0, 0, 0));
  float predictResult = 0.0;
  float result = 0.0;
  int state = 0;
  int depth = 0;
  while (true) {
    if (state == 0) {
      selector = load_nodes(at);
      if (selector.tag == 0) {
        result = selector.asLeaf.value;
        state = 3;
      } else if (selector.tag == 1) {
        bool member = ((selector.asMembership.members >> (toInt(rows[row + selector.asMembership.feature]) & 31)) & 1) != 0;
        int atNext = member ? selector.asMembership.inside : selector.asMembership.outside;
        if (tailCalls >= 1048576) {
          return 0.0;
        }
        tailCalls++;
        at = atNext;
        state = 0;
      } else {
        float value = rows[row + selector.asThreshold.feature];
        if (isNaN(value)) {
          int atNext = selector.asThreshold.below;
          if (depth >= 128) {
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
          int atNext = value < selector.asThreshold.limit ? selector.asThreshold.below : selector.asThreshold.above;
          if (tailCalls >= 1048576) {
            return 0.0;
          }
          tailCalls++;
          at = atNext;
          state = 0;
        }
      }
    }
    if (state == 3) {
      if (depth == 0) {
        break;
      }
      depth--;
      state = predict_state[depth];
    }
    if (state == 1) {
      selector.asThreshold.above = predict_above[depth];
      predictResult = result;
      int atNext = selector.asThreshold.above;
      if (depth >= 128) {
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
    if (state == 2) {
      predictResult = predict_predictResult[depth];
      result = (predictResult + result) / 2.0;
      state = 3;
    }
  }
  return result;
}

// Scores one row.
void main() {
  int i = params.origin + int(gl_GlobalInvocationID.x);
  if (i >= params.count) {
    return;
  }
  float sum = 0.0;
  for (int index = 0; index < roots.length(); index++) {
    int root = roots[index];
    sum += predict(root, i * FEATURES);
  }
  scores[i] = sum / float(roots.length());
}
