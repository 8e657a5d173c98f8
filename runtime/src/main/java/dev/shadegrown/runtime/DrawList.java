package dev.shadegrown.runtime;

/** What draws are recorded into: a pass or a bundle. */
public sealed interface DrawList permits RenderPass, RenderBundle.Recorder {
  /** Draws, with the components that the draw's binder has now. */
  void draw(Draw draw);
}
