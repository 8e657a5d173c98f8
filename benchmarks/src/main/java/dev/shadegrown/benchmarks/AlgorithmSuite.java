package dev.shadegrown.benchmarks;

final class AlgorithmSuite {
  static void run(Bench b) {}
}
