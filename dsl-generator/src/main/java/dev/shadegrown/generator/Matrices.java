package dev.shadegrown.generator;

import static dev.shadegrown.generator.Shape.component;
import static dev.shadegrown.generator.Shape.join;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** The matrix records, with their makers and products. */
final class Matrices {
  private record Matrix(int columns, int rows) {
    String java() {
      return "Mat" + columns + (columns == rows ? "" : "x" + rows);
    }

    String wgsl() {
      return "mat" + columns + "x" + rows + "f";
    }

    String glsl() {
      return java().toLowerCase(Locale.ROOT);
    }

    Shape column() {
      return new Shape(Kind.FLOAT, rows);
    }

    Shape row() {
      return new Shape(Kind.FLOAT, columns);
    }

    /** Describes a method in which {@code {M}} is this matrix and {@code {T}} its column. */
    Member member(String signature, String doc) {
      return column().member(signature.replace("{M}", java()), doc);
    }

    String ofColumns(IntFunction<String> column) {
      return "new " + java() + "(" + join(columns, ", ", column) + ")";
    }

    String ofElements(BiFunction<Integer, Integer, String> element) {
      return ofColumns(
          c -> "new " + column().java() + "(" + join(rows, ", ", r -> element.apply(c, r)) + ")");
    }

    String elements(BiFunction<Integer, Integer, String> element) {
      return join(columns * rows, ", ", i -> element.apply(i / rows, i % rows));
    }
  }

  private Matrices() {}

  static void declare(Api api) {
    for (int columns = 2; columns <= 4; columns++) {
      for (int rows = 2; rows <= 4; rows++) {
        Matrix matrix = new Matrix(columns, rows);
        declareRecord(api, matrix);
        access(api, matrix);
      }
    }
    for (int columns = 2; columns <= 4; columns++) {
      for (int rows = 2; rows <= 4; rows++) {
        arithmetic(api, new Matrix(columns, rows));
      }
      square(api, new Matrix(columns, columns));
    }
    transforms(api);
  }

  private static String at(int column, int row) {
    return "$0.c" + column + "()." + component(row) + "()";
  }

  private static void declareRecord(Api api, Matrix m) {
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    TypeSpec.Builder type =
        api.declare(m.java(), TypeSpec.recordBuilder(m.java()))
            .addSuperinterface(Serializable.class)
            .addJavadoc(
                "An immutable matrix of $L columns and $L rows: WGSL's {@code $L}.\n\n",
                m.columns(),
                m.rows(),
                m.wgsl());
    for (int c = 0; c < m.columns(); c++) {
      constructor.addParameter(Member.type(m.column().java()), "c" + c);
      type.addJavadoc("@param c$L column $L\n", c, c);
    }
    type.recordConstructor(constructor.build());
    api.maker(
        m.member(
                "{M} " + m.glsl() + "(" + join(m.columns(), ", ", c -> "{T} c" + c) + ")",
                "Returns the matrix of these columns.")
            .op("construct")
            .body(m.ofColumns(c -> "$" + c)));
    api.maker(
        m.member(
                "{M} " + m.glsl() + "(" + m.elements((c, r) -> "float c" + c + component(r)) + ")",
                "Returns the matrix of these elements, column after column.")
            .op("construct")
            .body(m.ofElements((c, r) -> "$" + (c * m.rows() + r))));
  }

  private static void access(Api api, Matrix m) {
    api.method(
        m.member("{T} column({M} m, int index)", "Returns the column at $1, from 0.")
            .op("index")
            .body(Vectors.choose(m.columns(), c -> "c" + c)));
    api.method(
        m.member(
                "float[] toArray({M} m)",
                "Returns the elements, column after column; for host code.")
            .body("new float[] {" + m.elements(Matrices::at) + "}"));
    int count = m.columns() * m.rows();
    api.factory(
        m.java(),
        m.member(
                "{M} fromArray(float[] elements)",
                "Returns the matrix of $0, column after column; for host code.")
            .body(
                "if ($0.length != "
                    + count
                    + ") {\n  throw new IllegalArgumentException(\"a "
                    + m.java()
                    + " has "
                    + count
                    + " elements, not \" + $0.length);\n}\nreturn "
                    + m.ofElements((c, r) -> "$0[" + (c * m.rows() + r) + "]")
                    + ";"));
  }

  private static void arithmetic(Api api, Matrix m) {
    String row = m.row().java();
    api.both(
        m.member("{M} add({M} a, {M} b)", "Returns $0 plus $1.")
            .op("+")
            .body(m.ofColumns(c -> "$0.c" + c + "().add($1.c" + c + "())")));
    api.both(
        m.member("{M} sub({M} a, {M} b)", "Returns $0 minus $1.")
            .op("-")
            .body(m.ofColumns(c -> "$0.c" + c + "().sub($1.c" + c + "())")));
    api.both(
        m.member("{M} mul({M} m, float factor)", "Returns $0 with each element times $1.")
            .op("*")
            .body(m.ofColumns(c -> "$0.c" + c + "().mul($1)")));
    api.both(
        m.member("{T} mul({M} m, " + row + " v)", "Returns $0 times the column vector $1.")
            .op("*")
            .each(join(m.columns(), " + ", c -> "$0.c" + c + "()# * $1." + component(c) + "()")));
    api.both(
        m.member(row + " mul({T} v, {M} m)", "Returns $0, as a row vector, times $1.")
            .op("*")
            .body(
                "new "
                    + row
                    + "("
                    + join(m.columns(), ", ", c -> "$0.dot($1.c" + c + "())")
                    + ")"));
    for (int columns = 2; columns <= 4; columns++) {
      Matrix product = new Matrix(columns, m.rows());
      api.both(
          m.member(
                  product.java() + " mul({M} a, " + new Matrix(columns, m.columns()).java() + " b)",
                  "Returns the matrix product of $0 and $1, which applies $1 first.")
              .op("*")
              .body(product.ofColumns(c -> "$0.mul($1.c" + c + "())")));
    }
    Matrix flipped = new Matrix(m.rows(), m.columns());
    api.both(
        m.member(flipped.java() + " transpose({M} m)", "Returns $0 with rows and columns swapped.")
            .same()
            .body(flipped.ofElements((c, r) -> at(r, c))));
  }

  private static void square(Api api, Matrix m) {
    int n = m.columns();
    api.type(m.java())
        .addField(
            Vectors.constant(
                m.java(),
                "IDENTITY",
                "The matrix that changes nothing.",
                m.ofElements((c, r) -> c.equals(r) ? "1" : "0")));
    String ones = m.elements((c, r) -> c.equals(r) ? "1.0" : "0.0");
    api.factory(
        m.java(),
        m.member("{M} identity()", "Returns the matrix that changes nothing.")
            .templates(m.wgsl() + "(" + ones + ")", m.glsl() + "(1.0)")
            .body("IDENTITY"));
    api.function(
        m.member(
                "{M} " + m.glsl() + "(float diagonal)",
                "Returns the matrix with $0 on its diagonal and zeros elsewhere.")
            .templates(m.wgsl() + "(" + ones.replace("1.0", "$0") + ")", m.glsl() + "($0)")
            .body(m.ofElements((c, r) -> c.equals(r) ? "$0" : "0")));
    api.both(
        m.member("float determinant({M} m)", "Returns the determinant of $0.")
            .same()
            .body(Api.PACKAGE + ".internal.Matrices.determinant" + n + "($0)"));
    api.both(
        m.member("{M} inverse({M} m)", "Returns the inverse of $0, which must have one.")
            .java("Matrices.inverse" + n));
    for (int size = 2; size <= 4; size++) {
      if (size != n) {
        resize(api, new Matrix(size, size), m);
      }
    }
  }

  private static void resize(Api api, Matrix from, Matrix to) {
    int kept = from.columns();
    String columns =
        join(
            to.columns(),
            ", ",
            c -> {
              String column = "($0)[" + c + "]";
              if (kept > to.rows()) {
                return column + "." + Shape.COMPONENTS.substring(0, to.rows());
              }
              return c < kept
                  ? "{wT}(" + column + ", 0.0".repeat(to.rows() - kept) + ")"
                  : "{wT}(" + join(to.rows(), ", ", r -> r == c ? "1.0" : "0.0") + ")";
            });
    api.function(
        to.member(
                "{M} " + to.glsl() + "(" + from.java() + " m)",
                "Returns the top left of $0, filled out with the identity.")
            .templates(to.wgsl() + "(" + columns + ")", to.glsl() + "($0)")
            .body(
                to.ofElements(
                    (c, r) -> c < kept && r < kept ? at(c, r) : c.equals(r) ? "1" : "0")));
  }

  private static void transforms(Api api) {
    String clip =
        " The camera looks along -z, and depth runs from 0 at {@code near} to 1 at {@code far}.";
    maker(
        api,
        "Mat4 perspective(float fovY, float aspect, float near, float far)",
        "perspective",
        "Returns a projection with a vertical field of view in radians, and width over height."
            + clip);
    maker(
        api,
        "Mat4 orthographic(float left, float right, float bottom, float top, float near, float"
            + " far)",
        "orthographic",
        "Returns the parallel projection of a box." + clip);
    maker(
        api,
        "Mat4 lookAt(Vec3 eye, Vec3 target, Vec3 up)",
        "lookAt",
        "Returns the right-handed view from $0 towards $1.");
    maker(api, "Mat4 translation(Vec3 offset)", "translation", "Returns a move by $0.");
    maker(
        api,
        "Mat4 translation(float x, float y, float z)",
        "translationXyz",
        "Returns a move along each axis.");
    maker(api, "Mat4 scaling(Vec3 factors)", "scaling", "Returns a scaling of each axis.");
    maker(
        api,
        "Mat4 scaling(float x, float y, float z)",
        "scalingXyz",
        "Returns a scaling of each axis.");
    maker(
        api,
        "Mat4 scaling(float factor)",
        "uniformScaling",
        "Returns the same scaling of x, y and z.");
    maker(api, "Mat2 rotation(float radians)", "rotation2", "Returns a turn from x towards y.");
    for (int n = 3; n <= 4; n++) {
      maker(
          api,
          "Mat" + n + " rotation(Vec3 axis, float radians)",
          "rotation" + n,
          "Returns a right-handed turn about $0, which may have any length but zero.");
      for (String axis : List.of("X", "Y", "Z")) {
        maker(
            api,
            "Mat" + n + " rotation" + axis + "(float radians)",
            "rotation" + axis + n,
            "Returns a right-handed turn about the " + axis.toLowerCase(Locale.ROOT) + " axis.");
      }
    }
    api.method(
        Member.of(
                "Vec3 transformPoint(Mat4 m, Vec3 point)",
                "Returns $1 transformed with a w of 1, then divided by its new w.")
            .java("Matrices.transformPoint"));
    api.method(
        Member.of(
                "Vec3 transformDirection(Mat4 m, Vec3 direction)",
                "Returns $1 transformed with a w of 0, so that it is not moved.")
            .java("Matrices.transformDirection"));
  }

  /** A static method of the result's type; those of {@code Mat4} are in {@code Builtins} too. */
  private static void maker(Api api, String signature, String method, String doc) {
    Member member = Member.of(signature, doc).java("Matrices." + method);
    String type = signature.substring(0, signature.indexOf(' '));
    api.factory(type, member);
    if (type.equals("Mat4")) {
      api.function(member);
    }
  }
}
