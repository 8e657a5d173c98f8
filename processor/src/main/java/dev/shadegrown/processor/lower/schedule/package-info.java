/**
 * Schedules: other ways for the items of an {@code @Index} entry to meet a GPU, among which each
 * dispatch chooses. Depends on {@code analyse.access}, {@code analyse.proof}, {@code
 * lower.optimise} and {@code lower.check}.
 */
@NullMarked
package dev.shadegrown.processor.lower.schedule;

import org.jspecify.annotations.NullMarked;
