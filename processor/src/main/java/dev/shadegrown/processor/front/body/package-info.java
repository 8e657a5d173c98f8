/**
 * Translates method bodies from javac's trees to IR. Depends on the other {@code front} packages
 * and {@code ir}.
 *
 * <p>It specialises as it reads. Each Java value is split into a {@code Shape}, which is known at
 * compile time (its class, its lambda, the root and path of a reference), and leaves, which are
 * computed at run time. A method is translated once for each list of argument shapes and takes only
 * the leaves, so generics, interfaces, lambdas and references leave no trace.
 *
 * <p>It works from an allow list: a tree that no class here knows is an error at that tree.
 */
@NullMarked
package dev.shadegrown.processor.front.body;

import org.jspecify.annotations.NullMarked;
