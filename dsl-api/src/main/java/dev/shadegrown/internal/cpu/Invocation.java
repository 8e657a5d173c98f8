package dev.shadegrown.internal.cpu;

import dev.shadegrown.IVec3;

/** Where one invocation is. An entry's arguments are taken from it, and the JIT allocates none. */
record Invocation(Object shader, int x, int y, int z, int lane, Group workgroup) {
  /** One workgroup of {@code count}, with its memory by parameter position. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Group(IVec3 id, IVec3 size, IVec3 count, Object[] shared) {
    /** For an entry that asks only for its index. */
    static final Group NONE = new Group(IVec3.ZERO, IVec3.ONE, IVec3.ONE, new Object[0]);
  }

  Object shared(int parameter) {
    return workgroup.shared[parameter];
  }

  IVec3 global() {
    return new IVec3(x, y, z);
  }

  IVec3 local() {
    return global().sub(workgroup.id.mul(workgroup.size));
  }

  IVec3 group() {
    return workgroup.id;
  }

  IVec3 groups() {
    return workgroup.count;
  }

  int subgroupIndex() {
    return lane % Scheduler.SUBGROUP_SIZE;
  }

  int subgroupSize() {
    return Scheduler.SUBGROUP_SIZE;
  }
}
