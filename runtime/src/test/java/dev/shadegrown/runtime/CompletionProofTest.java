package dev.shadegrown.runtime;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.shadegrown.reflect.Codecs;
import dev.shadegrown.runtime.device.DeviceTraits;
import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.resource.BufferView;
import dev.shadegrown.runtime.transfer.Transfers;
import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Runs this machine's adapter as if it were Metal, which does not report work that it kills. */
final class CompletionProofTest {
  private static Transfers open() {
    Adapter adapter = Gpu.adapters().getFirst();
    var traits = new DeviceTraits(adapter.source, "imitation", false, false);
    return new Transfers(
        new LogicalDevice(
            new Device(adapter.source, new int[0], adapter.limits()), traits, Set.of()));
  }

  private static void emptyPass(LogicalDevice device, long encoder) {
    device.batch.endComputePass(Wgpu.COMMAND_ENCODER_BEGIN_COMPUTE_PASS.call(encoder, 0));
  }

  @Test
  void aPassThatNeverEndedIsAnExceptionAndNoStaleData() {
    Transfers transfers = open();
    LogicalDevice device = transfers.device;
    var buffer = new GpuBuffer<>(BufferView.of(transfers, Codecs.of(int[].class), new int[1]));
    for (int round = 1; round <= 10; round++) {
      buffer.write(new int[] {round});
      emptyPass(device, device.batch.encoder());
      assertThat(buffer.read()).isEqualTo(new int[] {round});
    }
    // The batch counts this pass, which the device never gets.
    long killed = Wgpu.DEVICE_CREATE_COMMAND_ENCODER.call(device.wgpu.handle, 0);
    emptyPass(device, killed);
    Wgpu.COMMAND_ENCODER_RELEASE.call(killed);
    GpuException thrown = assertThrows(GpuException.class, buffer::read);
    assertThat(thrown.kind()).isEqualTo(GpuException.Kind.DEVICE_LOST);
    assertThat(thrown).hasMessageThat().contains("ended some of its work early");
  }
}
