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
    private RingProduct() {}

    /** Collective. C += scale A B, given this rank's rows of each. */
    static void add(Team team, DoubleMatrix c, double scale, DoubleMatrix a, DoubleMatrix b, Partition rowsOfB) {
        int size = team.size();
        int next = (team.rank() + 1) % size;
        int previous = (team.rank() + size - 1) % size;
        int mostRows = (int) rowsOfB.count(0);
        if (mostRows == 0) return;
        int depth = Math.ceilDiv(mostRows, Math.ceilDiv(mostRows, Tuning.PRODUCT_DEPTH));
        DoubleMatrix[] buffers = new DoubleMatrix[Math.min(2, size - 1)];
        for (int i = 0; i < buffers.length; i++) buffers[i] = DoubleMatrix.zeros(depth, b.columns());

        for (int from = 0; from < mostRows; from += depth) {
            DoubleMatrix panel = b.block(from, 0, Math.min(depth, b.rows() - from), b.columns());
            for (int step = 0; step < size; step++) {
                int owner = Math.floorMod(team.rank() - step, size);
                DoubleMatrix columnsOfA = a.block(0, (int) rowsOfB.start(owner) + from, a.rows(), panel.rows());
                if (step == size - 1) {
                    c.addProduct(scale, columnsOfA, panel);
                    break;
                }
                int comingRows = Math.min(depth, (int) rowsOfB.count(Math.floorMod(owner - 1, size)) - from);
                DoubleMatrix coming = buffers[step % 2].block(0, 0, comingRows, b.columns());
                Request send = team.startSend(panel.span(), next);
                Request receive = team.startReceive(coming.span(), previous);
                c.addProduct(scale, columnsOfA, panel);
                Request.awaitAll(receive, send);
                panel = coming;
            }
        }
    }
}
