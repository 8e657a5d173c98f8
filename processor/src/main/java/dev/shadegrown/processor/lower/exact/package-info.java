/**
 * Makes a program do what the JVM does where the targets would not: runs exactly the items asked
 * for, fails where Java throws, and gets signed remainders right. It also shapes the runtime's
 * variant for speed, since that decides what must be checked. Depends on {@code ir} and {@code
 * layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.exact;

import org.jspecify.annotations.NullMarked;
