package dev.shadegrown.runtime.transfer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With few rows, and with so many that several threads measure them. */
class RowShapeTest {
  @ParameterizedTest
  @ValueSource(ints = {4, 300_000})
  void findsTheOneRowThatIsThereTwice(int count) {
    int[][] rows = new int[count][1];
    assertNull(RowShape.of(rows, 2).sharedRows(rows));
    rows[count - 1] = rows[1];
    assertEquals("rows [1] and [" + (count - 1) + "]", RowShape.of(rows, 2).sharedRows(rows));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 300_000})
  void letsEmptyRowsBeOneArray(int count) {
    int[][] rows = new int[count][];
    Arrays.fill(rows, new int[0]);
    assertNull(RowShape.of(rows, 2).sharedRows(rows));
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 300_000})
  void namesTheFirstNullRow(int count) {
    int[][] rows = new int[count][1];
    rows[2] = null;
    rows[count - 1] = null;
    String message =
        assertThrows(NullPointerException.class, () -> RowShape.of(rows, 2)).getMessage();
    assertTrue(message.startsWith("row [2] is null"), message);
  }
}
