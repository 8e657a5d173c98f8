package dev.shadegrown.tests.wgsl;

import dev.shadegrown.testkit.Browser;
import dev.shadegrown.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Has Chromium make a pipeline for each entry of an export, with the exported layouts. */
final class Pipelines {
  /** An entry that draws is completed by a stage that does the least. */
  private static final String SCRIPT =
      """
      const gpu = await device();
      const type = port => port.components > 1 ? `vec${port.components}<${port.type}>` : port.type;
      const located = ports => (ports ?? []).filter(port => port.location !== undefined);
      const verdicts = {};
      for (const name of input.names) {
        const m = await import(new URL(name, input.root));
        for (const entry of m.reflection.entries ?? []) {
          gpu.pushErrorScope('validation');
          const constants = Object.fromEntries(Object.values(m.overrides).map(key => [key, 1]));
          const module = gpu.createShaderModule({code: m.wgsl});
          const stage = {module, entryPoint: entry.name, constants};
          const layout = gpu.createPipelineLayout(
              {bindGroupLayouts: m.bindGroupLayouts.map(one => gpu.createBindGroupLayout(one))});
          const depthStencil = {format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less'};
          if (entry.stage === 'compute') {
            gpu.createComputePipeline({layout, compute: stage});
          } else if (entry.stage === 'vertex') {
            const buffers = m.vertexLayouts[entry.javaName];
            gpu.createRenderPipeline({layout, depthStencil, vertex: {...stage, buffers}});
          } else {
            const members = located(entry.inputs).map(port =>
                `@location(${port.location}) v${port.location}: ${type(port)},`.replace(' ',
                    ` @interpolate(${port.interpolation}, ${port.sampling ?? ''}) `));
            const code = `struct V { @builtin(position) p: vec4f, ${members.join('')} }
                @vertex fn v() -> V { return V(); }`;
            const targets = [];
            for (const port of located(entry.outputs)) {
              const kind = {f32: 'unorm', i32: 'sint', u32: 'uint'}[port.type];
              targets[port.location] = {format: ['r', 'rg', 'rg', 'rgba'][port.components - 1] + 8 + kind};
            }
            gpu.createRenderPipeline({
              layout, depthStencil,
              vertex: {module: gpu.createShaderModule({code})},
              fragment: {...stage, targets: [...targets].map(target => target ?? null)},
            });
          }
          verdicts[`${m.reflection.name}.${entry.name}`] = (await gpu.popErrorScope())?.message ?? '';
        }
      }
      return verdicts;
      """;

  private Pipelines() {}

  /** Chromium's error for each entry, by the names of its shader and itself; empty if none. */
  static Map<String, String> errors(Path export) {
    List<String> names =
        Scratch.filesUnder(export).stream()
            .map(file -> export.relativize(file).toString())
            .filter(file -> file.endsWith(".wgsl"))
            .map(file -> file.replaceFirst("wgsl$", "js"))
            .toList();
    Browser browser = Browser.shared();
    Map<String, String> errors = new TreeMap<>();
    browser
        .evaluate(SCRIPT, Map.of("root", browser.serve(export).toString(), "names", names))
        .getAsJsonObject()
        .asMap()
        .forEach((entry, error) -> errors.put(entry, error.getAsString()));
    return errors;
  }
}
