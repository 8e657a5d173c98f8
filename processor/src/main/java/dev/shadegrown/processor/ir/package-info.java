/**
 * The typed intermediate representation. Depends on {@code diagnostic} and the public API alone.
 *
 * <p>What the front end guarantees, and passes keep; {@code ir.pass.Validator} checks types, scopes
 * and effects:
 *
 * <ul>
 *   <li>Expressions have no effects. A call with effects is the whole value of an {@code Evaluate},
 *       a {@code Declare}, a {@code Return}, or an {@code Assign} to a local variable.
 *   <li>There is no recursion, and nothing is generic. A pointer is always to a whole local
 *       variable, and no call takes two to the same one. Textures, samplers and buffers are never
 *       passed: helpers name the global.
 *   <li>Every variable has an initialiser, and no statement follows a jump in its list.
 *   <li>Scalar code computes in {@code BOOL}, {@code INT}, {@code UINT}, {@code FLOAT}, {@code
 *       LONG} and {@code DOUBLE}; late in lowering, the program's {@code Library} replaces the
 *       operations on the last two. The other scalars are member and element types, converted on
 *       every load and store.
 *   <li>No operator or built-in has only literal operands, unless it fails on them.
 * </ul>
 */
@NullMarked
package dev.shadegrown.processor.ir;

import org.jspecify.annotations.NullMarked;
