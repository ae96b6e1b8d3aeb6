package org.rondo.gate;

/** A daemon that waits in calls while its rank computes. It sleeps at once, since its polling would take the rank's core. */
public final class SideThread extends Thread {
    public SideThread(Runnable work, String name) {
        super(work, name);
        setDaemon(true);
    }
}
