/** Benchmarks. Each checks its results, and times all its contenders side by side in one run. */
@NullMarked
package dev.shadegrown.benchmarks;

import org.jspecify.annotations.NullMarked;
