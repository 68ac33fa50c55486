/* Usage: m4ri_rank ROUTINE FILE. Times one of M4RI's ways to the rank, on a file that inputs.rs wrote. */

#include <m4ri/m4ri.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void require(int condition, const char *complaint) {
    if (!condition) {
        fprintf(stderr, "%s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static mzd_t *read_pbm(FILE *file) {
    int rows, columns, byte = 0;
    require(fscanf(file, "%d %d", &columns, &rows) == 2 && getc(file) == '\n', "bad PBM size");
    mzd_t *matrix = mzd_init(rows, columns);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            if (column % 8 == 0) require((byte = getc(file)) != EOF, "short PBM image");
            mzd_write_bit(matrix, row, column, (byte >> (7 - column % 8)) & 1);
        }
    }
    return matrix;
}

static mzd_t *read_matrix_market(FILE *file) {
    int rows, columns, entries, row, column, value;
    require(fscanf(file, "%d %d %d", &rows, &columns, &entries) == 3, "bad Matrix Market size");
    mzd_t *matrix = mzd_init(rows, columns);
    while (entries-- > 0) {
        require(fscanf(file, "%d %d %d", &row, &column, &value) == 3, "bad Matrix Market entry");
        mzd_write_bit(matrix, row - 1, column - 1, value & 1);
    }
    return matrix;
}

/* The zeros ask for no full reduction, and leave the table size and the cutoff to M4RI. */
static rci_t rank_by(const char *routine, mzd_t *matrix) {
    if (strcmp(routine, "mzd_echelonize_m4ri") == 0) return mzd_echelonize_m4ri(matrix, 0, 0);
    if (strcmp(routine, "mzd_echelonize_pluq") == 0) return mzd_echelonize_pluq(matrix, 0);
    mzp_t *row_order = mzp_init(matrix->nrows), *column_order = mzp_init(matrix->ncols);
    if (strcmp(routine, "mzd_ple") == 0) return mzd_ple(matrix, row_order, column_order, 0);
    require(strcmp(routine, "mzd_pluq") == 0, "unknown routine");
    return mzd_pluq(matrix, row_order, column_order, 0);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int count, char **arguments) {
    require(count == 3, "usage: m4ri_rank ROUTINE FILE");
    FILE *file = fopen(arguments[2], "rb");
    char banner[80];
    require(file && fgets(banner, sizeof banner, file), "cannot read the file");
    mzd_t *matrix = banner[0] == 'P' ? read_pbm(file) : read_matrix_market(file);

    double start = now();
    rci_t rank = rank_by(arguments[1], matrix);
    printf("{\"rank\":%d,\"seconds\":%.9f}\n", rank, now() - start);
}
