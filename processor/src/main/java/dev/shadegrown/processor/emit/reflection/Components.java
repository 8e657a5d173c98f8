package dev.shadegrown.processor.emit.reflection;

import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.GroupLayout;
import dev.shadegrown.reflect.PipelineConstant;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.reflect.VertexLayout;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One reflection record, taken apart so that every output has all its fields. */
public final class Components {
  private record Shape(String kind, List<String> names) {}

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          List<String> names = new ArrayList<>();
          for (RecordComponent component : type.getRecordComponents()) {
            names.add(component.getName());
          }
          return new Shape(type.getSimpleName(), names);
        }
      };

  private final Shape shape;
  private final @Nullable Object[] values;

  private Components(Record record, @Nullable Object... values) {
    shape = SHAPES.get(record.getClass());
    this.values = values;
  }

  /** Takes a record apart. Reflective calls would each cost a new JVM a generated class. */
  public static Components of(Record record) {
    if (record instanceof Reflection r) {
      return new Components(
          r,
          r.version(),
          r.name(),
          r.javaType(),
          r.bindGroups(),
          r.entries(),
          r.overrides(),
          r.requiredFeatures(),
          r.requiredLimits(),
          r.glslSamplers(),
          r.glslTarget());
    }
    if (record instanceof Reflection.Limit r) {
      return new Components(r, r.name(), r.value());
    }
    if (record instanceof GroupLayout r) {
      return new Components(r, r.group(), r.name(), r.javaType(), r.javaName(), r.entries());
    }
    if (record instanceof BindEntry r) {
      return new Components(
          r,
          r.group(),
          r.binding(),
          r.name(),
          r.space(),
          r.access(),
          r.resourceKind(),
          r.owner(),
          r.glslSpelling(),
          r.structName(),
          r.textureDim(),
          r.textureElem(),
          r.sampleType(),
          r.storageFormat(),
          r.storageAccess(),
          r.textureDepth(),
          r.samplerComparison(),
          r.stages(),
          r.javaName(),
          r.role(),
          r.visibility(),
          r.samplerType(),
          r.hasDynamicOffset(),
          r.dynamicStride(),
          r.minBindingSize(),
          r.layout(),
          r.glsl());
    }
    if (record instanceof EntryPoint r) {
      return new Components(
          r,
          r.name(),
          r.stage(),
          r.workgroupSize(),
          r.javaName(),
          r.workgroupSizeFrom(),
          r.indexDimensions(),
          r.itemsPerWorkgroup(),
          r.workgroupMemory(),
          r.inputs(),
          r.outputs(),
          r.vertexBuffers(),
          r.bindings(),
          r.glsl());
    }
    if (record instanceof EntryPoint.Port r) {
      return new Components(
          r,
          r.name(),
          r.type(),
          r.components(),
          r.location(),
          r.builtin(),
          r.interpolation(),
          r.sampling(),
          r.glslName());
    }
    if (record instanceof VertexLayout r) {
      return new Components(
          r,
          r.slot(),
          r.javaName(),
          r.arrayStride(),
          r.stepMode(),
          r.attributes(),
          r.packing(),
          r.layout());
    }
    if (record instanceof VertexLayout.Input r) {
      return new Components(r, r.shaderLocation(), r.format(), r.offset(), r.glslName());
    }
    if (record instanceof PipelineConstant r) {
      return new Components(r, r.name(), r.javaName(), r.type(), r.role(), r.glslMacro());
    }
    if (record instanceof Glsl.Form r) {
      return new Components(r, r.version(), r.file(), r.reason());
    }
    if (record instanceof Glsl.Binding r) {
      return new Components(r, r.point(), r.blockName(), r.dataTexture(), r.looseNames());
    }
    if (record instanceof Glsl.Target r) {
      return new Components(r, r.flipY(), r.height(), r.zeroToOneDepth());
    }
    if (record instanceof Glsl.DataTexture r) {
      return new Components(r, r.name(), r.unit(), r.format(), r.width(), r.lengthName());
    }
    if (record instanceof Glsl.CombinedSampler r) {
      return new Components(r, r.name(), r.texture(), r.sampler(), r.unit());
    }
    if (record instanceof TypeLayout.Scalar r) {
      return new Components(r, r.type(), r.atomic(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Enumeration r) {
      return new Components(r, r.name(), r.javaType(), r.values(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Vector r) {
      return new Components(r, r.type(), r.components(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Matrix r) {
      return new Components(r, r.columns(), r.rows(), r.columnStride(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Formatted r) {
      return new Components(r, r.format(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Array r) {
      return new Components(r, r.element(), r.length(), r.stride(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Struct r) {
      return new Components(r, r.name(), r.javaType(), r.members(), r.size(), r.alignment());
    }
    if (record instanceof TypeLayout.Member r) {
      return new Components(
          r, r.name(), r.javaName(), r.offset(), r.type(), r.role(), r.lengthOf());
    }
    throw new IllegalArgumentException("not reflection: " + record);
  }

  /** The simple name of its class. */
  public String kind() {
    return shape.kind();
  }

  /** The components' names, in declaration order. */
  public List<String> names() {
    return shape.names();
  }

  /** Their values. */
  public @Nullable Object[] values() {
    return values;
  }
}
