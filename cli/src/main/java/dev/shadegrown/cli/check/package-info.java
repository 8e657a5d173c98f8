/**
 * The programs of {@code doctor --check}, which show whether a device gives the JVM's answers. Like
 * a user's, they depend only on the public API.
 */
@NullMarked
package dev.shadegrown.cli.check;

import org.jspecify.annotations.NullMarked;
