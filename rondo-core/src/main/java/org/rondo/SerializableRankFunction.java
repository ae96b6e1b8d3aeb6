package org.rondo;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A function that can be copied to other JVMs; see {@link Rondo#processes}. A lambda that is given to a job is one.
 *
 * @param <T> the type of the result
 */
@FunctionalInterface
public interface SerializableRankFunction<T extends @Nullable Object> extends RankFunction<T>, Serializable {}
