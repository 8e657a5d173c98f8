/**
 * What all target languages share: templates, globals, and the module that a printer takes. Depends
 * on {@code ir}, {@code names} and {@code layout}.
 */
@NullMarked
package dev.shadegrown.processor.lower.target;

import org.jspecify.annotations.NullMarked;
