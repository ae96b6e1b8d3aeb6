package org.rondo.linalg.kernel;

/** The functions that are made of e to the power of a multiple of their argument, or for tanh, of its magnitude. */
enum Exponential {
    EXP(1),
    SIGMOID(-1),
    TANH(2);

    final int factor;

    Exponential(int factor) {
        this.factor = factor;
    }
}
