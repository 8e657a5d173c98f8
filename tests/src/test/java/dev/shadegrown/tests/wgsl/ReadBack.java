package dev.shadegrown.tests.wgsl;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.shadegrown.processor.emit.declaration.WgslImport;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Imports the WGSL that the compiler emits, compiles that declaration, and compares its reflection
 * with the one that the WGSL came with.
 */
public final class ReadBack {
  private static final List<String> OF_BINDINGS =
      List.of(
          ("group binding name space access resourceKind textureDim textureElem storageFormat"
                  + " storageAccess textureDepth samplerComparison stages")
              .split(" ", -1));

  private final List<String> differences = new ArrayList<>();

  private ReadBack() {}

  /** Checks every shader that was compiled into a folder. */
  public static void check(Path folder) throws IOException {
    new ReadBack().readBack(folder);
  }

  private void readBack(Path folder) throws IOException {
    List<Path> files =
        Scratch.filesUnder(folder).stream()
            .filter(one -> one.toString().endsWith(".wgsl"))
            .toList();
    assertThat(files).isNotEmpty();
    Javac javac = new Javac();
    for (int i = 0; i < files.size(); i++) {
      WgslSource.File text = WgslSource.File.read(files.get(i), i + ".wgsl");
      String java = WgslImport.write(new WgslFile(List.of(text)), "", "S" + i, false, _ -> {});
      javac.source(text.name(), text.text()).source("S" + i + ".java", java);
    }
    Compiled imported = javac.run().succeeded();
    for (int i = 0; i < files.size(); i++) {
      String name = files.get(i).getFileName().toString();
      String own = Files.readString(files.get(i).resolveSibling(name.replace(".wgsl", ".json")));
      compare(name, parse(own), parse(imported.text("S" + i + ".json")));
    }
    assertThat(differences).isEmpty();
  }

  private static JsonObject parse(String json) {
    return JsonParser.parseString(json).getAsJsonObject();
  }

  private static List<JsonObject> list(JsonObject owner, String field) {
    return owner.has(field)
        ? owner.getAsJsonArray(field).asList().stream().map(JsonElement::getAsJsonObject).toList()
        : List.of();
  }

  private void same(String where, Object own, Object read) {
    if (!Objects.equals(own, read)) {
      differences.add(where + ": " + own + ", but read back as " + read);
    }
  }

  private void same(String where, JsonObject own, JsonObject read, List<String> fields) {
    fields.forEach(field -> same(where + " " + field, own.get(field), read.get(field)));
  }

  private void compare(String file, JsonObject own, JsonObject read) {
    same(file, own, read, List.of("requiredFeatures"));
    List<JsonObject> bindings = bindings(read);
    same(file + " bindings", bindings(own).size(), bindings.size());
    for (int i = 0; i < Math.min(bindings.size(), bindings(own).size()); i++) {
      JsonObject binding = bindings(own).get(i);
      String where = file + " " + binding.get("name");
      same(where, binding, bindings.get(i), OF_BINDINGS);
      // A shared group's layout, and a sampler that does not filter, are Java's to say.
      if (!binding.has("visibility") && !own.toString().contains("non-filtering")) {
        same(where, binding, bindings.get(i), List.of("sampleType"));
      }
      if (binding.has("layout")) {
        // The code leaves out the padding that @Size puts at the end of a buffer.
        int least = bindings.get(i).get("minBindingSize").getAsInt();
        same(where + " size", Math.min(least, binding.get("minBindingSize").getAsInt()), least);
        layouts(
            where, binding.getAsJsonObject("layout"), bindings.get(i).getAsJsonObject("layout"));
      }
    }
    same(file + " entries", list(own, "entries").size(), list(read, "entries").size());
    for (JsonObject entry : list(own, "entries")) {
      JsonObject other = named(list(read, "entries"), entry);
      String where = file + " " + entry.get("name");
      same(where, entry, other, List.of("stage", "workgroupSize", "workgroupSizeFrom"));
      same(where + " bindings", reached(entry), reached(other));
      for (String side : List.of("inputs", "outputs")) {
        same(where + " " + side, located(entry, side), located(other, side));
      }
    }
  }

  private static List<JsonObject> bindings(JsonObject reflection) {
    return list(reflection, "bindGroups").stream()
        .flatMap(group -> list(group, "entries").stream())
        .toList();
  }

  /** Every compute entry lists the scratch buffer, if one of them uses it. */
  private static List<String> reached(JsonObject entry) {
    return entry.has("bindings")
        ? entry.getAsJsonArray("bindings").asList().stream()
            .map(JsonElement::getAsString)
            .filter(name -> !name.equals("scratch"))
            .toList()
        : List.of();
  }

  private static JsonObject named(List<JsonObject> all, JsonObject like) {
    return all.stream()
        .filter(one -> one.get("name").equals(like.get("name")))
        .findFirst()
        .orElseGet(JsonObject::new);
  }

  private static List<String> located(JsonObject entry, String side) {
    return list(entry, side).stream()
        .filter(port -> port.has("location"))
        .map(
            port ->
                List.of("location", "type", "components", "interpolation", "sampling").stream()
                    .map(port::get)
                    .toList()
                    .toString())
        .sorted()
        .toList();
  }

  /** The code spells some of Java's types as others of the same bytes, with padding among them. */
  private void layouts(String where, JsonObject own, JsonObject read) {
    String kinds = own.get("kind").getAsString() + " " + read.get("kind").getAsString();
    if (kinds.equals("struct struct")) {
      for (JsonObject member : list(own, "members")) {
        JsonObject other = named(list(read, "members"), member);
        String inner = where + "." + member.get("name").getAsString();
        same(inner, member, other, List.of("offset"));
        if (other.has("type")) {
          layouts(inner, member.getAsJsonObject("type"), other.getAsJsonObject("type"));
        }
      }
    } else if (kinds.equals("array array") && own.get("stride").getAsInt() % 4 == 0) {
      same(where, own, read, List.of("stride", "length"));
      layouts(where + "[]", own.getAsJsonObject("element"), read.getAsJsonObject("element"));
    }
  }
}
