package org.rondo.linalg.call;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rondo.Team;
import org.rondo.bridge.Bridge;

/** A distributed object and the copies that one rank has made of it, which all talk on one team. */
final class Family {
    private static final int REMEMBERED_COPIES = 16;

    final Team team;
    final int number;

    /** Where the latest copies were made. Only a dispute pays for turning them into text. */
    private final List<Throwable> origins = new ArrayList<>();

    private long made;
    private long open;
    private long numbered;

    Family(Team team) {
        this.team = team;
        this.number = Bridge.number(team);
    }

    /** Returns how many objects came before this one. */
    synchronized long join() {
        if (made > 0 && team.size() > 1) {
            if (origins.size() == REMEMBERED_COPIES) origins.removeFirst();
            origins.add(new Throwable());
        }
        open++;
        return made++;
    }

    synchronized void leave() {
        if (--open == 0) team.close();
    }

    synchronized long made() {
        return made;
    }

    synchronized long nextNumber() {
        return ++numbered;
    }

    /** Stands for the line on which a copy was made; 0 if that was too long ago. */
    synchronized int origin(long serial) {
        long age = made - 1 - serial;
        return age < origins.size()
                ? Arrays.hashCode(origins.get(origins.size() - 1 - (int) age).getStackTrace())
                : 0;
    }

    /** The same on ranks that have made their latest copies on the same lines. */
    synchronized int history() {
        int hash = 0;
        for (Throwable origin : origins) hash = 31 * hash + Arrays.hashCode(origin.getStackTrace());
        return hash;
    }
}
