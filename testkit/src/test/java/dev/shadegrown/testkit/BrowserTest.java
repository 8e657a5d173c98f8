package dev.shadegrown.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BrowserTest {
  @Test
  void scriptsTakeAndGiveJson() {
    String script = "return {twice: new Float32Array(input.values).map(x => 2 * x)};";
    assertThat(
            Browser.shared().evaluate(script, Map.of("values", new float[] {1, 2.5f})).toString())
        .isEqualTo("{\"twice\":[2,5]}");
    AssertionError error =
        assertThrows(AssertionError.class, () -> Browser.shared().evaluate("nothing();", 0));
    assertThat(error).hasMessageThat().contains("nothing is not defined");
  }

  @Test
  void screenshotsShowWebGpuAndWebGl() {
    Path folder = Scratch.folder();
    Scratch.write(
        folder.resolve("draw.js"),
        """
        const gl = document.getElementById('gl').getContext('webgl2');
        gl.clearColor(0, 1, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        const device = await (await navigator.gpu.requestAdapter()).requestDevice();
        const context = document.getElementById('gpu').getContext('webgpu');
        context.configure({device, format: navigator.gpu.getPreferredCanvasFormat()});
        const encoder = device.createCommandEncoder();
        const view = context.getCurrentTexture().createView();
        const clear = {view, loadOp: 'clear', storeOp: 'store', clearValue: [1, 0, 0, 1]};
        encoder.beginRenderPass({colorAttachments: [clear]}).end();
        device.queue.submit([encoder.finish()]);
        await device.queue.onSubmittedWorkDone();
        console.error('on purpose');
        """);
    String html = "<body style='margin:0'><canvas id=gpu></canvas><canvas id=gl></canvas>";
    try (Page page = Browser.shared().open(Scratch.write(folder.resolve("index.html"), html))) {
      page.evaluate("await import('./draw.js'); await new Promise(requestAnimationFrame);");
      var picture = page.screenshot();
      assertThat(picture.getRGB(100, 50)).isEqualTo(0xffff0000);
      assertThat(picture.getRGB(400, 50)).isEqualTo(0xff00ff00);
      assertThat(page.problems().toString()).contains("on purpose");
    }
  }
}
