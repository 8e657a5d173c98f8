// What a scene needs besides the exported modules, with one spelling for WebGPU and for WebGL2.

export function webGpuHost(device, width, height) {
  const texture = (
    format,
    size = [width, height],
    { samples = 1, storage = false, dimension } = {},
  ) => {
    const { TEXTURE_BINDING, COPY_SRC, COPY_DST, STORAGE_BINDING, RENDER_ATTACHMENT } =
      GPUTextureUsage;
    const usage =
      TEXTURE_BINDING | COPY_SRC | COPY_DST | (storage ? STORAGE_BINDING : RENDER_ATTACHMENT);
    return device.createTexture({ format, size, usage, sampleCount: samples, dimension });
  };
  const render = ({ colors = [], depth, clear = [0, 0, 0, 0], resolveTarget }, draws) => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: colors.map((each) => ({
        view: each.createView(),
        resolveTarget,
        clearValue: clear,
        loadOp: "clear",
        storeOp: "store",
      })),
      depthStencilAttachment: depth && {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    draws((shader, { cullMode, depthCompare = "less", depthBias = 0, ...counts }) => {
      const pipeline = shader.pipeline({
        targets: colors.map((each) => each.format),
        depthStencil: depth && {
          format: depth.format,
          depthWriteEnabled: true,
          depthCompare,
          depthBias,
          depthBiasSlopeScale: depthBias,
        },
        primitive: { cullMode },
        multisample: { count: (colors[0] ?? depth).sampleCount },
      });
      pipeline.draw(pass, counts);
    });
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
  const pixels = async (source) => {
    const bytesPerRow = Math.ceil(width / 64) * 256;
    const buffer = device.createBuffer({
      size: bytesPerRow * height,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture: source }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const bytes = buffer.getMappedRange();
    return Array.from({ length: height }, (_, y) => [
      ...new Int32Array(bytes, y * bytesPerRow, width),
    ]).flat();
  };
  return {
    context: device,
    bind: (module, values) => module.bind(device, values),
    texture,
    image(size, words) {
      const made = texture("rgba8unorm", size);
      device.queue.writeTexture(
        { texture: made },
        new Int32Array(words),
        { bytesPerRow: 4 * size[0] },
        size,
      );
      return made;
    },
    sampler: ({ repeat, compare } = {}) => {
      const address = repeat && "repeat";
      return device.createSampler({
        magFilter: "linear",
        minFilter: "linear",
        addressModeU: address,
        addressModeV: address,
        compare,
      });
    },
    render,
    pixels,
    show({ clear, samples = 1, depth }, draws) {
      const screen = texture("rgba8unorm");
      const color = samples > 1 ? texture("rgba8unorm", undefined, { samples }) : screen;
      const resolveTarget = samples > 1 ? screen.createView() : undefined;
      render(
        {
          colors: [color],
          depth: depth && texture("depth32float", undefined, { samples }),
          clear,
          resolveTarget,
        },
        draws,
      );
      return pixels(screen);
    },
  };
}

export function webGlHost(width, height) {
  const gl = new OffscreenCanvas(width, height).getContext("webgl2", { antialias: false });
  gl.getExtension("EXT_color_buffer_float");
  const formats = {
    rgba8unorm: gl.RGBA8,
    rgba16float: gl.RGBA16F,
    depth32float: gl.DEPTH_COMPONENT32F,
  };
  const texture = (format, size = [width, height]) => {
    const made = Object.assign(gl.createTexture(), { extent: size });
    gl.bindTexture(gl.TEXTURE_2D, made);
    gl.texStorage2D(gl.TEXTURE_2D, 1, formats[format], ...size);
    return made;
  };
  const drawInto = (size, clear, depth, draws) => {
    gl.viewport(0, 0, ...size);
    gl.clearColor(...clear);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl[depth ? "enable" : "disable"](gl.DEPTH_TEST);
    gl.enable(gl.POLYGON_OFFSET_FILL);
    draws((shader, { cullMode = "none", depthBias = 0, ...counts }) => {
      gl.polygonOffset(depthBias, depthBias);
      shader.pipeline({ primitive: { cullMode } }).draw(counts);
    });
  };
  const framebuffer = (colors, depth) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
    const attach = (point, target) =>
      target instanceof WebGLTexture
        ? gl.framebufferTexture2D(gl.FRAMEBUFFER, point, gl.TEXTURE_2D, target, 0)
        : gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, target);
    colors.forEach((color, i) => attach(gl.COLOR_ATTACHMENT0 + i, color));
    if (depth) attach(gl.DEPTH_ATTACHMENT, depth);
    gl.drawBuffers(colors.map((_, i) => gl.COLOR_ATTACHMENT0 + i));
    return gl.getParameter(gl.FRAMEBUFFER_BINDING);
  };
  const multisampled = (format) => {
    const made = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, made);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, formats[format], width, height);
    return made;
  };
  const rows = () => {
    const bytes = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const error = gl.getError();
    if (error) throw new Error(`GL error 0x${error.toString(16)}`);
    return Array.from({ length: height }, (_, y) => [
      ...new Int32Array(bytes.buffer, 4 * y * width, width),
    ]);
  };
  return {
    context: gl,
    bind: (module, values) => module.bindWebGL(gl, values),
    texture,
    image(size, words) {
      const made = texture("rgba8unorm", size);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        0,
        ...size,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(new Int32Array(words).buffer),
      );
      return made;
    },
    sampler({ compare } = {}) {
      const made = gl.createSampler();
      gl.samplerParameteri(made, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      if (compare) {
        gl.samplerParameteri(made, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
        gl.samplerParameteri(made, gl.TEXTURE_COMPARE_FUNC, gl.LESS);
        for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
          gl.samplerParameteri(made, wrap, gl.CLAMP_TO_EDGE);
      }
      return made;
    },
    render({ colors = [], depth }, draws) {
      framebuffer(colors, depth);
      drawInto((colors[0] ?? depth).extent, [0, 0, 0, 0], depth, draws);
    },
    /** One sample goes to the canvas and four to a framebuffer, so both conventions are tried. */
    show({ clear = [0, 0, 0, 1], samples = 1, depth }, draws) {
      if (samples === 1) {
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        drawInto([width, height], clear, depth, draws);
        return rows().reverse().flat();
      }
      const resolved = framebuffer([texture("rgba8unorm")]);
      framebuffer([multisampled("rgba8unorm")], depth && multisampled("depth32float"));
      drawInto([width, height], clear, depth, draws);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.FRAMEBUFFER, resolved);
      return rows().flat();
    },
    close: () => gl.getExtension("WEBGL_lose_context").loseContext(),
  };
}
