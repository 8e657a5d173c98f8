package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** Two executor processes on this machine, which run two tasks each at a time. */
final class LocalCluster {
  private LocalCluster() {}

  /** Starts it. Each worker offers the GPU with this adapter id, unless that is empty. */
  static SparkSession start(String gpu) throws IOException {
    SparkSession.Builder spark =
        SparkSession.builder()
            .appName("pricing")
            .master("local-cluster[2,2,1024]")
            .config("spark.ui.enabled", false)
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0)
            .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "5min")
            .config("spark.cores.max", 4)
            .config("spark.executor.extraJavaOptions", "--enable-native-access=ALL-UNNAMED");
    if (!gpu.isEmpty()) {
      Path resources = Path.of(System.getenv("SPARK_HOME"), "resources.json");
      Files.writeString(
          resources,
          """
          [{"id": {"componentName": "spark.worker", "resourceName": "gpu"}, "addresses": ["%s"]}]
          """
              .formatted(gpu));
      spark
          .config("spark.worker.resourcesFile", resources.toString())
          .config("spark.worker.resource.gpu.amount", 1)
          .config("spark.executor.resource.gpu.amount", 1)
          .config("spark.task.resource.gpu.amount", 0.5);
    }
    return spark.getOrCreate();
  }
}
