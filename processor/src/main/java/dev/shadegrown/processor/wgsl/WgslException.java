package dev.shadegrown.processor.wgsl;

/** WGSL that is malformed, or that has no Java form. */
public final class WgslException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient WgslSource source;
  private final int position;
  private final String problem;

  WgslException(WgslSource source, int position, String problem) {
    super(null, null, false, false);
    this.source = source;
    this.position = position;
    this.problem = problem;
  }

  /** The file, the line and the column. */
  public String place() {
    return source.locate(position) + ":" + source.column(position);
  }

  /** What is wrong, and then the line with a caret. */
  public String explanation() {
    return problem + "\n" + source.quote(position);
  }

  @Override
  public String getMessage() {
    return place() + ": " + explanation();
  }
}
