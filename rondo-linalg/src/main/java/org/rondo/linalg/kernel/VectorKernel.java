package org.rondo.linalg.kernel;

/** The kernels on vectors that have a SIMD form. */
enum VectorKernel {
    DOT,
    SUM,
    NORM1,
    MIN,
    MAX,
    INDEX_OF,
    SCALE,
    ADD_SCALED,
    SCALE_AND_ADD,
    SET_SUM,
    SET_DIFFERENCE,
    SET_PRODUCT,
    SET_QUOTIENT,
    LOOK_UP,
    EXP
}
