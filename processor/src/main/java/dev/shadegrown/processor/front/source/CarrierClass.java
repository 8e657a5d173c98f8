package dev.shadegrown.processor.front.source;

import java.util.Map;
import javax.lang.model.element.TypeElement;

/**
 * A {@link Carrier} that is yet to be generated.
 *
 * @param constants its fields, which are strings and ints
 */
public record CarrierClass(
    TypeElement library, String packageName, String name, Map<String, Object> constants) {}
