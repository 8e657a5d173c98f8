/**
 * What tests share: javac with the processor, Chromium, glslang, child processes and an X server.
 * It may depend on every module but the examples and the tests. A failure is an {@link
 * java.lang.AssertionError} that holds the tool's own output.
 */
@NullMarked
package dev.shadegrown.testkit;

import org.jspecify.annotations.NullMarked;
