// items share a slot that holds a double, or the minimum or maximum of a long, and only compute entries in the Java runtime can update those; accumulate floats or ints, or give each item its own slot
const_assert a_shared_64_bit_slot_needs_the_Java_runtime;
