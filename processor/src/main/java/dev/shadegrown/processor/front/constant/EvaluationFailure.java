package dev.shadegrown.processor.front.constant;

/** The code threw, or needs what exists only when the shader runs. */
public final class EvaluationFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  EvaluationFailure(String reason) {
    super(reason, null, false, false);
  }
}
