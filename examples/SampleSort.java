import org.rondo.*;

/// Sorts keys that are spread over the ranks, so that each rank ends with one range of them. The ranks agree on
/// splitters by sampling their keys, and one uneven all-to-all then moves every key to its place. For objects, `Shuffle.sort`
/// does it in one call.
///
///     rondo run -n 4 examples/SampleSort.java [KEYS]
void main(String[] args) {
    long total = args.length > 0 ? Long.parseLong(args[0]) : 1_000_000;
    if (total < 1) throw new IllegalArgumentException("There must be at least 1 key, not " + total);
    Rondo.run(team -> {
        Partition owners = Partition.even(total, team.size());
        long[] keys = LongStream.range(owners.start(team.rank()), owners.end(team.rank()))
                .map(index -> new SplittableRandom(index).nextLong(1_000_000_000))
                .toArray();
        report(team, sort(team, keys));
    });
}

long[] sort(Team team, long[] keys) {
    Arrays.sort(keys);
    long[] splitters = splitters(team, keys);
    long[] counts = new long[team.size()];
    int destination = 0;
    for (long key : keys) {
        while (destination < splitters.length && key >= splitters[destination]) destination++;
        counts[destination]++;
    }
    long[] received = team.allToAll(Span.of(keys), Partition.of(counts)).data().toLongArray();
    Arrays.sort(received);
    return received;
}

/// The least key of each rank but the first.
long[] splitters(Team team, long[] sortedKeys) {
    long[] own = evenlySpaced(sortedKeys, Math.min(sortedKeys.length, 16 * team.size()));
    long[] samples = team.allGather(Span.of(own)).data().toLongArray();
    Arrays.sort(samples);
    return Arrays.copyOfRange(evenlySpaced(samples, team.size()), 1, team.size());
}

long[] evenlySpaced(long[] values, int count) {
    long[] chosen = new long[count];
    Arrays.setAll(chosen, i -> values[(int) ((long) i * values.length / count)]);
    return chosen;
}

/// The checksum weighs each key by its place among all keys, so it is right only if they are in order.
void report(Team team, long[] sorted) {
    long[] before = {0};
    team.exclusiveScan(Span.of(new long[] {sorted.length}), Span.of(before), Op.SUM);
    long weighted = 0;
    for (int i = 0; i < sorted.length; i++) weighted += (before[0] + i + 1) * sorted[i];
    long checksum = team.allReduce(weighted, Op.SUM);
    long total = team.allReduce((long) sorted.length, Op.SUM);
    IndexedValue fullest = team.maxLoc(sorted.length, team.rank());
    if (team.rank() == 0) {
        IO.println("Rank " + fullest.index() + " holds the most keys: " + (long) fullest.value());
        IO.println("Sorted " + total + " keys, checksum " + Long.toHexString(checksum));
    }
}
