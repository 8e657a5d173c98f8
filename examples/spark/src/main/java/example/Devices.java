package example;

import dev.shadegrown.runtime.Compute;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuException;
import dev.shadegrown.runtime.GpuOptions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** The devices of one executor. Opening one is slow, so its tasks share them for its whole life. */
final class Devices {
  private static final String UNASSIGNED = "";
  private static final Map<String, Compute> OPEN = new ConcurrentHashMap<>();

  private Devices() {}

  /** The GPU that Spark assigned to this task; with none, any GPU, or else the JVM. */
  static Compute ofTask() {
    ResourceInformation gpus = TaskContext.get().resourcesJMap().get("gpu");
    return OPEN.computeIfAbsent(
        gpus == null ? UNASSIGNED : gpus.addresses()[0],
        id ->
            id.equals(UNASSIGNED)
                ? Compute.open()
                : Compute.on(Gpu.open(GpuOptions.DEFAULT.adapter(id))));
  }

  /** Runs a shader. Its exception fails only this task, and a lost device is opened again. */
  static void run(Object shader, int items) {
    Compute compute = ofTask();
    try {
      compute.run(shader, items);
    } catch (GpuException e) {
      if (e.kind() == GpuException.Kind.DEVICE_LOST && OPEN.values().remove(compute)) {
        compute.close();
      }
      throw e;
    }
  }
}
