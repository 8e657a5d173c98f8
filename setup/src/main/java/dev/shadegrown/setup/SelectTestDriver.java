package dev.shadegrown.setup;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;

/** The build step that hands {@link SoftwareDriver}'s environment to Surefire. */
public final class SelectTestDriver implements Runnable {
  private final BiConsumer<String, String> properties;

  /** Called by the exec plugin, which knows the parameter by this name. */
  public SelectTestDriver(BiConsumer<String, String> systemPropertiesUpdater) {
    properties = systemPropertiesUpdater;
  }

  @Override
  public void run() {
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(SoftwareDriver.environment());
    for (String name : SoftwareDriver.VARIABLES) {
      properties.accept("test.env." + name, environment.getOrDefault(name, ""));
    }
  }
}
