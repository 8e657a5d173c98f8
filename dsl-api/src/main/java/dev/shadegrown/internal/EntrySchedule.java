package dev.shadegrown.internal;

import java.util.List;

/**
 * How the runtime must dispatch one entry.
 *
 * @param serial whether it does the same in every item and two would race, so only one may run
 * @param persistent whether a few workgroups take turns at those that the parameters ask for
 * @param locks how many words of the {@link ScratchBuffer} it needs for every 8 bytes of the
 *     largest buffer that it writes
 * @param alternatives to its plain code, in the order in which a dispatch tries them
 * @param params the offsets of the words that {@link VariantFlag#SPECIALISED} code has as constants
 * @param gains whether its plain code is faster with those as constants
 */
public record EntrySchedule(
    boolean serial,
    boolean persistent,
    int locks,
    List<Schedule> alternatives,
    List<Integer> params,
    boolean gains) {}
