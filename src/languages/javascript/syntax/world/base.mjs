/** What a test may set. Each part adds its own methods, and what `reset` must do. */
export const world = {
  /** Counts the repeats of a test. */
  run: 0,
  resets: [],
  report() {},
  reset() {
    for (const reset of world.resets) reset();
  },
};
