package mpi;

/** A send or receive that has passed every check. A call with several prepares them all before it starts any. */
interface Prepared {
    Pending start();
}
