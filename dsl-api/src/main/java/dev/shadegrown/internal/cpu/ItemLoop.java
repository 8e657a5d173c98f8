package dev.shadegrown.internal.cpu;

import dev.shadegrown.IVec3;
import java.io.IOException;
import java.io.InputStream;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Objects;

/**
 * Calls one entry for the items of a box or a row. The JIT inlines only a handle that is a
 * constant, so each entry gets its own copy of {@link Template}, which holds its handle in a static
 * field.
 */
interface ItemLoop {
  /** The bits of each coordinate in an offset. */
  int BITS = 10;

  /** Runs the item at each offset from the corner. */
  void run(Object shader, IVec3 corner, int[] offsets) throws Throwable;

  /** Runs the items of one row, from one x up to another. */
  void row(Object shader, int from, int to, int y, int z) throws Throwable;

  static int offset(IVec3 position) {
    return (position.z() << BITS | position.y()) << BITS | position.x();
  }

  /** Makes the loop of a handle that takes an {@link Invocation}. */
  static ItemLoop of(MethodHandle entry) {
    try (InputStream code = ItemLoop.class.getResourceAsStream("ItemLoop$Template.class")) {
      byte[] bytes = Objects.requireNonNull(code).readAllBytes();
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes, entry, true)
          .lookupClass()
          .asSubclass(ItemLoop.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new LinkageError("cannot copy " + Template.class, e);
    }
  }

  /** Only its copies are ever initialised. */
  final class Template implements ItemLoop {
    private static final int MASK = (1 << BITS) - 1;
    private static final MethodHandle ENTRY = entry();

    @Override
    public void run(Object shader, IVec3 corner, int[] offsets) throws Throwable {
      int x = corner.x();
      int y = corner.y();
      int z = corner.z();
      for (int offset : offsets) {
        ENTRY.invokeExact(
            new Invocation(
                shader,
                x + (offset & MASK),
                y + (offset >> BITS & MASK),
                z + (offset >> (2 * BITS)),
                0,
                Invocation.Group.NONE));
      }
    }

    @Override
    public void row(Object shader, int from, int to, int y, int z) throws Throwable {
      for (int x = from; x < to; x++) {
        ENTRY.invokeExact(new Invocation(shader, x, y, z, 0, Invocation.Group.NONE));
      }
    }

    private static MethodHandle entry() {
      try {
        return MethodHandles.classData(
            MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class);
      } catch (IllegalAccessException e) {
        throw new LinkageError("a class cannot read its own data", e);
      }
    }
  }
}
