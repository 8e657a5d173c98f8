package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.Variable;
import dev.shadegrown.reflect.VertexLayout;

/**
 * One vertex buffer.
 *
 * @param parameter the entry's parameter that it feeds
 * @param layout the bytes of one element
 * @param reflected its slot, stride and attributes
 */
public record VertexSlot(Variable parameter, Layout layout, VertexLayout reflected) {}
