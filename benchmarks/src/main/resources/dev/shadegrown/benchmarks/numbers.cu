// The kernels of NumberKernels.java. Each takes its item count first.
typedef unsigned long long ulong64;

#define ITEM int i = blockIdx.x * blockDim.x + threadIdx.x; if (i >= n) return;

__device__ long long mix(long long x) {
  ulong64 z = ((ulong64) x ^ (ulong64) x >> 30) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
  return z ^ z >> 31;
}

__device__ double normal(double d) {
  double k = 1 / (1 + 0.2316419 * fabs(d));
  double series = k * (0.31938153 + k * (-0.356563782 + k * (1.781477937 + k * (-1.821255978 + k * 1.330274429))));
  double tail = 0.3989422804014327 * exp(-0.5 * d * d) * series;
  return d > 0 ? 1 - tail : tail;
}

extern "C" {

__global__ void saxpy(int n, double a, const double* x, double* y) {
  ITEM
  y[i] = a * x[i] + y[i];
}

__global__ void dot(int n, int length, const double* x, const double* y, double* sums) {
  ITEM
  double sum = 0;
  for (int k = i; k < length; k += n) sum += x[k] * y[k];
  sums[i] = sum;
}

__global__ void bodies(int n, const double* places, double* pulls) {
  ITEM
  double x = places[3 * i], y = places[3 * i + 1], z = places[3 * i + 2];
  double ax = 0, ay = 0, az = 0;
  for (int j = 0; j < n; j++) {
    double dx = places[3 * j] - x, dy = places[3 * j + 1] - y, dz = places[3 * j + 2] - z;
    double square = dx * dx + dy * dy + dz * dz + 1e-4;
    double scale = 1 / (square * sqrt(square));
    ax += dx * scale;
    ay += dy * scale;
    az += dz * scale;
  }
  pulls[i] = ax + ay + az;
}

__global__ void options(int n, const double* x, double* prices) {
  ITEM
  double spot = 50 + 100 * x[i];
  double years = 0.25 + 2 * x[i];
  double spread = 0.3 * sqrt(years);
  double d = (log(spot / 100) + 0.065 * years) / spread;
  prices[i] = spot * normal(d) - 100 * exp(-0.02 * years) * normal(d - spread);
}

__global__ void paths(int n, int steps, double* prices) {
  ITEM
  ulong64 state = i;
  double price = 100;
  for (int step = 0; step < steps; step++) {
    state += 0x9E3779B97F4A7C15ULL;
    ulong64 bits = mix(state);
    double u = ((int) (bits >> 33) + 0.5) * 0x1p-31;
    double angle = (int) bits * (3.141592653589793 * 0x1p-31);
    price *= exp(1e-4 + 0.02 * sqrt(-2 * log(u)) * cos(angle));
  }
  prices[i] = price;
}

__global__ void hash(int n, int rounds, long long* hashes) {
  ITEM
  long long hash = i;
  for (int round = 0; round < rounds; round++) hash = mix((ulong64) hash + round);
  hashes[i] = hash;
}

__global__ void powers(int n, long long modulus, long long* powers) {
  ITEM
  long long base = i, first = 1, second = 1;
  for (int exponent = 1000000005 - i; exponent > 0; exponent >>= 1) {
    if (exponent & 1) {
      first = first * base % 1000000007LL;
      second = second * base % modulus;
    }
    base = base * base % 1000000007LL;
  }
  powers[i] = first + second;
}

}
