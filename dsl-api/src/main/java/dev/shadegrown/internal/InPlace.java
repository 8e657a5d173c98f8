package dev.shadegrown.internal;

/**
 * Two bindings of an entry that may be one array. No item reads an element of the input that it has
 * written through the output, or that another item writes. So a copy of the array serves as the
 * input.
 *
 * @param entry its position among the shader's entries
 * @param overlap asks for a bit in a dispatch whose items might meet at an element after all
 */
public record InPlace(int entry, String input, String output, Proof overlap) {}
