package org.rondo.tests.compat;

import static org.rondo.tests.compat.Fixture.NEXT;
import static org.rondo.tests.compat.Fixture.PREVIOUS;
import static org.rondo.tests.compat.Fixture.RANK;
import static org.rondo.tests.compat.Fixture.SIZE;
import static org.rondo.tests.compat.Fixture.WORLD;
import static org.rondo.tests.compat.Fixture.at;
import static org.rondo.tests.compat.Fixture.blank;
import static org.rondo.tests.compat.Fixture.check;
import static org.rondo.tests.compat.Fixture.equal;
import static org.rondo.tests.compat.Fixture.fails;
import static org.rondo.tests.compat.Fixture.guarded;
import static org.rondo.tests.compat.Fixture.ints;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.CartParms;
import mpi.Cartcomm;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Graphcomm;
import mpi.Info;
import mpi.MPI;
import mpi.Request;
import mpi.ShiftParms;

/** Grids and graphs. */
final class TopologyChecks {
    private TopologyChecks() {}

    public static void dimensions(boolean mpj) {
        int[][] given = {{0, 0}, {0, 0, 0}, {0, 3, 0}, {0, 0}};
        int[] ranks = {6, 24, 12, 7};
        for (int i = 0; i < given.length; i++) {
            if (mpj) Cartcomm.Dims_create(ranks[i], given[i]);
            else CartComm.createDims(ranks[i], given[i]);
        }
        equal(given, new int[][] {{3, 2}, {4, 3, 2}, {2, 3, 2}, {7, 1}});
        equal(Cartcomm.Dims_create(16, 2), 4, 4);
        fails(MPI.ERR_DIMS, () -> CartComm.createDims(7, new int[] {0, 3}));
    }

    public static void grids(boolean mpj) {
        int[] dims = Cartcomm.Dims_create(SIZE, 2);
        boolean[] periods = {true, false};
        int width = dims[1];
        int[] own = {RANK / width, RANK % width};
        Cartcomm old = mpj ? WORLD.Create_cart(dims, periods, true).clone() : null;
        CartComm grid = mpj
                ? old
                : WORLD.createCart(dims, periods, true).clone().dup().iDup().dupWithInfo(MPI.INFO_ENV);
        equal(new int[] {grid.getTopology(), grid.Topo_test(), WORLD.getTopology()}, MPI.CART, MPI.CART, MPI.UNDEFINED);
        CartParms shape = mpj ? old.Get() : grid.getTopo();
        equal(new Object[] {shape.dims, shape.periods, shape.coords}, new Object[] {dims, periods, own});
        equal(
                new Object[] {shape.getDimCount(), shape.getDim(1), shape.getPeriod(0), shape.getCoord(1)},
                new Object[] {2, width, true, own[1]});
        equal(mpj ? old.Coords(RANK) : grid.getCoords(RANK), own);
        int[] wrapped = {own[0] - dims[0], own[1]};
        equal(mpj ? old.Rank(wrapped) : grid.getRank(wrapped), RANK);
        ShiftParms down = mpj ? old.Shift(0, 1) : grid.shift(0, 1);
        equal(new int[] {down.rank_source, down.rank_dest}, (RANK + SIZE - width) % SIZE, (RANK + width) % SIZE);
        ShiftParms left = grid.shift(1, -1);
        equal(
                new int[] {left.getRankSource(), left.getRankDest()},
                own[1] == width - 1 ? MPI.PROC_NULL : RANK + 1,
                own[1] == 0 ? MPI.PROC_NULL : RANK - 1);
        boolean[] kept = {true, false};
        CartComm column = mpj ? old.Sub(kept) : grid.sub(kept);
        equal(new int[] {column.getRank(), column.getSize(), column.getTopo().getDimCount()}, own[0], dims[0], 1);
        int[] one = {1, 1};
        equal(mpj ? old.Map(one, periods) : grid.map(one, periods), RANK == 0 ? 0 : MPI.UNDEFINED);
        check(RANK
                != 0
                == (mpj
                        ? WORLD.Create_cart(one, periods, false) == null
                        : WORLD.createCart(one, periods, false).isNull()));
    }

    public static void graphs(boolean mpj) {
        int[] index = ints(SIZE, rank -> 2 * rank + 2);
        int[] edges = ints(2 * SIZE, i -> (i / 2 + (i % 2 == 0 ? SIZE - 1 : 1)) % SIZE);
        Graphcomm old = mpj ? WORLD.Create_graph(index, edges, false).clone().dup() : null;
        GraphComm ring = mpj
                ? old
                : WORLD.createGraph(index, edges, false).clone().dup().iDup().dupWithInfo(MPI.INFO_NULL);
        equal(ring.getTopology(), MPI.GRAPH);
        GraphParms graph = mpj ? old.Get() : ring.getDims();
        equal(new Object[] {graph.index, graph.edges}, new Object[] {index, edges});
        equal(
                new int[] {graph.getIndexCount(), graph.getIndex(0), graph.getEdgeCount(), graph.getEdge(0)},
                SIZE,
                2,
                2 * SIZE,
                SIZE - 1);
        equal(mpj ? old.Neighbours(RANK) : ring.getNeighbors(RANK), PREVIOUS, NEXT);
        equal(mpj ? old.Map(index, edges) : ring.map(index, edges), RANK);
        int[] into = blank(2);
        ring.neighborAllGather(at(guarded(RANK)), 1, MPI.INT, at(into), 1, MPI.INT);
        equal(into, guarded(PREVIOUS, NEXT));
        equal(new GraphParms().getIndexCount(), 0);
    }

    public static void distributedGraphs() {
        int[] previous = {PREVIOUS};
        int[] own = {RANK};
        int[] next = {NEXT};
        int[] one = {1};
        Info none = MPI.INFO_NULL;
        List<GraphComm> rings = List.of(
                WORLD.createDistGraphAdjacent(previous, next, none, false),
                WORLD.createDistGraph(previous, one, own, none, false),
                WORLD.createDistGraphAdjacent(previous, previous, next, own, none, false),
                WORLD.createDistGraph(previous, one, own, previous, none, false));
        for (GraphComm ring : rings) {
            equal(ring.getTopology(), MPI.DIST_GRAPH);
            DistGraphNeighbors edges = ring.getDistGraphNeighbors();
            equal(
                    new int[] {edges.getInDegree(), edges.getOutDegree(), edges.getSource(0), edges.getDestination(0)},
                    1,
                    1,
                    PREVIOUS,
                    NEXT);
            equal(edges.isWeighted(), rings.indexOf(ring) >= 2);
            if (edges.isWeighted())
                equal(new int[] {edges.getSourceWeight(0), edges.getDestinationWeight(0)}, PREVIOUS, RANK);
            int[] into = blank(1);
            ring.neighborAllToAll(at(guarded(RANK)), 1, MPI.INT, at(into), 1, MPI.INT);
            equal(into, guarded(PREVIOUS));
        }
    }

    /** A ring, and a second dimension that has no neighbours. */
    public static void neighborsOnAGrid() {
        CartComm ring = WORLD.createCart(new int[] {SIZE, 1}, new boolean[] {true, false}, false);
        IntBuffer own = at(guarded(RANK, 10 + RANK, 0, 0));
        int[] ones = {1, 1, 1, 1};
        int[] forwards = {0, 1, 2, 3};
        int[] backwards = {3, 2, 1, 0};
        int[][] into = IntStream.range(0, 7).mapToObj(_ -> blank(4)).toArray(int[][]::new);
        Request.waitAll(new Request[] {
            ring.iNeighborAllGather(own, 1, MPI.INT, at(into[0]), 1, MPI.INT),
            ring.iNeighborAllGatherv(own, 1, MPI.INT, at(into[1]), ones, backwards, MPI.INT),
            ring.iNeighborAllToAll(own, 1, MPI.INT, at(into[2]), 1, MPI.INT),
            ring.iNeighborAllToAllv(own, ones, forwards, MPI.INT, at(into[3]), ones, backwards, MPI.INT)
        });
        ring.neighborAllGatherv(own, 1, MPI.INT, at(into[4]), ones, backwards, MPI.INT);
        ring.neighborAllToAll(own, 1, MPI.INT, at(into[5]), 1, MPI.INT);
        ring.neighborAllToAllv(own, ones, forwards, MPI.INT, at(into[6]), ones, backwards, MPI.INT);
        int[] gathered = guarded(-1, -1, NEXT, PREVIOUS);
        int[] swapped = guarded(10 + PREVIOUS, NEXT, -1, -1);
        int[] reversed = guarded(-1, -1, NEXT, 10 + PREVIOUS);
        equal(into, new int[][] {
            guarded(PREVIOUS, NEXT, -1, -1), gathered, swapped, reversed, gathered, swapped, reversed
        });
    }
}
