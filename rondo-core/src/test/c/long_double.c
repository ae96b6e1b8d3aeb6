/* Reads pairs of long doubles, and writes what the processor makes of each. */
#include <stdio.h>
#include <string.h>

struct answer {
    long double sum;
    long double product;
    double as_double;
    float as_float;
    int order; /* -1, 0 or 1; 2 if unordered */
    long double from_double;
    long double from_long;
};

int main(void) {
    long double pair[2];
    while (fread(pair, sizeof pair, 1, stdin) == 1) {
        long double a = pair[0], b = pair[1];
        double bits_as_double;
        long bits_as_long;
        memcpy(&bits_as_double, &pair[0], sizeof bits_as_double);
        memcpy(&bits_as_long, &pair[0], sizeof bits_as_long);
        struct answer answer = {
            a + b, a * b, a, a, a < b ? -1 : a == b ? 0 : a > b ? 1 : 2, bits_as_double, bits_as_long,
        };
        if (fwrite(&answer, sizeof answer, 1, stdout) != 1) return 1;
    }
    return 0;
}
