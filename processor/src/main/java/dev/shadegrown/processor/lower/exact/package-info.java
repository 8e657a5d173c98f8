/**
 * Makes a program do what the JVM does where the targets would not: runs exactly the items asked
 * for, fails where Java throws, and gets signed remainders right. Depends on {@code ir}, {@code
 * layout}, {@code lower.proof} and {@code lower.speed}.
 */
@NullMarked
package dev.shadegrown.processor.lower.exact;

import org.jspecify.annotations.NullMarked;
