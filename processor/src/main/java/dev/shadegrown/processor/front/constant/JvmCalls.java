package dev.shadegrown.processor.front.constant;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Calls a built-in's JVM body on the interpreter's values. */
final class JvmCalls {
  private JvmCalls() {}

  static Object call(Method method, List<Object> operands) {
    int receivers = java.lang.reflect.Modifier.isStatic(method.getModifiers()) ? 0 : 1;
    Class<?>[] types = method.getParameterTypes();
    try {
      Object receiver = receivers == 0 ? null : toJvm(method.getDeclaringClass(), operands.get(0));
      Object[] arguments = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        arguments[i] =
            types[i] == Void[].class ? new Void[0] : toJvm(types[i], operands.get(i + receivers));
      }
      return fromJvm(method.invoke(receiver, arguments));
    } catch (InvocationTargetException e) {
      throw new EvaluationFailure("it throws " + e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new EvaluationFailure(method.getName() + " cannot run in the compiler");
    }
  }

  static Object staticField(String owner, String name) {
    try {
      return fromJvm(Class.forName(owner).getField(name).get(null));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the processor's API has no " + owner + "." + name, e);
    }
  }

  private static Object toJvm(Class<?> type, Object value) throws ReflectiveOperationException {
    if (value instanceof Object[] parts) {
      Class<?>[] types =
          Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getType)
              .toArray(Class<?>[]::new);
      Object[] arguments = new Object[types.length];
      for (int i = 0; i < types.length; i++) {
        arguments[i] = toJvm(types[i], parts[i]);
      }
      return type.getConstructor(types).newInstance(arguments);
    }
    if (type == byte.class) {
      return ((Integer) value).byteValue();
    }
    if (type == short.class) {
      return ((Integer) value).shortValue();
    }
    return type == char.class ? (Object) (char) ((Integer) value).intValue() : value;
  }

  private static Object fromJvm(Object value) throws ReflectiveOperationException {
    if (value instanceof Record) {
      List<Object> parts = new ArrayList<>();
      for (RecordComponent component : value.getClass().getRecordComponents()) {
        parts.add(fromJvm(component.getAccessor().invoke(value)));
      }
      return parts.toArray();
    }
    if (value instanceof Character character) {
      return (int) character;
    }
    return value instanceof Byte || value instanceof Short
        ? (Object) ((Number) value).intValue()
        : value;
  }
}
