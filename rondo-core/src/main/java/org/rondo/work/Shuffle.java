package org.rondo.work;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.ToIntFunction;
import org.rondo.Codec;
import org.rondo.Team;
import org.rondo.bridge.Bridge;
import org.rondo.codec.Format;
import org.rondo.gate.Hold;

/**
 * Moves objects between the ranks of a team. Every method is collective, leaves its input as it was, and returns a new
 * collection that may be changed. Its result does not depend on timing.
 *
 * <p>Objects travel in rounds of about a megabyte, so only each one, and not their total, must be smaller than 2 GiB.
 * Those that stay on their rank are copied too, unless the codec is one of {@link Codec}'s for immutable values.
 *
 * <p>If a codec or a function throws on a rank, that rank gets the exception, and the others an {@link
 * IllegalArgumentException} that quotes it. The team remains usable.
 */
public final class Shuffle {
    private Shuffle() {}

    /**
     * Sends each item to a rank.
     *
     * @param <T> the type of the items
     * @param team the ranks
     * @param items this rank's
     * @param rank where an item goes. It is asked once for each
     * @param codec how an item travels
     * @return the items for this rank, by the rank that they came from, and then in the order given
     * @throws IllegalArgumentException on every rank, if an item is for a rank that the team lacks
     */
    public static <T> List<T> route(
            Team team, Collection<? extends T> items, ToIntFunction<? super T> rank, Codec<T> codec) {
        requireNonNull(items, "items");
        requireNonNull(rank, "rank");
        Format format = formatOf(codec);
        try (var _ = enter(team, "Shuffle.route", format)) {
            return listOf(new Exchange(team, format).route(items.toArray(), rank));
        }
    }

    /**
     * Brings equal keys together on one rank, and merges their values in rank order.
     *
     * <p>That rank depends only on the key and the size of the team, and not on {@code hashCode}, which may differ between
     * JVMs. Keys meet by {@code equals}. Strings, numbers, enums, UUIDs and local times, and lists, sets, maps and records of
     * these, are placed by their contents. Any other key, such as a record with its own {@code equals}, is placed by
     * its bytes: equal ones must be encoded alike.
     *
     * @param <K> the type of the keys
     * @param <V> the type of the values
     * @param team the ranks
     * @param mine this rank's entries
     * @param keys how a key travels
     * @param values how a value travels
     * @param merge takes the result of lower ranks, and the next rank's value. It may change and return the first
     * @return this rank's share of the keys, in no particular order
     * @throws IllegalArgumentException on every rank, if a key does not equal its copy, as an array does not, or equal
     *     keys are found to be encoded differently
     */
    public static <K, V> Map<K, V> reduceByKey(
            Team team, Map<K, V> mine, Codec<K> keys, Codec<V> values, BinaryOperator<V> merge) {
        requireNonNull(mine, "mine");
        requireNonNull(merge, "merge");
        EntryFormat format = new EntryFormat(formatOf(keys), formatOf(values));
        try (var _ = enter(team, "Shuffle.reduceByKey", format)) {
            return new KeyedReduction<K, V>(team, keys, format).reduce(mine, merge);
        }
    }

    /**
     * Sorts the items of all ranks. The sort is stable: equal items keep their order, which is by rank and then by place.
     *
     * @param <T> the type of the items
     * @param team the ranks
     * @param items this rank's
     * @param order the same on every rank
     * @param codec how an item travels
     * @return this rank's part of the sorted whole, by {@link org.rondo.Partition#even}, however many items are equal
     */
    public static <T> List<T> sort(Team team, List<? extends T> items, Comparator<? super T> order, Codec<T> codec) {
        requireNonNull(items, "items");
        requireNonNull(order, "order");
        Format format = formatOf(codec);
        try (var _ = enter(team, "Shuffle.sort", format)) {
            @SuppressWarnings("unchecked")
            Comparator<Object> anyOrder = (Comparator<Object>) order;
            Object[] own = items.toArray();
            Steps.onAll(team, () -> LocalSort.sort(own, anyOrder));
            Object[] runs = new Exchange(team, format).move(new Splitters(team, own, anyOrder, format).find());
            // The JDK's sort finds the runs, and only merges them.
            Steps.onAll(team, () -> Arrays.sort(runs, anyOrder));
            return listOf(runs);
        }
    }

    private static <T> Format formatOf(Codec<T> codec) {
        requireNonNull(codec, "codec");
        return Format.of(codec, codec::encode, codec::decode);
    }

    /** Ranks whose codecs read bytes differently have a mismatch. */
    private static Hold enter(Team team, String name, Format format) {
        String shape = format.shape();
        return Bridge.enter(team, name, 31 * name.hashCode() + shape.hashCode(), shape);
    }

    @SuppressWarnings("unchecked")
    private static <T> List<T> listOf(Object[] items) {
        return new ArrayList<>(Arrays.asList((T[]) items));
    }
}
