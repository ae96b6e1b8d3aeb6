package org.rondo.work;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.rondo.Codec;
import org.rondo.Op;
import org.rondo.Team;
import org.rondo.codec.StableHash;

/** One {@link Shuffle#reduceByKey}. */
final class KeyedReduction<K, V> {
    private static final StableHash KNOWN = new StableHash(_ -> StableHash.UNKNOWN);
    private static final StableHash OWN = new StableHash(Object::hashCode);

    private final Team team;
    private final int ranks;
    private final Codec<K> keys;
    private final EntryFormat format;
    private boolean placedByBytes;

    KeyedReduction(Team team, Codec<K> keys, EntryFormat format) {
        this.team = team;
        this.ranks = team.size();
        this.keys = keys;
        this.format = format;
    }

    Map<K, V> reduce(Map<K, V> mine, BinaryOperator<V> merge) {
        Object[] entries = new Exchange(team, format)
                .<Map.Entry<K, V>>route(mine.entrySet().toArray(), entry -> ownerOf(entry.getKey()));
        Map<K, V> merged = HashMap.newHashMap(entries.length / Math.min(ranks, 2));
        Steps.onAll(team, () -> mergeInto(merged, entries, merge));
        if (team.allReduce(placedByBytes ? 1 : 0, Op.MAX) == 1) checkDistinct(merged.keySet());
        return merged;
    }

    private int ownerOf(K key) {
        long hash = KNOWN.of(key);
        return rankOf(hash == StableHash.UNKNOWN ? hashOfBytes(key) : (int) hash);
    }

    /** The high bits of a product, so that a rank's keys still fill a hash table evenly. */
    private int rankOf(int hash) {
        long mixed = hash * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
        return (int) (((mixed >>> 32) * ranks) >>> 32);
    }

    private int hashOfBytes(K key) {
        placedByBytes = true;
        byte[] bytes = keys.encode(key);
        if (!Objects.equals(key, keys.decode(bytes))) {
            throw new IllegalArgumentException(
                    "The key " + key + " does not equal its copy, so it could meet no other. An"
                            + " array equals only itself: use a List, or give the key an equals and a hashCode");
        }
        return Arrays.hashCode(bytes);
    }

    /** Unlike {@link Map#merge}, it keeps a null. */
    @SuppressWarnings({"unchecked", "NullAway"})
    private void mergeInto(Map<K, V> merged, Object[] entries, BinaryOperator<V> merge) {
        for (Object item : entries) {
            Map.Entry<K, V> entry = (Map.Entry<K, V>) item;
            int size = merged.size();
            V earlier = merged.put(entry.getKey(), entry.getValue());
            if (merged.size() == size) merged.put(entry.getKey(), merge.apply(earlier, entry.getValue()));
        }
    }

    /** Equal keys with different bytes have gone to different ranks. By their own hash they meet, if all JVMs agree on it. */
    private void checkDistinct(Set<K> own) {
        Object[] met = new Exchange(team, format.key()).route(own.toArray(), key -> rankOf((int) OWN.of(key)));
        Steps.onAll(team, () -> {
            Set<Object> seen = new HashSet<>();
            for (Object key : met) {
                if (!seen.add(key)) {
                    throw new IllegalArgumentException(
                            "Keys that equal " + key + " are encoded differently, so they have not"
                                    + " met. Bring the keys to one form first, or have their codec do so");
                }
            }
        });
    }
}
