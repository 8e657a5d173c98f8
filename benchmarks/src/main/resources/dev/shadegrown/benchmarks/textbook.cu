// The loops of TextbookKernels.java, with a thread for each item. An array comes with its length.
#define KERNEL(name, ...) extern "C" __global__ void name(int width, int height, __VA_ARGS__)
#define IN(type, name) const type* __restrict__ name, int name##_length
#define OUT(type, name) type* __restrict__ name, int name##_length
#define ITEM(i) int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= width) return
#define ITEMS(i, j) ITEM(i); int j = blockIdx.y * blockDim.y + threadIdx.y; if (j >= height) return

KERNEL(Gemm, int n, float alpha, float beta, IN(float, a), IN(float, b), OUT(float, c)) {
  ITEMS(x, y);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
  c[y * n + x] = alpha * sum + beta * c[y * n + x];
}

KERNEL(FlatProduct, int columns, int depth, IN(float, a), IN(float, b), OUT(float, c)) {
  ITEM(i);
  int row = i / columns, column = i % columns;
  c[i] = 0;
  for (int k = 0; k < depth; k++) c[i] += a[row * depth + k] * b[k * columns + column];
}

KERNEL(DoubleProduct, IN(double, a), IN(double, b), OUT(double, c)) {
  ITEMS(x, y);
  int depth = a_length / height;
  double sum = 0;
  for (int k = 0; k < depth; k++) sum += a[y * depth + k] * b[k * width + x];
  c[y * width + x] = sum;
}

KERNEL(BlockedProduct, int n, IN(float, a), IN(float, b), OUT(float, c)) {
  __shared__ float left[16 * 64], right[16 * 128];
  float sums[8][4] = {};
  int x = threadIdx.x, y = threadIdx.y, lane = y * 32 + x, top = blockIdx.y * 64, first = blockIdx.x * 128;
  for (int start = 0; start < n; start += 16) {
    for (int i = 0; i < 4; i++) {
      int place = lane + 256 * i;
      left[place % 16 * 64 + place / 16] = a[(top + place / 16) * n + start + place % 16];
    }
    for (int i = 0; i < 8; i++) {
      int place = lane + 256 * i;
      right[place] = b[(start + place / 128) * n + first + place % 128];
    }
    __syncthreads();
    for (int k = 0; k < 16; k++)
      for (int i = 0; i < 8; i++)
        for (int j = 0; j < 4; j++) sums[i][j] += left[k * 64 + y * 8 + i] * right[k * 128 + x * 4 + j];
    __syncthreads();
  }
  for (int i = 0; i < 8; i++)
    for (int j = 0; j < 4; j++) c[(top + y * 8 + i) * n + first + x * 4 + j] = sums[i][j];
}

KERNEL(Syrk, int n, IN(float, a), OUT(float, c)) {
  ITEMS(x, y);
  if (x > y) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[y * n + k] * a[x * n + k];
  c[y * n + x] = sum;
}

KERNEL(MinPlus, int n, IN(int, paths), OUT(int, longer)) {
  ITEMS(x, y);
  int best = paths[y * n + x];
  for (int k = 0; k < n; k++) best = min(best, paths[y * n + k] + paths[k * n + x]);
  longer[y * n + x] = best;
}

KERNEL(Distances, int columns, int depth, IN(float, from), IN(float, to), OUT(float, table)) {
  ITEMS(x, y);
  float sum = 0;
  for (int k = 0; k < depth; k++) {
    float d = from[y * depth + k] - to[x * depth + k];
    sum += d * d;
  }
  table[y * columns + x] = sqrtf(sum);
}

KERNEL(Covariance, int rows, int columns, IN(float, data), OUT(float, covariance)) {
  ITEMS(x, y);
  float sum = 0;
  for (int k = 0; k < rows; k++) sum += data[k * columns + y] * data[k * columns + x];
  covariance[y * columns + x] = sum / (rows - 1);
}

KERNEL(MatrixVector, int n, IN(float, a), IN(float, x), OUT(float, y)) {
  ITEM(i);
  float sum = 0;
  for (int j = 0; j < n; j++) sum += a[i * n + j] * x[j];
  y[i] = sum;
}

KERNEL(DoubleVector, IN(double, a), IN(double, x), OUT(double, y)) {
  ITEM(i);
  y[i] = 0;
  for (int j = 0; j < x_length; j++) y[i] += a[i * x_length + j] * x[j];
}

KERNEL(TransposedVector, int n, IN(float, a), IN(float, x), OUT(float, y)) {
  ITEM(j);
  y[j] = 0;
  for (int i = 0; i < x_length; i++) y[j] += a[i * n + j] * x[i];
}

KERNEL(Gesummv, int n, float alpha, float beta, IN(float, a), IN(float, b), IN(float, x), OUT(float, y)) {
  ITEM(i);
  float first = 0, second = 0;
  for (int j = 0; j < n; j++) {
    first += a[i * n + j] * x[j];
    second += b[i * n + j] * x[j];
  }
  y[i] = alpha * first + beta * second;
}

KERNEL(Softmax, int n, IN(float, x), OUT(float, y)) {
  ITEM(i);
  float most = x[i * n], sum = 0;
  for (int j = 0; j < n; j++) most = fmaxf(most, x[i * n + j]);
  for (int j = 0; j < n; j++) {
    y[i * n + j] = expf(x[i * n + j] - most);
    sum += y[i * n + j];
  }
  for (int j = 0; j < n; j++) y[i * n + j] /= sum;
}

KERNEL(LayerNorm, int n, IN(float, x), OUT(float, y)) {
  ITEM(i);
  float mean = 0, variance = 0;
  for (int j = 0; j < n; j++) mean += x[i * n + j];
  mean /= n;
  for (int j = 0; j < n; j++) variance += (x[i * n + j] - mean) * (x[i * n + j] - mean);
  float scale = 1 / sqrtf(variance / n + 1e-5f);
  for (int j = 0; j < n; j++) y[i * n + j] = (x[i * n + j] - mean) * scale;
}

KERNEL(ArgMax, int n, IN(float, x), OUT(int, at)) {
  ITEM(i);
  float best = x[i * n];
  int where = 0;
  for (int j = 1; j < n; j++) {
    if (x[i * n + j] > best) {
      best = x[i * n + j];
      where = j;
    }
  }
  at[i] = where;
}

KERNEL(ColumnMeans, int rows, IN(float, data), OUT(float, means)) {
  ITEM(j);
  float sum = 0;
  for (int i = 0; i < rows; i++) sum += data[i * means_length + j];
  means[j] = sum / rows;
}

KERNEL(Smoothing, int n, IN(float, series), OUT(float, level)) {
  ITEM(i);
  float value = 0;
  for (int t = 0; t < n; t++) value = 0.9f * value + 0.1f * series[i * n + t];
  level[i] = value;
}

KERNEL(Transpose, int rows, int columns, IN(float, a), OUT(float, t)) {
  ITEMS(x, y);
  t[x * rows + y] = a[y * columns + x];
}

KERNEL(Jacobi, int n, IN(float, a), OUT(float, b)) {
  ITEMS(x, y);
  if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
    int i = y * n + x;
    b[i] = 0.2f * (a[i] + a[i - 1] + a[i + 1] + a[i - n] + a[i + n]);
  }
}

KERNEL(Convolution, int n, int radius, IN(float, image), IN(float, weights), OUT(float, result)) {
  ITEMS(px, py);
  float sum = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      int y = min(max(py + dy, 0), n - 1), x = min(max(px + dx, 0), n - 1);
      sum += image[y * n + x] * weights[(dy + radius) * (2 * radius + 1) + dx + radius];
    }
  }
  result[py * n + px] = sum;
}

KERNEL(Filter, IN(float, signal), IN(float, taps), OUT(float, result)) {
  ITEM(i);
  float sum = 0;
  for (int k = 0; k < taps_length; k++) sum += signal[i + k] * taps[k];
  result[i] = sum;
}

KERNEL(Potential, IN(float, x), IN(float, y), IN(float, z), OUT(float, potential)) {
  ITEM(i);
  float sum = 0;
  for (int j = 0; j < x_length; j++) {
    float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
    sum += rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
  }
  potential[i] = sum;
}

KERNEL(Assignment, int clusters, int depth, IN(int, points), IN(int, centres), OUT(int, nearest)) {
  ITEM(i);
  int best = 0x7fffffff, which = 0;
  for (int c = 0; c < clusters; c++) {
    int sum = 0;
    for (int k = 0; k < depth; k++) {
      int d = points[i * depth + k] - centres[c * depth + k];
      sum += d * d;
    }
    if (sum < best) {
      best = sum;
      which = c;
    }
  }
  nearest[i] = which;
}

KERNEL(SparseRows, IN(int, starts), IN(int, columns), IN(float, values), IN(float, x), OUT(float, y)) {
  ITEM(i);
  float sum = 0;
  for (int k = starts[i]; k < starts[i + 1]; k++) sum += values[k] * x[columns[k]];
  y[i] = sum;
}

KERNEL(Histogram, IN(int, values), OUT(int, bins)) {
  ITEM(i);
  atomicAdd(&bins[values[i]], 1);
}

KERNEL(GroupSums, IN(int, keys), IN(float, values), OUT(float, sums)) {
  ITEM(i);
  atomicAdd(&sums[keys[i]], values[i]);
}

KERNEL(Centroids, int depth, IN(int, nearest), IN(float, points), OUT(float, sums)) {
  ITEM(i);
  for (int k = 0; k < depth; k++) atomicAdd(&sums[nearest[i] * depth + k], points[i * depth + k]);
}

KERNEL(Powers, int modulus, IN(int, exponents), OUT(int, powers)) {
  ITEM(i);
  long long base = i, result = 1;
  for (int rest = exponents[i]; rest > 0; rest >>= 1) {
    result = (rest & 1) == 0 ? result : result * base % modulus;
    base = base * base % modulus;
  }
  powers[i] = (int) result;
}

KERNEL(Hash, IN(int, keys), OUT(int, hashes)) {
  ITEM(i);
  unsigned h = keys[i];
  h = (h ^ (h >> 16)) * 0x85ebca6b;
  h = (h ^ (h >> 13)) * 0xc2b2ae35;
  hashes[i] = h ^ (h >> 16);
}

KERNEL(Search, IN(int, sorted), IN(int, wanted), OUT(int, positions)) {
  ITEM(i);
  int low = 0, high = sorted_length;
  while (low < high) {
    int middle = (unsigned) (low + high) >> 1;
    if (sorted[middle] < wanted[i]) low = middle + 1;
    else high = middle;
  }
  positions[i] = low;
}

KERNEL(Collatz, OUT(int, steps)) {
  ITEM(i);
  long long n = i + 1LL;
  int count = 0;
  while (n != 1) {
    n = (n & 1) == 0 ? n >> 1 : 3 * n + 1;
    count++;
  }
  steps[i] = count;
}

KERNEL(Gcd, IN(int, a), IN(int, b), OUT(int, divisors)) {
  ITEM(i);
  int x = a[i], y = b[i];
  while (y != 0) {
    int rest = x % y;
    x = y;
    y = rest;
  }
  divisors[i] = x;
}

KERNEL(Gather, IN(int, order), IN(float, values), OUT(float, picked)) {
  ITEM(i);
  picked[i] = values[order[i]];
}

KERNEL(Pathfinder, IN(int, wall), IN(int, before), OUT(int, after)) {
  ITEM(i);
  int left = before[max(i - 1, 0)], right = before[min(i + 1, before_length - 1)];
  after[i] = wall[i] + min(before[i], min(left, right));
}

KERNEL(Neighbours, float lat, float lng, IN(float, places), OUT(float, distances)) {
  ITEM(i);
  float north = lat - places[2 * i], east = lng - places[2 * i + 1];
  distances[i] = sqrtf(north * north + east * east);
}

KERNEL(Logistic, int steps, IN(float, x), OUT(float, y)) {
  ITEM(i);
  float value = x[i];
  for (int t = 0; t < steps; t++) value = 2.5f * value * (1 - value);
  y[i] = value;
}

// Those of MoreTextbookKernels.java.

KERNEL(BatchedProduct, int n, IN(float, a), IN(float, b), OUT(float, c)) {
  ITEM(i);
  int batch = i / (n * n), row = i / n % n, column = i % n;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[(batch * n + row) * n + k] * b[(batch * n + k) * n + column];
  c[i] = sum;
}

KERNEL(Trmm, int n, IN(float, a), IN(float, b), OUT(float, c)) {
  ITEMS(x, y);
  float sum = b[y * n + x];
  for (int k = y + 1; k < n; k++) sum += a[k * n + y] * b[k * n + x];
  c[y * n + x] = sum;
}

KERNEL(Deviations, int rows, int columns, IN(float, data), OUT(float, deviations)) {
  ITEM(j);
  float mean = 0, squares = 0;
  for (int i = 0; i < rows; i++) mean += data[i * columns + j] / rows;
  for (int i = 0; i < rows; i++) {
    float d = data[i * columns + j] - mean;
    squares += d * d;
  }
  deviations[j] = sqrtf(squares / rows);
}

KERNEL(Cosines, IN(float, vectors), IN(float, query), OUT(float, scores)) {
  ITEM(i);
  float dot = 0, own = 0, other = 0;
  for (int k = 0; k < query_length; k++) {
    float v = vectors[i * query_length + k];
    dot += v * query[k];
    own += v * v;
    other += query[k] * query[k];
  }
  scores[i] = dot / sqrtf(own * other);
}

KERNEL(Hotspot, int n, IN(float, power), IN(float, heat), OUT(float, next)) {
  ITEMS(x, y);
  auto at = [&](int x, int y) { return heat[min(max(y, 0), n - 1) * n + min(max(x, 0), n - 1)]; };
  float around = at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1);
  next[y * n + x] = at(x, y) + 0.1f * (power[y * n + x] + around - 4 * at(x, y));
}

KERNEL(ChannelsLast, int channels, int pixels, IN(float, planes), OUT(float, interleaved)) {
  ITEM(i);
  interleaved[i] = planes[i % channels * pixels + i / channels];
}

KERNEL(MaxPool, int n, int window, IN(float, image), OUT(float, pooled)) {
  ITEMS(x, y);
  float most = 0;
  for (int dy = 0; dy < window; dy++) {
    for (int dx = 0; dx < window; dx++) most = fmaxf(most, image[(y * window + dy) * n + x * window + dx]);
  }
  pooled[y * (n / window) + x] = most;
}

KERNEL(RunningTotals, int n, IN(int, values), OUT(int, totals)) {
  ITEM(i);
  int total = 0;
  for (int k = 0; k < n; k++) {
    total += values[i * n + k];
    totals[i * n + k] = total;
  }
}

// Those of HeldOutKernels.java.

KERNEL(Doitgen, int np, IN(float, a), IN(float, c4), OUT(float, result)) {
  ITEMS(x, y);
  float sum = 0;
  for (int s = 0; s < np; s++) sum += a[y * np + s] * c4[s * np + x];
  result[y * np + x] = sum;
}

KERNEL(Syr2k, int n, int m, float alpha, IN(float, a), IN(float, b), OUT(float, c)) {
  ITEMS(j, i);
  if (j > i) return;
  float sum = 0;
  for (int k = 0; k < m; k++) sum += a[j * m + k] * alpha * b[i * m + k] + b[j * m + k] * alpha * a[i * m + k];
  c[i * n + j] = sum;
}

KERNEL(Elimination, int n, int pivot, IN(float, a), OUT(float, next)) {
  ITEMS(column, row);
  float value = a[row * n + column];
  if (row > pivot && column >= pivot) value -= a[row * n + pivot] / a[pivot * n + pivot] * a[pivot * n + column];
  next[row * n + column] = value;
}

KERNEL(Srad, int n, float speckle, IN(float, image), OUT(float, coefficients)) {
  ITEMS(x, y);
  float here = image[y * n + x];
  float north = image[(y == 0 ? y : y - 1) * n + x] - here;
  float south = image[(y == n - 1 ? y : y + 1) * n + x] - here;
  float west = image[y * n + (x == 0 ? x : x - 1)] - here;
  float east = image[y * n + (x == n - 1 ? x : x + 1)] - here;
  float level = here + 1;
  float gradient = (north * north + south * south + west * west + east * east) / (level * level);
  float laplacian = (north + south + west + east) / level;
  float spread = 1 + laplacian / 4;
  float variation = (gradient / 2 - laplacian * laplacian / 16) / (spread * spread);
  float c = 1 / (1 + (variation - speckle) / (speckle * (1 + speckle)));
  coefficients[y * n + x] = c < 0 ? 0 : c > 1 ? 1 : c;
}

KERNEL(Layer, int inputs, int units, IN(float, samples), IN(float, weights), OUT(float, activations)) {
  ITEM(i);
  int sample = i / units, unit = i % units;
  float sum = weights[unit];
  for (int k = 1; k <= inputs; k++) sum += weights[k * units + unit] * samples[sample * inputs + k - 1];
  activations[i] = 1 / (1 + expf(-sum / inputs));
}

KERNEL(MovingMaximum, int window, IN(float, prices), OUT(float, highs)) {
  ITEM(i);
  float high = prices[i];
  for (int k = max(0, i - window + 1); k < i; k++) high = fmaxf(high, prices[k]);
  highs[i] = high;
}

KERNEL(MinMaxScaling, int n, IN(float, table), OUT(float, scaled)) {
  ITEM(row);
  float low = __int_as_float(0x7f800000), high = -low;
  for (int k = 0; k < n; k++) {
    low = fminf(low, table[row * n + k]);
    high = fmaxf(high, table[row * n + k]);
  }
  for (int k = 0; k < n; k++) scaled[row * n + k] = (table[row * n + k] - low) / (high - low);
}

KERNEL(Checksums, int words, IN(int, records), OUT(int, sums)) {
  ITEM(i);
  unsigned crc = ~0u;
  for (int k = 0; k < words; k++) {
    crc ^= records[i * words + k];
    for (int bit = 0; bit < 32; bit++) crc = (crc & 1) == 0 ? crc >> 1 : (crc >> 1) ^ 0xEDB88320u;
  }
  sums[i] = ~crc;
}
