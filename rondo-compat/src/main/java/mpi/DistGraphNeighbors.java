package mpi;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rondo.Span;
import org.rondo.Team;

/** The edges that end and start at one rank of a distributed graph. Without weights, each weighs 1. Immutable. */
public final class DistGraphNeighbors {
    // The fields of an edge, as the ranks tell it to each other.
    private static final int FROM = 0;
    private static final int TO = 1;
    private static final int WEIGHT = 2;
    private static final int FIELDS = 3;

    private final int[] sources;
    private final int[] destinations;
    private final int @Nullable [] sourceWeights;
    private final int @Nullable [] destinationWeights;

    DistGraphNeighbors(
            int ranks,
            int[] sources,
            int @Nullable [] sourceWeights,
            int[] destinations,
            int @Nullable [] destinationWeights) {
        this.sources = checked(ranks, sources);
        this.destinations = checked(ranks, destinations);
        this.sourceWeights = first(sources.length, sourceWeights);
        this.destinationWeights = first(destinations.length, destinationWeights);
    }

    /** This rank's edges among those that all the ranks give. Collective. */
    static DistGraphNeighbors gathered(
            Team team, int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
        MPIException.checkLength("degrees", degrees.length, sources.length);
        IntStream.Builder own = IntStream.builder();
        int edge = 0;
        for (int i = 0; i < sources.length; i++) {
            if (degrees[i] < 0) throw MPIException.negative("degree", degrees[i]);
            MPIException.checkLength("destinations", destinations.length, edge + degrees[i]);
            if (weights != null) MPIException.checkLength("weights", weights.length, edge + degrees[i]);
            for (int end = edge + degrees[i]; edge < end; edge++) {
                checked(team.size(), sources[i], destinations[edge]);
                own.add(sources[i]).add(destinations[edge]).add(weights == null ? 1 : weights[edge]);
            }
        }
        int[] edges = team.allGather(Span.of(own.build().toArray())).data().toIntArray();
        int rank = team.rank();
        return new DistGraphNeighbors(
                team.size(),
                select(edges, TO, rank, FROM),
                weights == null ? null : select(edges, TO, rank, WEIGHT),
                select(edges, FROM, rank, TO),
                weights == null ? null : select(edges, FROM, rank, WEIGHT));
    }

    /** One field of the edges that have a rank at one of their ends. */
    private static int[] select(int[] edges, int end, int rank, int field) {
        return IntStream.iterate(0, at -> at < edges.length, at -> at + FIELDS)
                .filter(at -> edges[at + end] == rank)
                .map(at -> edges[at + field])
                .toArray();
    }

    private static int[] checked(int ranks, int... named) {
        for (int rank : named) GraphParms.check(ranks, rank);
        return named.clone();
    }

    private static int @Nullable [] first(int count, int @Nullable [] weights) {
        if (weights == null) return null;
        MPIException.checkLength("weights", weights.length, count);
        return Arrays.copyOf(weights, count);
    }

    Links links() {
        return new Links(sources, destinations, false);
    }

    /** {@return the number of edges that end here} */
    public int getInDegree() {
        return sources.length;
    }

    /** {@return the number of edges that start here} */
    public int getOutDegree() {
        return destinations.length;
    }

    /** {@return whether the graph was given weights} */
    public boolean isWeighted() {
        return sourceWeights != null;
    }

    /**
     * {@return where an incoming edge starts}
     *
     * @param i which one, from 0
     */
    public int getSource(int i) {
        return sources[i];
    }

    /**
     * {@return the weight of an incoming edge}
     *
     * @param i which one, from 0
     */
    public int getSourceWeight(int i) {
        return sourceWeights == null ? 1 : sourceWeights[i];
    }

    /**
     * {@return where an outgoing edge ends}
     *
     * @param i which one, from 0
     */
    public int getDestination(int i) {
        return destinations[i];
    }

    /**
     * {@return the weight of an outgoing edge}
     *
     * @param i which one, from 0
     */
    public int getDestinationWeight(int i) {
        return destinationWeights == null ? 1 : destinationWeights[i];
    }
}
