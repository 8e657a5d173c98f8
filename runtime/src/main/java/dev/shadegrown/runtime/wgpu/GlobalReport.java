package dev.shadegrown.runtime.wgpu;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The C struct in which wgpu counts its objects: a report of surfaces, then one for each kind. */
final class GlobalReport extends Struct<GlobalReport> {
  static final int REPORT_BYTES = 32;
  static final List<String> KINDS =
      List.of(
          "adapters",
          "devices",
          "queues",
          "pipelineLayouts",
          "shaderModules",
          "bindGroupLayouts",
          "bindGroups",
          "commandBuffers",
          "renderBundles",
          "renderPipelines",
          "computePipelines",
          "pipelineCaches",
          "querySets",
          "buffers",
          "textures",
          "textureViews",
          "samplers");

  GlobalReport() {
    super(REPORT_BYTES * (1 + KINDS.size()));
  }

  Map<String, Long> allocated() {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (int i = 0; i < KINDS.size(); i++) {
      counts.put(KINDS.get(i), getLong(REPORT_BYTES * (1 + i)));
    }
    return counts;
  }
}
