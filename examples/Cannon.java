import org.rondo.*;
import org.rondo.mesh.*;

/// Multiplies two 128 x 128 matrices by Cannon's algorithm, on a 4 x 4 workgroup with 32 KiB a core. Each core holds one
/// tile of each matrix, and passes its tile of A to the left and that of B upwards. The host checks the product.
///
///     rondo run -n 1 examples/Cannon.java
void main() {
    Random random = new Random(1);
    double[] a = random.ints(N * N, -9, 10).asDoubleStream().toArray();
    double[] b = random.ints(N * N, -9, 10).asDoubleStream().toArray();
    double[] c = new double[N * N];
    try (Workgroup group = Workgroup.open(SIDE, SIDE, 32 * 1024)) {
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                int skew = (row + column) % SIDE;
                group.write(tile(a, row, skew), row, column, A);
                group.write(tile(b, skew, column), row, column, B);
            }
        }
        group.load(this::multiply);
        group.start();
        group.await(Duration.ofMinutes(1));
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) group.read(tile(c, row, column), row, column, C);
        }
    }
    double[] expected = new double[N * N];
    addProduct(Span.of(a), Span.of(b), Span.of(expected), N);
    if (!Arrays.equals(c, expected)) throw new IllegalStateException("The cores' product differs from the host's");
    IO.println("The %d x %d product of %d cores equals the host's".formatted(N, N, SIDE * SIDE));
}

static final int SIDE = 4;
static final int TILE = 32;
static final int N = SIDE * TILE;

// The four banks of a core's memory, of 8 KiB each.
static final long A = 0x0000;
static final long B = 0x2000;
static final long C = 0x4000;
static final long INBOX = 0x6000;

Span tile(double[] matrix, int row, int column) {
    return Span.of(matrix).blocks(((long) row * N + column) * TILE, TILE, TILE, N);
}

Span bank(Core core, long address) {
    return core.local(address, DataType.DOUBLE, TILE * TILE);
}

void multiply(Core core) {
    for (int step = 0; step < SIDE; step++) {
        addProduct(bank(core, A), bank(core, B), bank(core, C), TILE);
        pass(core, A, core.row(), Math.floorMod(core.column() - 1, SIDE));
        pass(core, B, Math.floorMod(core.row() - 1, SIDE), core.column());
    }
}

/// Moves a bank to the same bank of another core, through that core's inbox.
void pass(Core core, long address, int row, int column) {
    core.write(bank(core, address), row, column, INBOX);
    core.team().barrier();
    bank(core, address).copyFrom(bank(core, INBOX));
    core.team().barrier();
}

void addProduct(Span a, Span b, Span c, long n) {
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) {
            double sum = c.getDouble(i * n + j);
            for (long k = 0; k < n; k++) sum += a.getDouble(i * n + k) * b.getDouble(k * n + j);
            c.setDouble(i * n + j, sum);
        }
    }
}
