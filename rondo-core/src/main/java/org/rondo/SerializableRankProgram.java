package org.rondo;

import java.io.Serializable;

/** A program that can be copied to other JVMs; see {@link Rondo#processes}. A lambda that is given to a job is one. */
@FunctionalInterface
public interface SerializableRankProgram extends RankProgram, Serializable {}
