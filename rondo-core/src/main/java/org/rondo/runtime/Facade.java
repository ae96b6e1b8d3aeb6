package org.rondo.runtime;

import org.rondo.fault.Failure;

/** The API, as the layers below it see it. They never name its classes, so it gives them this. */
public interface Facade {
    /** What users catch. */
    RuntimeException exceptionOf(Failure failure);

    /** A rank's program, on the team of the whole job. */
    interface Program {
        void run(Communicator world) throws Exception;
    }
}
