/* OpenMPI's side of the collectives suite. Arguments: pairs of a length and a number of calls. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 5 };

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int arg = 1; arg + 1 < argc; arg += 2) {
    int length = atoi(argv[arg]), calls = atoi(argv[arg + 1]);
    double *input = malloc(length * sizeof *input), *total = malloc(length * sizeof *total);
    if (!input || !total) MPI_Abort(MPI_COMM_WORLD, 1);
    for (int i = 0; i < length; i++) input[i] = (i % 1000) + rank;
    /* Batch 0 warms up. */
    double seconds[1 + BATCHES];
    for (int batch = 0; batch <= BATCHES; batch++) {
      MPI_Barrier(MPI_COMM_WORLD);
      double start = MPI_Wtime();
      for (int call = 0; call < calls; call++) MPI_Allreduce(input, total, length, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
      MPI_Barrier(MPI_COMM_WORLD);
      seconds[batch] = (MPI_Wtime() - start) / calls;
    }
    double checksum = 0;
    for (int i = 0; i < length; i++) checksum += total[i];
    if (rank == 0) {
      printf("{\"length\":%d,\"checksum\":%.0f,\"seconds\":[", length, checksum);
      for (int batch = 1; batch <= BATCHES; batch++) printf("%.9f%s", seconds[batch], batch < BATCHES ? "," : "]}\n");
    }
    free(input);
    free(total);
  }
  MPI_Finalize();
  return 0;
}
