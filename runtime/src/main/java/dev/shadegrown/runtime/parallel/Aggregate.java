package dev.shadegrown.runtime.parallel;

import dev.shadegrown.runtime.parallel.internal.Operation;

/** How {@link Parallel#reduceByKey} combines the values of one key. */
public enum Aggregate {
  /** Their sum, as {@link Parallel#sum} finds it. */
  SUM(Operation.SUM),
  /** The least, as {@link Math#min} finds it. */
  MIN(Operation.MIN),
  /** The greatest, as {@link Math#max} finds it. */
  MAX(Operation.MAX);

  final Operation operation;

  Aggregate(Operation operation) {
    this.operation = operation;
  }
}
