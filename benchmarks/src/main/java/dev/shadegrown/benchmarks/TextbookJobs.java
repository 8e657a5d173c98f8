package dev.shadegrown.benchmarks;

import static dev.shadegrown.benchmarks.TextbookJob.line;
import static dev.shadegrown.benchmarks.TextbookJob.plane;

import dev.shadegrown.benchmarks.HeldOutKernels.*;
import dev.shadegrown.benchmarks.MoreTextbookKernels.*;
import dev.shadegrown.benchmarks.TextbookJob.Data;
import dev.shadegrown.benchmarks.TextbookJob.Kind;
import dev.shadegrown.benchmarks.TextbookKernels.*;
import java.util.List;

/** The sizes at which the textbook kernels run. Titles give those of a GPU. */
final class TextbookJobs {
  private TextbookJobs() {}

  /** Every side is divided by {@code shrink}. */
  static List<TextbookJob> tuned(int shrink) {
    int n = 4096 / shrink;
    int half = n / 2;
    int twice = 2 * n;
    int many = n * n;
    int rows = 1021 / shrink;
    int depth = 769 / shrink;
    int columns = 1531 / shrink;
    int tall = many / 256;
    int pool = n / 3;
    return List.of(
        plane(
            "gemm, 4096²",
            Gemm.class,
            Gemm::run,
            n,
            n,
            n,
            1.5f,
            0.5f,
            floats(many),
            floats(many),
            floats(many)),
        plane(
            "gemm, 256²",
            Gemm.class,
            Gemm::run,
            256,
            256,
            256,
            1.5f,
            0.5f,
            floats(1 << 16),
            floats(1 << 16),
            floats(1 << 16)),
        line(
            "product on one index, 1021 × 769 × 1531",
            FlatProduct.class,
            FlatProduct::run,
            rows * columns,
            columns,
            depth,
            floats(rows * depth),
            floats(depth * columns),
            zeros(rows * columns)),
        plane(
            "product of double[][], 2048²",
            DoubleProduct.class,
            DoubleProduct::run,
            half,
            half,
            doubles(many / 4).inRows(half),
            doubles(many / 4).inRows(half),
            doubles(many / 4).inRows(half)),
        plane(
            "product tiled by hand, 4096²",
            BlockedProduct.class,
            BlockedProduct::onJvm,
            n / 4,
            n / 8,
            n,
            floats(many),
            floats(many),
            zeros(many)),
        plane(
            "syrk, 2048²",
            Syrk.class,
            Syrk::run,
            half,
            half,
            half,
            floats(many / 4),
            zeros(many / 4)),
        plane(
            "min-plus product, 2048²",
            MinPlus.class,
            MinPlus::run,
            half,
            half,
            half,
            ints(many / 4, 1 << 20),
            ints(many / 4, 1)),
        plane(
            "distance table, 4096² × 50",
            Distances.class,
            Distances::run,
            n,
            n,
            n,
            50,
            floats(n * 50),
            floats(n * 50),
            zeros(many)),
        plane(
            "covariance, 65,536 × 100",
            Covariance.class,
            Covariance::run,
            100,
            100,
            tall,
            100,
            floats(tall * 100),
            zeros(10_000)),
        line(
            "matrix times vector, 8192²",
            MatrixVector.class,
            MatrixVector::run,
            twice,
            twice,
            floats(4 * many),
            floats(twice),
            zeros(twice)),
        line(
            "matrix times vector, 2^20 × 37",
            MatrixVector.class,
            MatrixVector::run,
            many / 16,
            37,
            floats(many / 16 * 37),
            floats(37),
            zeros(many / 16)),
        line(
            "matrix times vector, double[][], 8192 × 4096",
            DoubleVector.class,
            DoubleVector::run,
            twice,
            doubles(2 * many).inRows(n),
            doubles(n),
            doubles(twice)),
        line(
            "vector times matrix, 8192²",
            TransposedVector.class,
            TransposedVector::run,
            twice,
            twice,
            floats(4 * many),
            floats(twice),
            zeros(twice)),
        line(
            "gesummv, 4096²",
            Gesummv.class,
            Gesummv::run,
            n,
            n,
            1.5f,
            0.5f,
            floats(many),
            floats(many),
            floats(n),
            zeros(n)),
        line(
            "softmax, 32,768 × 1000",
            Softmax.class,
            Softmax::run,
            tall / 2,
            1000,
            floats(tall * 500),
            zeros(tall * 500)),
        line(
            "layer norm, 131,072 × 256",
            LayerNorm.class,
            LayerNorm::run,
            2 * tall,
            256,
            floats(2 * many),
            zeros(2 * many)),
        line(
            "arg-max, 509 × 65,537",
            ArgMax.class,
            ArgMax::run,
            509,
            tall + 1,
            floats(509 * (tall + 1)),
            ints(509, 1)),
        line(
            "column means, 65,536 × 500",
            ColumnMeans.class,
            ColumnMeans::run,
            500,
            tall,
            floats(tall * 500),
            zeros(500)),
        line(
            "exponential smoothing, 65,536 × 512",
            Smoothing.class,
            Smoothing::run,
            tall,
            512,
            floats(2 * many),
            zeros(tall)),
        plane(
            "transposition, 8192²",
            Transpose.class,
            Transpose::run,
            twice,
            twice,
            twice,
            twice,
            floats(4 * many),
            zeros(4 * many)),
        plane(
            "Jacobi step, 8192²",
            Jacobi.class,
            Jacobi::run,
            twice,
            twice,
            twice,
            floats(4 * many),
            zeros(4 * many)),
        plane(
            "convolution of radius 3, 4096²",
            Convolution.class,
            Convolution::run,
            n,
            n,
            n,
            3,
            floats(many),
            floats(49),
            zeros(many)),
        line(
            "filter of 63 taps, 2^24",
            Filter.class,
            Filter::run,
            many,
            floats(many + 62),
            floats(63),
            zeros(many)),
        line(
            "n-body potential, 16,384",
            Potential.class,
            Potential::run,
            4 * n,
            floats(4 * n),
            floats(4 * n),
            floats(4 * n),
            zeros(4 * n)),
        line(
            "k-means assignment, 2^20 × 20 × 34",
            Assignment.class,
            Assignment::run,
            many / 16,
            20,
            34,
            ints(many / 16 * 34, 256),
            ints(20 * 34, 256),
            ints(many / 16, 1)),
        line(
            "sparse rows, 262,144 × 64",
            SparseRows.class,
            SparseRows::run,
            4 * tall,
            new Data(Kind.STEPS, 4 * tall + 1, 64, 0),
            ints(many, 4 * tall),
            floats(many),
            floats(4 * tall),
            zeros(4 * tall)),
        line(
            "histogram, 2^24 into 256",
            Histogram.class,
            Histogram::run,
            many,
            ints(many, 256),
            ints(256, 1)),
        line(
            "sums by key, 2^24 into 1,024",
            GroupSums.class,
            GroupSums::run,
            many,
            ints(many, 1024),
            floats(many),
            zeros(1024)),
        line(
            "k-means sums by float atomics, 2^20 × 8 into 16",
            Centroids.class,
            Centroids::run,
            many / 16,
            8,
            ints(many / 16, 16),
            floats(many / 2),
            new Data(Kind.ATOMIC_FLOATS, 128, 0, 0)),
        line(
            "modular powers, 2^22",
            Powers.class,
            Powers::run,
            many / 4,
            998_244_353,
            ints(many / 4, 1 << 24),
            ints(many / 4, 1)),
        line(
            "hash, 2^25",
            Hash.class,
            Hash::run,
            2 * many,
            ints(2 * many, 1 << 24),
            ints(2 * many, 1)),
        line(
            "binary search, 2^24 in 2^20",
            Search.class,
            Search::run,
            many,
            new Data(Kind.STEPS, many / 16, 16, 0),
            ints(many, many),
            ints(many, 1)),
        line("Collatz steps, 2^22", Collatz.class, Collatz::run, many / 4, ints(many / 4, 1)),
        line(
            "greatest common divisor, 2^24",
            Gcd.class,
            Gcd::run,
            many,
            ints(many, 1 << 24),
            ints(many, 1 << 24),
            ints(many, 1)),
        line(
            "gather, 2^24",
            Gather.class,
            Gather::run,
            many,
            ints(many, many),
            floats(many),
            zeros(many)),
        line(
            "pathfinder step, 2^24",
            Pathfinder.class,
            Pathfinder::run,
            many,
            ints(many, 10),
            ints(many, 1000),
            ints(many, 1)),
        line(
            "nearest neighbours, 2^24",
            Neighbours.class,
            Neighbours::run,
            many,
            0.3f,
            0.9f,
            floats(2 * many),
            zeros(many)),
        line(
            "logistic map, 2^22 × 200",
            Logistic.class,
            Logistic::run,
            many / 4,
            200,
            floats(many / 4),
            zeros(many / 4)),
        line(
            "batched product, 1,024 × 128²",
            BatchedProduct.class,
            BatchedProduct::run,
            many,
            128,
            floats(many),
            floats(many),
            zeros(many)),
        plane(
            "trmm, 2048²",
            Trmm.class,
            Trmm::run,
            half,
            half,
            half,
            floats(many / 4),
            floats(many / 4),
            zeros(many / 4)),
        line(
            "column deviations, 16,384 × 1,000",
            Deviations.class,
            Deviations::run,
            1000,
            many / 1024,
            1000,
            floats(many / 1024 * 1000),
            zeros(1000)),
        line(
            "cosine similarity, 131,072 × 384",
            Cosines.class,
            Cosines::run,
            many / 128,
            floats(3 * many),
            floats(384),
            zeros(many / 128)),
        plane(
            "hotspot step, 4096²",
            Hotspot.class,
            Hotspot::run,
            n,
            n,
            n,
            floats(many),
            floats(many),
            zeros(many)),
        line(
            "channels last, 64 × 2^19",
            ChannelsLast.class,
            ChannelsLast::run,
            2 * many,
            64,
            many / 32,
            floats(2 * many),
            zeros(2 * many)),
        plane(
            "max pooling by 3, 4096²",
            MaxPool.class,
            MaxPool::run,
            pool,
            pool,
            n,
            3,
            floats(many),
            zeros(pool * pool)),
        line(
            "running totals, 32,768 × 512",
            RunningTotals.class,
            RunningTotals::run,
            many / 512,
            512,
            ints(many, 100),
            ints(many, 1)));
  }

  static List<TextbookJob> heldOut(int shrink) {
    int n = 4096 / shrink;
    int many = n * n;
    int cells = 150 * 140 / shrink;
    int side = 1200 / shrink;
    int depth = 1000 / shrink;
    int rows = 100_003 / shrink / shrink;
    return List.of(
        plane(
            "doitgen, 150 × 140 × 160",
            Doitgen.class,
            Doitgen::run,
            160,
            cells,
            160,
            floats(cells * 160),
            floats(160 * 160),
            zeros(cells * 160)),
        plane(
            "syr2k, 1200 × 1000",
            Syr2k.class,
            Syr2k::run,
            side,
            side,
            side,
            depth,
            1.5f,
            floats(side * depth),
            floats(side * depth),
            zeros(side * side)),
        plane(
            "elimination step, 4096²",
            Elimination.class,
            Elimination::run,
            n,
            n,
            n,
            100,
            floats(many),
            zeros(many)),
        plane(
            "speckle coefficient, 4096²",
            Srad.class,
            Srad::run,
            n,
            n,
            n,
            0.05f,
            floats(many),
            zeros(many)),
        line(
            "network layer, 16,384 × 784 × 16",
            Layer.class,
            Layer::run,
            64 * n,
            784,
            16,
            floats(4 * n * 784),
            floats(785 * 16),
            zeros(64 * n)),
        line(
            "moving maximum of 50, 2^24",
            MovingMaximum.class,
            MovingMaximum::run,
            many,
            50,
            floats(many),
            zeros(many)),
        line(
            "min-max scaling, 100,003 × 300",
            MinMaxScaling.class,
            MinMaxScaling::run,
            rows,
            300,
            floats(rows * 300),
            zeros(rows * 300)),
        line(
            "CRC-32, 2^20 × 16 words",
            Checksums.class,
            Checksums::run,
            many / 16,
            16,
            ints(many, 1 << 24),
            ints(many / 16, 1)));
  }

  static Data floats(int length) {
    return new Data(Kind.FLOATS, length, 1, 0);
  }

  static Data doubles(int length) {
    return new Data(Kind.DOUBLES, length, 1, 0);
  }

  static Data zeros(int length) {
    return new Data(Kind.FLOATS, length, 0, 0);
  }

  static Data ints(int length, int bound) {
    return new Data(Kind.INTS, length, bound, 0);
  }
}
