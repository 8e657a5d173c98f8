package dev.shadegrown.tests.fuzz;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The short run; {@link Fuzz} is the long one. */
class RandomProgramsTest {
  @Test
  void aWrongOperatorIsNoticed() {
    Batch batch = new Batch("B", LongStream.range(0, 3).mapToObj(Genome::new).toList());
    Compiled right = Javac.compile(Batch.SUPPORT, batch.source());
    Compiled wrong =
        Javac.compile(
            Batch.SUPPORT,
            batch
                .source()
                .replace(" + ", " - ")
                .replace("at - ", "at + ")
                .replace("to - 1 -", "to + 1 +")
                .replace("to - ", "to + "));
    assertThat(
            Fuzz.compare(
                batch, Device.GLSL, Device.JVM.run(right, batch), Device.GLSL.run(wrong, batch)))
        .hasSize(3);
  }

  @Test
  void aliasesGiveTheJvmsResultOrAnError() {
    Fuzz.Report report = Fuzz.run(-16, 16, List.of(Device.WGPU));
    assertWithMessage(String.join("\n", report.failures()))
        .that(report.failures().size())
        .isEqualTo(0);
    assertThat(report.refused()).isLessThan(16);
  }

  @Test
  void everyDeviceAgreesWithTheJvm() {
    List<Device> devices = List.of(Device.WGPU, Device.GLSL, Device.CHROMIUM);
    List<String> failures =
        Fuzz.run(
                Long.getLong("shadegrown.fuzz.seed", 1),
                Integer.getInteger("shadegrown.fuzz.programs", 20),
                devices)
            .failures();
    assertWithMessage(String.join("\n", failures)).that(failures.size()).isEqualTo(0);
  }
}
