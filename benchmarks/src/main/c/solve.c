/*
 * The iteration of examples/Solve.java in C on MPI: compressed rows, a block of them on each rank, and a ghost exchange
 * that overlaps the rows that need no ghosts. Sums keep several accumulators, so that the compiler can vectorise them.
 *
 *     solve MATRIX REPEATS    prints: iterations, true residual, median nanoseconds per iteration
 *
 * MATRIX is the side of a 3-D Poisson grid, or a real symmetric Matrix Market file of coordinates.
 */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int row, column; double value; } Entry;

static int rank, size, order, first, n;
static Entry *entries;
static int count, capacity;
static int *starts, *columns, *boundary, boundary_rows, ghosts;
static char *on_boundary;
static double *values, *diagonal, *outgoing;
static int *wanted_counts, *wanted_starts, *given_counts, *given_starts, *given, given_total;
static MPI_Request *requests;

static void fail(const char *why) {
    fprintf(stderr, "solve: %s\n", why);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static void *zeros(size_t elements, size_t bytes) {
    void *memory = calloc(elements + 1, bytes);
    if (!memory) fail("out of memory");
    return memory;
}

static int first_of(int owner) {
    return order / size * owner + (owner < order % size ? owner : order % size);
}

static void set_order(int rows) {
    order = rows;
    first = first_of(rank);
    n = first_of(rank + 1) - first;
}

static void add(int row, int column, double value) {
    if (row < first || row >= first + n) return;
    if (count == capacity && !(entries = realloc(entries, (capacity = 2 * capacity + 64) * sizeof *entries))) {
        fail("out of memory");
    }
    entries[count++] = (Entry){row - first, column, value};
}

static void make_poisson(int side) {
    set_order(side * side * side);
    for (int row = first; row < first + n; row++) {
        add(row, row, 6);
        for (int axis = 0, stride = 1; axis < 3; axis++, stride *= side) {
            if (row / stride % side > 0) add(row, row - stride, -1);
            if (row / stride % side < side - 1) add(row, row + stride, -1);
        }
    }
}

static void read_file(const char *name) {
    char line[1024];
    int rows = 0, row, column, stored = 0;
    double value;
    FILE *file = fopen(name, "r");
    if (!file || !fgets(line, sizeof line, file) || !strstr(line, "coordinate real symmetric")) {
        fail("expected a real symmetric Matrix Market file of coordinates");
    }
    while (fgets(line, sizeof line, file) && line[0] == '%') {}
    if (sscanf(line, "%d %*d %d", &rows, &stored) != 2) fail("no size line");
    set_order(rows);
    while (stored-- > 0) {
        if (fscanf(file, "%d %d %lf", &row, &column, &value) != 3) fail("too few entries");
        add(row - 1, column - 1, value);
        if (row != column) add(column - 1, row - 1, value);
    }
    fclose(file);
}

static int by_position(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* A vector holds this rank's n elements, then its ghosts. Columns are renumbered to match. */
static void assemble(void) {
    qsort(entries, count, sizeof *entries, by_position);
    int *place = zeros(order, sizeof(int)), *wanted = zeros(order, sizeof(int));
    wanted_counts = zeros(size, sizeof(int)), wanted_starts = zeros(size, sizeof(int));
    given_counts = zeros(size, sizeof(int)), given_starts = zeros(size, sizeof(int));
    for (int i = 0; i < count; i++) place[entries[i].column] = 1;
    for (int owner = 0; owner < size; owner++) {
        wanted_starts[owner] = ghosts;
        for (int column = first_of(owner); column < first_of(owner + 1); column++) {
            if (owner == rank) place[column] = column - first;
            else if (place[column]) wanted[ghosts] = column - first_of(owner), place[column] = n + ghosts++;
        }
        wanted_counts[owner] = ghosts - wanted_starts[owner];
    }
    MPI_Alltoall(wanted_counts, 1, MPI_INT, given_counts, 1, MPI_INT, MPI_COMM_WORLD);
    for (int peer = 0; peer < size; peer++) given_starts[peer] = given_total, given_total += given_counts[peer];
    given = zeros(given_total, sizeof(int)), outgoing = zeros(given_total, sizeof(double));
    MPI_Alltoallv(wanted, wanted_counts, wanted_starts, MPI_INT, given, given_counts, given_starts, MPI_INT, MPI_COMM_WORLD);
    requests = zeros(2 * size, sizeof *requests);

    starts = zeros(n + 1, sizeof(int)), columns = zeros(count, sizeof(int)), values = zeros(count, sizeof(double));
    diagonal = zeros(n, sizeof(double)), on_boundary = zeros(n, 1), boundary = zeros(n, sizeof(int));
    for (int i = 0; i < count; i++) {
        int row = entries[i].row;
        columns[i] = place[entries[i].column];
        values[i] = entries[i].value;
        starts[row + 1]++;
        if (columns[i] == row) diagonal[row] += values[i];
        if (columns[i] >= n && !on_boundary[row]) on_boundary[row] = 1, boundary[boundary_rows++] = row;
    }
    for (int row = 0; row < n; row++) starts[row + 1] += starts[row];
    free(entries), free(place), free(wanted);
}

static inline double row_times(int row, const double *x) {
    double sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[i] * x[columns[i]];
    return sum;
}

static void multiply(double *restrict y, double *restrict x) {
    int started = 0;
    for (int i = 0; i < given_total; i++) outgoing[i] = x[given[i]];
    for (int peer = 0; peer < size; peer++) {
        if (wanted_counts[peer]) {
            MPI_Irecv(x + n + wanted_starts[peer], wanted_counts[peer], MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[started++]);
        }
        if (given_counts[peer]) {
            MPI_Isend(outgoing + given_starts[peer], given_counts[peer], MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, &requests[started++]);
        }
    }
    for (int row = 0; row < n; row++) {
        if (!on_boundary[row]) y[row] = row_times(row, x);
    }
    MPI_Waitall(started, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < boundary_rows; i++) y[boundary[i]] = row_times(boundary[i], x);
}

static double dot(const double *x, const double *y) {
    enum { LANES = 16 };
    double sums[LANES] = {0}, sum = 0;
    int whole = n / LANES * LANES;
    for (int i = 0; i < whole; i += LANES) {
        for (int lane = 0; lane < LANES; lane++) sums[lane] += x[i + lane] * y[i + lane];
    }
    for (int lane = 0; lane < LANES; lane++) sum += sums[lane];
    for (int i = whole; i < n; i++) sum += x[i] * y[i];
    MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return sum;
}

static int solve(double *restrict x, const double *b, double *restrict r, double *restrict z, double *restrict p, double *restrict q) {
    for (int i = 0; i < n; i++) x[i] = 0, r[i] = b[i], p[i] = z[i] = r[i] / diagonal[i];
    double rz = dot(r, z), start = sqrt(dot(b, b));
    for (int iteration = 1;; iteration++) {
        multiply(q, p);
        double alpha = rz / dot(p, q);
        if (!(alpha > 0)) fail("the matrix is not positive definite");
        for (int i = 0; i < n; i++) x[i] += alpha * p[i];
        for (int i = 0; i < n; i++) r[i] -= alpha * q[i];
        if (sqrt(dot(r, r)) / start <= 1e-10) return iteration;
        for (int i = 0; i < n; i++) z[i] = r[i] / diagonal[i];
        double previous = rz;
        rz = dot(r, z);
        double beta = rz / previous;
        for (int i = 0; i < n; i++) p[i] = beta * p[i] + z[i];
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc != 3) fail("usage: solve MATRIX REPEATS");
    if (strspn(argv[1], "0123456789") == strlen(argv[1])) make_poisson(atoi(argv[1]));
    else read_file(argv[1]);
    assemble();

    double *x, *b, *r, *z, *p, *q, **vectors[] = {&x, &b, &r, &z, &p, &q};
    for (int i = 0; i < 6; i++) *vectors[i] = zeros(n + ghosts, sizeof(double));
    for (int i = 0; i < n; i++) x[i] = 1;
    multiply(b, x);

    int repeats = atoi(argv[2]), iterations = 0;
    double *times = zeros(repeats, sizeof(double));
    for (int repeat = 0; repeat < repeats; repeat++) {
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        iterations = solve(x, b, r, z, p, q);
        times[repeat] = 1e9 * (MPI_Wtime() - start) / iterations;
    }
    qsort(times, repeats, sizeof *times, ascending);
    multiply(q, x);
    for (int i = 0; i < n; i++) r[i] = b[i] - q[i];
    double residual = sqrt(dot(r, r) / dot(b, b));
    if (rank == 0) printf("%d %g %.1f\n", iterations, residual, times[(repeats - 1) / 2]);
    MPI_Finalize();
}
