import org.rondo.*;

/// Each rank says hello, and then all add up their ranks.
///
///     rondo run -n 4 examples/Hello.java
void main() {
    Rondo.run(team -> {
        IO.println("Hello from rank " + team.rank() + " of " + team.size());
        int sum = team.allReduce(team.rank(), Op.SUM);
        if (team.rank() == 0) IO.println("The ranks add up to " + sum);
    });
}
