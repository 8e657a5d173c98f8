package dev.shadegrown.runtime.jvm;

import dev.shadegrown.runtime.transfer.SegmentArray;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The arrays into which a shader's last run copied its memory, until they are collected. Making a
 * large array takes longer than filling it, since one thread clears it.
 */
final class SpareArrays {
  private final List<WeakReference<Object>> spares = new ArrayList<>();

  /** An array of the memory's type and length, with any elements, that no other run has. */
  Object take(SegmentArray memory) {
    Class<?> type = memory.newArray(0).getClass();
    synchronized (this) {
      for (Iterator<WeakReference<Object>> all = spares.iterator(); all.hasNext(); ) {
        Object spare = all.next().get();
        if (type.isInstance(spare) && Array.getLength(spare) == memory.length()) {
          all.remove();
          return spare;
        }
      }
    }
    return memory.newArray(memory.length());
  }

  synchronized void keep(Object[] arrays) {
    spares.clear();
    for (Object array : arrays) {
      spares.add(new WeakReference<>(array));
    }
  }
}
