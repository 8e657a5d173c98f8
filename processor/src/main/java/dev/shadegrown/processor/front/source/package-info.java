/**
 * Finds and attributes the Java source of shaders, helpers and libraries, and prints diagnostics at
 * their place in it. Depends on {@code diagnostic} alone.
 *
 * <p>Attributing a method body in the user's compiler breaks valid programs that use classes not
 * yet generated. So bodies are read in a private javac, which is served the user's files.
 */
@NullMarked
package dev.shadegrown.processor.front.source;

import org.jspecify.annotations.NullMarked;
