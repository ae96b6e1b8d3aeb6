package org.rondo.linalg;

import org.rondo.Partition;
import org.rondo.Request;
import org.rondo.Team;
import org.rondo.linalg.kernel.Tuning;

/**
 * The distributed matrix product. Each rank's rows of B go round the ring in panels, so that the buffers stay small.
 * While a rank multiplies one panel, it passes that panel on and receives the next.
 */
final class RingProduct {
    /** Kept from call to call, since clearing new ones would take longer than filling them. */
    private final double[][] buffers = {{}, {}};

    /** Takes columns of A with the rows of B that they multiply. */
    interface Term {
        void apply(DoubleMatrix columnsOfA, DoubleMatrix panel);
    }

    /** Collective. Splits A B into terms, given this rank's rows of each. The first may be empty, but always comes. */
    void forEachTerm(Team team, DoubleMatrix a, DoubleMatrix b, Partition rowsOfB, Term first, Term later) {
        int size = team.size();
        int next = (team.rank() + 1) % size;
        int previous = (team.rank() + size - 1) % size;
        int mostRows = (int) rowsOfB.count(0);
        if (mostRows == 0) {
            first.apply(a, b);
            return;
        }
        int depth = Tuning.share(mostRows, Tuning.PRODUCT_DEPTH, 1);

        for (int from = 0; from < mostRows; from += depth) {
            DoubleMatrix panel = b.block(from, 0, Math.min(depth, b.rows() - from), b.columns());
            for (int step = 0; step < size; step++) {
                int owner = Math.floorMod(team.rank() - step, size);
                DoubleMatrix columnsOfA = a.block(0, (int) rowsOfB.start(owner) + from, a.rows(), panel.rows());
                Term term = from == 0 && step == 0 ? first : later;
                if (step == size - 1) {
                    term.apply(columnsOfA, panel);
                    break;
                }
                int comingRows = Math.min(depth, (int) rowsOfB.count(Math.floorMod(owner - 1, size)) - from);
                DoubleMatrix coming = buffer(step % 2, depth, b.columns()).block(0, 0, comingRows, b.columns());
                Request send = team.startSend(panel.span(), next);
                Request receive = team.startReceive(coming.span(), previous);
                term.apply(columnsOfA, panel);
                Request.awaitAll(receive, send);
                panel = coming;
            }
        }
    }

    private DoubleMatrix buffer(int index, int rows, int columns) {
        if (buffers[index].length != rows * columns) buffers[index] = new double[rows * columns];
        return DoubleMatrix.wrap(buffers[index], rows, columns);
    }
}
