package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Catches draws that look as if they held values. A draw takes its binder's components as they are
 * when it is drawn, so of {@code s.colour(RED).vertex(m)} and {@code s.colour(BLUE).vertex(m)} both
 * would be blue.
 *
 * <p>Requests with no draw and no start or end of a pass between them form a series. A draw is
 * ambiguous if a component changed for a later request of its series, and was not set again.
 */
final class DrawRequests {
  private static final class Series {
    long id;
    int pass;
    long lastRequest;

    /** Whether a component changed within it. Then it is not reused, since draws refer to it. */
    boolean mixed;
  }

  private static final class Component {
    long setAt;
    long changedAt;
  }

  /** What is known of the last time that one draw was asked for. */
  final class Request {
    private @Nullable Series series;
    private long seriesId;
    private long madeAt;
    private boolean retired;

    Request another() {
      return new Request();
    }

    boolean isRetired() {
      return retired;
    }

    /** Returns false, and retires it, if its draw was handed out for other values. */
    boolean make() {
      if (!open || current.pass != renderer.passes()) {
        current = current.mixed ? new Series() : current;
        current.id++;
        current.pass = renderer.passes();
        open = true;
      } else if (lastChange > current.lastRequest) {
        current.mixed = true;
        everMixed = true;
      }
      current.lastRequest = clock;
      retired = isOvertaken();
      if (!retired) {
        series = current;
        seriesId = current.id;
        madeAt = clock;
      }
      return !retired;
    }

    /** Call it as the draw is drawn. */
    void checkUnambiguous() {
      open = false;
      if (isOvertaken()) {
        long lastRequest = requireNonNull(series).lastRequest;
        components.forEach(
            (name, component) -> {
              if (component.changedAt > madeAt && component.setAt <= lastRequest) {
                throw new IllegalStateException(
                    name
                        + " was set to another value for a later Draw, and a Draw takes its"
                        + " binder's components as they are when it is drawn; draw each before"
                        + " asking for the next, set it again before this draw, or bind a binder"
                        + " for each");
              }
            });
      }
    }

    private boolean isOvertaken() {
      return series != null && series.mixed && series.id == seriesId && madeAt < series.lastRequest;
    }
  }

  private final Renderer renderer;
  private final Map<String, Component> components = new LinkedHashMap<>();
  private Series current = new Series();
  private boolean open;
  private boolean everMixed;
  private long clock;
  private long lastChange;

  DrawRequests(Renderer renderer) {
    this.renderer = renderer;
  }

  /** Whether setters must call {@link #set}. They need not while each draw is drawn at once. */
  boolean isWatching() {
    return open || everMixed;
  }

  void set(String name, boolean changed) {
    Component component = components.computeIfAbsent(name, _ -> new Component());
    component.setAt = ++clock;
    if (changed) {
      component.changedAt = clock;
      lastChange = clock;
    }
  }
}
