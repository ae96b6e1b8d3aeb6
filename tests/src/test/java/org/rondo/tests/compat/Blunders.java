package org.rondo.tests.compat;

import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Win;

/** A program that makes the mistake that its argument names. The tests find each line by its comment. */
public final class Blunders {
    private Blunders() {}

    public static void main(String[] args) {
        String blunder = MPI.Init(args)[0];
        Intracomm world = MPI.COMM_WORLD;
        int rank = world.getRank();
        int[] data = new int[4];
        switch (blunder) {
            case "deadlock" -> {
                if (rank == 0) world.recv(data, 1, MPI.INT, 1, 0); // deadlock
                else world.Irecv(data, 0, 1, MPI.INT, 0, 0).Wait(); // deadlock
            }
            case "type" -> {
                if (rank == 0) world.Send(data, 0, 2, MPI.INT, 1, 0);
                else world.Recv(new double[1], 0, 1, MPI.DOUBLE, 0, 0); // type
            }
            case "count" -> world.Allreduce(data, 0, data, 2, 1 + rank, MPI.INT, MPI.SUM); // count
            case "fatal" -> {
                try {
                    if (rank == 1) world.send(data, 1, MPI.INT, 2, 0); // fatal
                } catch (MPIException notThrown) {
                    System.out.println("caught");
                }
            }
            case "handler" -> {
                MPI.Errorhandler_set(MPI.ERRORS_ABORT);
                if (rank == 1 && MPI.ERRORS_ABORT.equals(MPI.Errorhandler_get())) {
                    world.Send(data, 0, 9, MPI.INT, 0, 0); // handler
                }
            }
            case "epoch" -> {
                Win win = new Win(MPI.newIntBuffer(1), 1, 1, MPI.INFO_NULL, world);
                if (rank == 1) win.put(MPI.newIntBuffer(1), 1, MPI.INT, 0, 0, 1, MPI.INT); // epoch
            }
            case "post" -> {
                Win win = new Win(MPI.INFO_NULL, world);
                win.start(world.getGroup().incl(new int[] {1 - rank}), 0);
                win.complete(); // post
            }
            case "roots" -> {
                Intercomm inter = world.createIntercomm(MPI.COMM_SELF, 0, 1 - rank, 0);
                inter.bcast(data, 1, MPI.INT, MPI.ROOT); // roots
            }
            case "short" -> {
                Intercomm inter = world.createIntercomm(MPI.COMM_SELF, 0, 1 - rank, 0);
                Request request = inter.iBcast(MPI.newIntBuffer(2), 1 + rank, MPI.INT, rank == 0 ? MPI.ROOT : 0);
                request.waitFor(); // short
            }
            case "scan" ->
                world.iScan(MPI.newIntBuffer(2), 1 + rank, MPI.INT, MPI.MIN).waitFor(); // scan
            case "raw" -> {
                if (rank == 0) world.send(data, 2, MPI.SHORT, 1, 0);
                else world.recv(data, 1, MPI.INT, 0, 0); // raw
            }
            case "exit" -> {
                if (rank == 1) System.exit(0); // exit
            }
            case "abort" -> {
                if (rank == 1) world.abort(7); // abort
            }
            default -> world.Abort(9);
        }
        world.Barrier();
        MPI.Finalize();
    }
}
