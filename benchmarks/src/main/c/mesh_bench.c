/* The cases of MeshRanks.java, for two ranks. A flush completes each operation, as Rondo's calls do. */
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 30, BATCHES = 21, SIZE = 2048, ROWS = SIZE / 2, WIDTH = SIZE + 2 };

static int rank, count, adders;
static FILE *orders;
static MPI_Win window;
static uint64_t *region, *values, drawn;
static double *plates[2];

static int ascending(const void *a, const void *b) {
    return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double measure(int operations, void (*batch)(int)) {
    double times[WARM_UP + BATCHES];
    for (int i = 0; i < WARM_UP + BATCHES; i++) {
        if (rank == 0) puts("ready");
        fflush(stdout);
        if (fgetc(orders) == EOF) MPI_Abort(MPI_COMM_WORLD, 1);
        batch(operations);
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        batch(operations);
        double nanos = (MPI_Wtime() - start) * 1e9 / operations;
        MPI_Allreduce(&nanos, &times[i], 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }
    qsort(times + WARM_UP, BATCHES, sizeof *times, ascending);
    return times[WARM_UP + BATCHES / 2];
}

static void report(const char *name, double nanos, uint64_t share) {
    uint64_t checksum;
    MPI_Allreduce(&share, &checksum, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    if (rank == 0) printf("%s\t%f\t%" PRId64 "\n", name, nanos, (int64_t) checksum);
}

static uint64_t sum_of_words(const void *words, int n) {
    uint64_t sum = 0, word;
    for (int i = 0; i < n; i++) {
        memcpy(&word, (const char *) words + 8 * i, 8);
        sum += word;
    }
    return sum;
}

static void open_window(int words) {
    MPI_Win_allocate(8 * words, 8, MPI_INFO_NULL, MPI_COMM_WORLD, &region, &window);
    memset(region, 0, 8 * words);
    MPI_Win_lock_all(0, window);
}

static void close_window(void) {
    MPI_Win_unlock_all(window);
    MPI_Win_free(&window);
}

static void put(int n) {
    for (int i = 0; rank == 0 && i < n; i++) {
        values[0] = i;
        MPI_Put(values, count, MPI_UINT64_T, 1, 0, count, MPI_UINT64_T, window);
        MPI_Win_flush(1, window);
    }
}

static void get(int n) {
    for (int i = 0; rank == 0 && i < n; i++) {
        MPI_Get(values, count, MPI_UINT64_T, 1, 0, count, MPI_UINT64_T, window);
        MPI_Win_flush(1, window);
    }
}

static void copies(void) {
    int operations = 5000000 / (count + 50);
    char name[32];
    values = malloc(8 * count);
    for (int i = 0; i < count; i++) values[i] = i;
    open_window(count);
    double nanos = measure(operations, put);
    MPI_Win_sync(window);
    snprintf(name, sizeof name, "put %d B", 8 * count);
    report(name, nanos, sum_of_words(region, count));
    memset(values, 0, 8 * count);
    nanos = measure(operations, get);
    snprintf(name, sizeof name, "get %d B", 8 * count);
    report(name, nanos, sum_of_words(values, count));
    close_window();
    free(values);
}

static void fetch_and_add(int n) {
    uint64_t one = 1, old;
    for (int i = 0; rank < adders && i < n; i++) {
        MPI_Fetch_and_op(&one, &old, MPI_UINT64_T, 1, 0, MPI_SUM, window);
        MPI_Win_flush(1, window);
        drawn += old;
    }
}

static void atomics(int ranks, const char *name) {
    adders = ranks;
    drawn = 0;
    open_window(1);
    double nanos = measure(50000, fetch_and_add);
    report(name, nanos, drawn);
    close_window();
}

static void diffuse(double *restrict now, double *restrict next) {
    int edge = rank == 0 ? ROWS : 1, ghost = rank == 0 ? ROWS + 1 : 0;
    MPI_Sendrecv(now + edge * WIDTH + 1, SIZE, MPI_DOUBLE, 1 - rank, 0, now + ghost * WIDTH + 1, SIZE, MPI_DOUBLE,
                 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 1; i <= ROWS; i++) {
        const double *row = now + i * WIDTH, *up = row - WIDTH, *down = row + WIDTH;
        for (int j = 1; j <= SIZE; j++) next[i * WIDTH + j] = 0.25 * (up[j] + down[j] + row[j - 1] + row[j + 1]);
    }
}

static void steps(int n) {
    for (int step = 0; step < n; step++) diffuse(plates[step % 2], plates[1 - step % 2]);
}

static void heat(void) {
    for (int p = 0; p < 2; p++) {
        plates[p] = calloc((ROWS + 2) * WIDTH, sizeof(double));
        for (int i = 1; i <= ROWS; i++) {
            for (int j = 1; j <= SIZE; j++) plates[p][i * WIDTH + j] = 0.5;
        }
        for (int j = 0; rank == 0 && j < WIDTH; j++) plates[p][j] = 1;
    }
    double nanos = measure(4, steps);
    /* The ghost cells at the ends of the rows are zeros. */
    report("Heat step, 2048 x 2048", nanos, sum_of_words(plates[0] + WIDTH, ROWS * WIDTH));
}

int main(int argc, char **argv) {
    static const int counts[] = {1, 512, 131072};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    char path[4096];
    if (argc != 2 || strncmp(argv[1], "--orders=", 9) != 0) MPI_Abort(MPI_COMM_WORLD, 2);
    snprintf(path, sizeof path, "%s%d", argv[1] + 9, rank);
    if (!(orders = fopen(path, "r"))) MPI_Abort(MPI_COMM_WORLD, 2);
    for (int i = 0; i < 3; i++) {
        count = counts[i];
        copies();
    }
    atomics(1, "fetch-and-add");
    atomics(2, "fetch-and-add, contended");
    heat();
    MPI_Finalize();
    return 0;
}
