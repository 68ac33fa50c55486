//! A handout: the problem, graded hints and the solution.
