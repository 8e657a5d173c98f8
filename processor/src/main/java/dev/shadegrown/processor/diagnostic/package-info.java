/** Source positions and the messages tied to them. Depends on nothing else in the compiler. */
@NullMarked
package dev.shadegrown.processor.diagnostic;

import org.jspecify.annotations.NullMarked;
