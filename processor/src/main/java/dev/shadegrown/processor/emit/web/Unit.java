package dev.shadegrown.processor.emit.web;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What is exported for one shader or shared group, wherever in the folder it goes.
 *
 * @param className the canonical name of its class
 * @param name the stem of its files
 * @param imports the shared groups that it has
 * @param code its module, without the imports
 * @param declarations its declarations, without the imports
 * @param files its other files, by name
 * @param about of a shader, what only the page shows
 */
record Unit(
    String className,
    String packageName,
    String name,
    List<Import> imports,
    String code,
    String declarations,
    Map<String, String> files,
    @Nullable ShaderSummary about) {

  /** The same with one of its other files added or replaced. */
  Unit with(String file, String text) {
    Map<String, String> all = new TreeMap<>(files);
    all.put(file, text);
    return new Unit(className, packageName, name, imports, code, declarations, all, about);
  }

  /** The module of the group {@code className}, under the name {@code alias}. */
  record Import(String alias, String className) {}
}
