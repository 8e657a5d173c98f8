package dev.shadegrown.runtime;

import dev.shadegrown.runtime.render.PassRecorder;
import dev.shadegrown.runtime.resource.Arguments;
import java.util.concurrent.CompletableFuture;

/**
 * The draws into one set of targets. It is good only inside the {@link Gpu#render} call that gave
 * it.
 *
 * <p>Any other call may come between draws, and takes effect there: the native pass is ended, and
 * resumed with what it has drawn. That also happens where a draw reads what an earlier one wrote.
 */
public final class RenderPass implements DrawList {
  final PassRecorder recorder;

  /** Made once, so that a frame allocates none. */
  final Runnable end;

  RenderPass(PassRecorder recorder, Renderer renderer) {
    this.recorder = recorder;
    end = () -> renderer.end(this);
  }

  /** Returns the width of the targets. */
  public int width() {
    return recorder.width();
  }

  /** Returns the height of the targets. */
  public int height() {
    return recorder.height();
  }

  @Override
  public void draw(Draw draw) {
    recorder.draw(draw.take());
  }

  /** Replays the draws of a bundle. */
  public void draw(RenderBundle bundle) {
    recorder.draw(bundle.bundle);
  }

  /**
   * Maps clip space onto this rectangle, in pixels from the top left, for the draws that follow.
   */
  public void viewport(float x, float y, float width, float height) {
    recorder.viewport(x, y, width, height, 0, 1);
  }

  /** Like {@link #viewport(float, float, float, float)}, and onto this range of depths. */
  public void viewport(float x, float y, float width, float height, float near, float far) {
    recorder.viewport(x, y, width, height, near, far);
  }

  /** Keeps the draws that follow inside this rectangle, in pixels from the top left. */
  public void scissor(int x, int y, int width, int height) {
    recorder.scissor(x, y, width, height);
  }

  /** Sets the colour that {@link Blend.Factor#CONSTANT} stands for; it starts as zeros. */
  public void blendConstant(double red, double green, double blue, double alpha) {
    recorder.blendConstant(red, green, blue, alpha);
  }

  /** Sets the value that stencil tests compare and write; it starts as 0. */
  public void stencilReference(int reference) {
    recorder.stencilReference(reference);
  }

  /** Runs some draws of this pass under a name, by which a graphics debugger folds them away. */
  public void debugGroup(String name, Runnable draws) {
    recorder.debugGroup(Arguments.label(name), draws);
  }

  /**
   * Lets only this pixel, counted from the top left, print in the draws that follow. Until then
   * every pixel does. A fragment entry prints only where its class has assertions on.
   */
  public void printAt(int x, int y) {
    recorder.printAt(x, y);
  }

  /**
   * Runs some draws of this pass as an occlusion query. The result is 0 if none of their samples
   * passed the depth and stencil tests; otherwise devices promise only that it is more.
   */
  public CompletableFuture<Long> countSamples(Runnable draws) {
    return recorder.countSamples(draws);
  }
}
