package dev.shadegrown.reflect;

import org.jspecify.annotations.Nullable;

/** A codec of a built-in type, equal to any other that gives the same bytes. */
abstract class ValueCodec<T> extends Codec<T> {
  final Channel channel;

  ValueCodec(Class<T> type, Channel channel, int size, int stride) {
    super(type, size, stride, 0);
    this.channel = channel;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof ValueCodec<?> that
        && type() == that.type()
        && channel == that.channel
        && size() == that.size();
  }

  @Override
  public final int hashCode() {
    return (type().hashCode() * 31 + channel.hashCode()) * 31 + size();
  }
}
