package dev.shadegrown.processor.layout;

import dev.shadegrown.processor.ir.Variable;
import java.util.List;

/**
 * The generated uniform buffer of plain values.
 *
 * @param variable its {@code BINDING}, a struct with one member for each of {@code members}
 * @param members the {@code PARAM}s: the user's, then the generated ones
 * @param layout their bytes
 */
public record Params(Variable variable, List<Variable> members, Layout layout) {}
