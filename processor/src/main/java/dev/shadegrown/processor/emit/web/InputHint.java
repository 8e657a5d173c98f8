package dev.shadegrown.processor.emit.web;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the page and the previewer give a value to one component, or to one member of a struct. A
 * list has a number for each part of the value: matrices column after column, booleans as 0 or 1,
 * and enums as ordinals.
 *
 * @param initial the value to start with, if the Javadoc or the type tells one
 * @param min with {@code max}, the range that the Javadoc states
 * @param source what its name suggests that it follows, such as the clock
 * @param automatic whether it follows its source from the start
 */
record InputHint(
    @Nullable List<Double> initial,
    @Nullable List<Double> min,
    @Nullable List<Double> max,
    @Nullable InputSource source,
    boolean automatic) {}
