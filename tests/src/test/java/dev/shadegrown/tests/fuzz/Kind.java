package dev.shadegrown.tests.fuzz;

import java.util.List;
import java.util.stream.Stream;

/**
 * The types that random programs compute in. In a form, {@code $i} is any expression of the kind
 * with that letter, and {@code $I} is a variable of it that may be changed.
 */
enum Kind {
  INT(
      'i',
      "int",
      "$_",
      """
      ($i + $i) ; ($i - $i) ; ($i * $i) ; ($i / ($i | 1)) ; ($i % ($i | 1)) ; ($i / nonZero($i))
      ($i % nonZero($i)) ; ($i / -1) ; ($i % 768) ; ($i / 16) ; ($i % -8) ; ($i & $i) ; ($i | $i)
      ($i ^ $i) ; ($i << $i) ; ($i >> $i) ; ($i >>> $i) ; ($i << $l) ; (-$i) ; (~$i) ; (+$c)
      ($z ? $i : $i) ; ($z ? $b : $c) ; ($b * $s) ; ($c - $b) ; ($b >>> $s) ; ((int) $l)
      ((int) ($l >>> 32)) ; ((int) $f) ; ((int) ($f * 0x1p26f)) ; Math.round($f)
      ((int) $d) ; Double.hashCode($d) ; Double.compare($d, $d) ; ($I += $d)
      ($I++) ; (--$I) ; ($I = $i) ; ($I += $i) ; ($I *= $i) ; ($I >>>= $i) ; ($I ^= $l)
      $A[$i & 3] ; $A[Math.floorMod($i, $A.length)] ; ($A[$i & 3]++) ; ($A[$i & 3] -= $i)
      $O.next() ; $O.count ; ($O.count += $i) ; $O.add($i).next() ; $O.last.a() ; bump($A, $i)
      $t.size() ; $t.twice() ; weigh($t) ; ($t instanceof Term.Atom ? $i : $i) ; $O.term.size()
      descend($i & 7, $x) ; tree($i & 3, $i, $O) ; shuffle($i & 3, $A, filled($i)) ; gcd($i, $i)
      $O.seen[$i & 1] ; out[to + 1 + ($i & 1)] ; (out[to + 1 + ($i & 1)] += $i) ; sum($A)
      search($A, $i) ; search(filled($i), $i)
      in[at + ($i & 7)] ; TABLE[$i & 3] ; $p.a() ; $p.b() ; $p.mix($i) ; $w.pair().b()
      $k.ordinal() ; $k.weight ; $v.x() ; $v.y() ; Math.abs($i) ; Math.min($i, $i) ; Math.max($i, $i)
      Math.floorDiv($i, ($i | 1)) ; Math.floorMod($i, ($i | 1)) ; Integer.bitCount($i)
      Integer.numberOfLeadingZeros($i) ; Integer.numberOfTrailingZeros($i) ; Integer.reverse($i)
      Integer.rotateLeft($i, $i) ; Integer.signum($i) ; Integer.compare($i, $i)
      Integer.compareUnsigned($i, $i) ; Integer.divideUnsigned($i, ($i | 1))
      Integer.remainderUnsigned($i, ($i | 1)) ; Integer.highestOneBit($i) ; Integer.reverseBytes($i)
      Byte.toUnsignedInt($b) ; Long.bitCount($l) ; Long.compare($l, $l) ; Long.numberOfLeadingZeros($l)
      ((int) pick($z, $i, $i)) ; ((int) new Box<>($i).value()) ; which($i) ; which($l) ; which($b)
      twice($x, $i) ; ((Step) $x).then($x).apply($i) ; fold($A, Math::max) ; twice($O::skip, $i)
      total($i, $i, $i) ; new Counter($i).next() ; new int[] {$i, $i}[$i & 1] ; $h ; $h ; $h
      (switch ($i & 3) { case 0 -> $i, case 1, 2 -> $i, default -> $y })
      (switch ($k) { case RED -> $i, case GREEN -> $y case BLUE -> $i, })
      """),
  LONG(
      'l',
      "long",
      "Long.hashCode($_)",
      """
      ($l + $l) ; ($l - $i) ; ($l * $l) ; ($l / ($l | 1)) ; ($l % ($i | 1)) ; ($l & $l) ; ($l | $c)
      ($l ^ $l) ; ($l << $i) ; ($l >> $i) ; ($l >>> $l) ; (-$l) ; (~$l) ; ((long) $i) ; ((long) $c)
      ((long) ($f * 0x1p56f)) ; ($z ? $l : $i) ; ($L++) ; ($L -= $l) ; ($L <<= $i) ; $w.big()
      Math.abs($l) ; Math.max($l, $l) ; Integer.toUnsignedLong($i) ; Long.rotateLeft($l, $i)
      ((long) $d) ; Math.round($d) ; Double.doubleToLongBits($d) ; ($l % 1000000007) ; ($l / -10) ; ($l / 64) ; ($l % -3L)
      ($l / 0x7000000000000001L)
      Long.remainderUnsigned($l, ($l | 1)) ; Math.multiplyHigh($l, $l) ; Math.floorMod($l, ($l | 1))
      """),
  BOOLEAN(
      'z',
      "boolean",
      "($_ ? 1 : 0)",
      """
      ($i < $i) ; ($i <= $i) ; ($i > $b) ; ($c >= $i) ; ($i == $i) ; ($i != $i) ; (($i & 1) == 0)
      (($i & 4) != 0) ; ($l < $l) ; ($l >= $i) ; ($l == $l) ; ($f < $f) ; ($z && $z) ; ($z || $z)
      ($z && $z) ; ($z || $z) ; ($z & $z) ; ($z | $z) ; ($z ^ $z) ; ($z == $z) ; (!$z)
      ($z ? $z : $z) ; ($Z = $z) ; ($Z |= $z) ; ($k == $k) ; $p.equals($p) ; $w.flag()
      $t.equals($t) ; ($t == Sign.PLUS)
      ($d < $d) ; ($d >= $d) ; ($d == $d) ; ($d != $d) ; (!($d > $i)) ; ($l != $l) ; ($l > $l)
      """),
  BYTE(
      'b',
      "byte",
      "$_",
      "((byte) $i) ; ((byte) $l) ; ($B++) ; ($B += $i) ; ($B >>>= $i) ; $w.small() ; ((byte) $f)"),
  SHORT(
      's',
      "short",
      "$_",
      "((short) $i) ; ((short) $c) ; (--$S) ; ($S *= $i) ; ($S /= ($i | 1)) ; ($z ? $s : $b)"),
  CHAR(
      'c',
      "char",
      "$_",
      "((char) $i) ; ((char) $b) ; ($C--) ; ($C -= $l) ; ($C <<= $i) ; ((char) $f)"),
  PAIR(
      'p',
      "Pair",
      "$_.mix(3)",
      """
      new Pair($i, $i) ; $p.swap() ; ($z ? $p : $p) ; pick($z, $p, $p) ; new Box<>($p).value()
      ($P = $p) ; $w.pair() ; $O.last ; new Pair($i) ; repeat(Pair::swap, $p)
      """),
  WIDE(
      'w',
      "Wide",
      "($_.small() + (int) $_.big())",
      "new Wide($b, $l, $p, $z, $d) ; ($z ? $w : $w)"),
  TERM(
      't',
      "Term",
      "weigh($_)",
      """
      term($i) ; ((Term) new Lit($i)) ; ((Term) new Scaled($l, $p, $k)) ; ($z ? $t : $t) ; ($T = $t)
      ((Term) ($z ? new Lit($i) : new Zero())) ; pick($z, $t, $t) ; $t.next() ; TERMS[$i & 3]
      new Term[] {$t, Sign.MINUS}[$i & 1] ; new Box<>($t).value() ; repeat(Term::next, $t) ; $O.term
      """),
  COLOUR(
      'k',
      "Colour",
      "$_.ordinal()",
      "($z ? $k : $k) ; Colour.values()[Math.floorMod($i, 3)] ; $k.next()"),
  VECTOR(
      'v',
      "IVec2",
      "($_.x() - 7 * $_.y())",
      "ivec2($i, $i) ; $v.add($v) ; $v.mul($i) ; $v.yx() ; $v.div($i | 1) ; ($z ? $v : $v)"),
  /** Only values that a float holds exactly, so that every device must agree. */
  FLOAT(
      'f',
      "float",
      "",
      """
      ($b * 0.25f) ; ((float) $s) ; ($b * 0.5f + $b) ; (-$f) ; Math.abs($f) ; Math.min($f, $f)
      ((float) Math.floor($f)) ; ((float) Math.round($f)) ; ($f % 3.5f) ; ($z ? $f : $f)
      """),
  /** Products go through a method, since only a product that is written inside a sum may fuse. */
  DOUBLE(
      'd',
      "double",
      "Double.hashCode($_)",
      """
      ($d + $d) ; ($d - $d) ; times($d, $d) ; ($d / $d) ; ($d + $i) ; ($l - $d) ; ($d / 3.0) ; (-$d)
      ($d % $d) ; ((double) $i) ; ((double) $l) ; ((double) $b) ; ($z ? $d : $d) ; ($z ? $d : $i)
      ($D++) ; ($D += $d) ; ($D *= $d) ; ($D /= $i) ; ($D - $D) ; Math.sqrt($d) ; Math.abs($d)
      Math.min($d, $d) ; Math.max($d, $d) ; Math.floor($d) ; Math.ceil($d) ; Math.rint($d)
      Math.fma($d, $d, $d) ; Math.signum($d) ; Math.scalb($d, $s) ; Math.nextUp($d)
      Double.longBitsToDouble($l) ; ((double) (float) ($d + 0.0)) ; SCALES[$i & 3] ; $w.real()
      ((double) pick($z, $d, $d))
      """),
  ARRAY('a', "int[]", "sum($_)", "new int[] {$i, $i, $i, $i} ; new int[4] ; filled($i)"),
  COUNTER('o', "Counter", "($_.count + $_.last.b() + $_.seen[1])", "new Counter($i)"),
  COUNTERS(
      'q',
      "Counter[]",
      "($_[0].count * 5 + $_[1].count + $_[1].seen[0])",
      "new Counter[] {new Counter($i), new Counter($i)}"),
  GRID(
      'g',
      "int[][]",
      "(sum($_[0]) * 5 + sum($_[1]))",
      "new int[2][4] ; new int[][] {filled($i), filled($i)}");

  final char letter;
  final String type;

  /** An int that depends on the variable {@code $_}. */
  final String digest;

  @SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
  final List<String> forms;

  Kind(char letter, String type, String digest, String forms) {
    this.letter = letter;
    this.type = type;
    this.digest = digest;
    // Since a semicolon separates forms, a switch's arms end in commas until here.
    this.forms =
        Stream.of(forms.split(" ; |\n"))
            .map(form -> form.startsWith("(switch") ? form.replace("$i,", "$i;") : form)
            .toList();
  }

  static Kind of(char letter) {
    return Stream.of(values())
        .filter(kind -> kind.letter == Character.toLowerCase(letter))
        .findFirst()
        .orElse(INT);
  }

  /** Whether variables of it are references, which are changed but never assigned. */
  boolean mutable() {
    return this == ARRAY || this == COUNTER || this == COUNTERS || this == GRID;
  }
}
