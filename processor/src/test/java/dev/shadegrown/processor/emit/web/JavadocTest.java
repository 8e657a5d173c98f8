package dev.shadegrown.processor.emit.web;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class JavadocTest {
  @Test
  void inlineTagsBecomeText() {
    assertThat(
            Javadoc.plain(
                "{@link Sky#paint(int, int)}, {@link #x the {@code x}}, {@literal a<b>c</b>} and"
                    + " {@code int[] {1} &lt;}"))
        .isEqualTo("`Sky.paint(int, int)`, the `x`, a<b>c</b> and `int[] {1} &lt;`");
  }

  @Test
  void htmlBecomesParagraphs() {
    assertThat(
            Javadoc.plain(
                """
                One <b>bold <i>x</i></b> &lt; &#960;.<p>Two, <a href="x.html">a link</a>.</p>
                <ul>
                  <li>first</li>
                  <li><code>second</code>
                </ul>
                """))
        .isEqualTo("One bold x < π.\n\nTwo, a link.\n\n• first\n\n• `second`");
  }

  @Test
  void whatIsNoFormattingStays() {
    String text = "List<T> where a < b && c > d; <script>x</script> &unknown;";
    assertThat(Javadoc.plain(text)).isEqualTo(text);
  }
}
