/**
 * The interface stage: decides every slot, byte offset, location and outward name of a shader, and
 * checks them. Nothing later may change them. Depends on {@code ir}, {@code names}, {@code analyse}
 * and the reflection records.
 */
@NullMarked
package dev.shadegrown.processor.layout;

import org.jspecify.annotations.NullMarked;
