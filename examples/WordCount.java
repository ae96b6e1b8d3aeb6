import org.rondo.*;
import org.rondo.work.*;

/// Prints the commonest words of some UTF-8 files, or with none those of the JDK's security settings. Each rank
/// counts its share of the files, equal words meet, and a sort brings the commonest to the first ranks.
///
///     rondo run -n 4 examples/WordCount.java [FILE...]
void main(String[] args) {
    List<Path> files = args.length > 0
            ? Stream.of(args).map(Path::of).toList()
            : List.of(Path.of(System.getProperty("java.home"), "conf/security/java.security"));
    Rondo.run(team -> {
        double[] sizes = files.stream().mapToDouble(file -> (double) file.toFile().length()).toArray();
        Partition shares = Partition.weighted(sizes, team.size());
        Map<String, Long> own = new HashMap<>();
        for (Path file : files.subList((int) shares.start(team.rank()), (int) shares.end(team.rank())))
            count(file, own);

        List<Count> counts = new ArrayList<>();
        Shuffle.reduceByKey(team, own, Codec.string(), Codec.of(Long.class), Long::sum)
                .forEach((word, times) -> counts.add(new Count(word, times)));
        Codec<Count> codec = Codec.record(Count.class);
        List<Count> sorted = Shuffle.sort(team, counts, COMMONEST_FIRST, codec);

        List<Count> top = Shuffle.route(team, sorted.subList(0, Math.min(TOP, sorted.size())), _ -> 0, codec);
        top.stream().limit(TOP).forEach(count -> IO.println(count.times() + " " + count.word()));
    });
}

static final int TOP = 10;
static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+");
static final Comparator<Count> COMMONEST_FIRST =
        Comparator.comparingLong(Count::times).reversed().thenComparing(Count::word);

record Count(String word, long times) {}

void count(Path file, Map<String, Long> counts) throws IOException {
    try (Stream<String> lines = Files.lines(file)) {
        lines.flatMap(line -> WORD.matcher(line.toLowerCase(Locale.ROOT)).results())
                .forEach(word -> counts.merge(word.group(), 1L, Long::sum));
    } catch (UncheckedIOException e) {
        throw new IOException(file + " cannot be read as UTF-8 text", e.getCause());
    }
}
