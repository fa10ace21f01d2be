// One figure for each size: a call's processor time in ms, or its peak memory in KB.
// oxlint-disable-next-line no-unused-vars -- the test that this is put in calls it
async function __probe(unit, sizes, enough, build, call) {
  const v8 = process.getBuiltinModule("node:v8");
  v8.setFlagsFromString("--expose-gc");
  const collect = process.getBuiltinModule("node:vm").runInNewContext("gc");
  const write = process.stdout.write.bind(process.stdout);
  const figures = [];
  for (const size of sizes) {
    const values = build(size);
    // A collection would charge the call for moving its arguments.
    collect({ type: unit === "kb" ? "major" : "minor" });
    const collections = new v8.GCProfiler();
    collections.start();
    const held = process.memoryUsage();
    const began = process.cpuUsage();
    try {
      process.stdout.write = () => true;
      const value = await call(values, size);
      if (typeof value?.next === "function") while (!value.next().done);
    } catch {
      break;
    } finally {
      process.stdout.write = write;
    }
    const { user, system } = process.cpuUsage(began);
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    const heaps = collections.stop().statistics.map((each) => each.beforeGC.heapStatistics);
    const peak = Math.max(heapUsed, ...heaps.map((heap) => heap.usedHeapSize));
    const bytes = Math.max(0, peak - held.heapUsed + arrayBuffers - held.arrayBuffers);
    const ms = (user + system) / 1000;
    figures.push(unit === "kb" ? bytes / 1024 : ms);
    if (ms >= enough) break;
  }
  return figures;
}
