/**
 * Writes the vectors, matrices, textures and built-ins of the API, each described once with its JVM
 * body, its WGSL and its GLSL. It also writes the code that reads and writes reflection's records.
 * It runs during the build, and depends only on JavaPoet and javac's parser.
 */
@NullMarked
package dev.shadegrown.generator;

import org.jspecify.annotations.NullMarked;
