package dev.shadegrown.runtime.parallel.internal;

import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.List;

/** Where results go whose number only the device knows. */
public interface Outputs {
  /** Returns a buffer for each input's results, once the device has been told to count them. */
  List<Elements> open(Elements count, List<Elements> inputs);

  /** New buffers of the right length, which means waiting for the count. */
  final class Created implements Outputs {
    private final List<Elements> buffers = new ArrayList<>();

    @Override
    public List<Elements> open(Elements count, List<Elements> inputs) {
      int length = count.words().read()[0];
      for (Elements input : inputs) {
        buffers.add(Elements.create(input.gpu, input.type, length));
      }
      return buffers;
    }

    /** The buffer for one input, which the caller now owns. */
    public <T> GpuBuffer<T> get(int input) {
      return buffers.get(input).buffer();
    }
  }

  /** The caller's buffers, all of one length, and a slot for the count. */
  record Given(List<Elements> buffers, Elements counted) implements Outputs {
    @Override
    public List<Elements> open(Elements count, List<Elements> inputs) {
      int room = buffers.getFirst().length();
      if (room < inputs.getFirst().length()) {
        Outputs_RoomGpu.bind(count.gpu, room, count.words()).check(1);
      }
      count.copyTo(0, counted, 0, 1);
      return buffers;
    }
  }

  /** Fails if the results do not fit. */
  @Shader
  record Room(int room, int[] count) {
    @ComputeEntry(workgroupSize = 1)
    void check() {
      int results = count[0];
      if (results > room) {
        throw new IllegalArgumentException(
            "there are " + results + " results, but the output has room for only " + room);
      }
    }
  }
}
