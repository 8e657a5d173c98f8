/**
 * Reads and writes image files. TwelveMonkeys decodes JPEG and TIFF, and the JDK the rest. Not API;
 * depends on nothing else in the runtime.
 */
@NullMarked
package dev.shadegrown.runtime.image;

import org.jspecify.annotations.NullMarked;
