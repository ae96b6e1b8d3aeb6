package example;

import org.rondo.Op;
import org.rondo.Team;

public final class Squares {
    private Squares() {}

    public static int sum(Team team) {
        return team.allReduce(team.rank() * team.rank(), Op.SUM);
    }
}
