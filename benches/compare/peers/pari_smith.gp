\\ Times matsnf on the square Matrix Market file that the environment variable MATRIX names.
{
  my(lines = readstr(getenv("MATRIX")), numbers = line -> eval(strsplit(line, " ")));
  my(size = numbers(lines[2]), moves = matrix(size[1], size[2]));
  for (i = 3, #lines, my([row, column, value] = numbers(lines[i])); moves[row, column] = value);

  my(start = getwalltime(), divisors = matsnf(moves), milliseconds = getwalltime() - start);
  my(invariants = [Str(divisor) | divisor <- Vecrev(divisors), divisor != 1]);
  printf("{\"invariants\":%s,\"seconds\":%.3f}\n", Str(invariants), milliseconds / 1000.);
}
quit
