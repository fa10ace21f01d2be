/** While any of these is under way, time passes at its real pace. */
const REAL_WORK = /Req|Immediate|ProcessWrap|TCPSocket|MessagePort/;
/** Quick work finishes before any timer, however busy the machine is. */
const HEAD_START_MS = 50;

/** Real time plus the time that timers skipped. A still clock counts only the second. */
export function addClock(world) {
  const { AsyncResource } = process.getBuiltinModule("async_hooks");
  const { setTimeout: realTimeout, setImmediate, clearTimeout: realClear } = globalThis;
  const [realDate, realNow] = [Date.now, performance.now.bind(performance)];
  const timers = new Map();
  let [skipped, epoch, stoppedAt, lastId, isRunning] = [0, 0, null, 0, false];

  const steady = () => (stoppedAt ?? realNow()) + skipped;
  const now = () => Math.floor(epoch + steady() + 1e-3);

  function start(callback, delay, parts, repeats) {
    if (typeof callback !== "function") throw new TypeError("The callback must be a function");
    const id = ++lastId;
    const wait = delay >= 1 && delay < 2 ** 31 ? Math.trunc(delay) : 1;
    // On a tick of its own, so that what it throws is an uncaught exception as usual.
    const fire = AsyncResource.bind(() => process.nextTick(callback, ...parts));
    const timer = { id, wait, repeats, fire, isHeld: true };
    const handle = {
      ref: () => Object.assign(timer, { isHeld: true }) && handle,
      unref: () => Object.assign(timer, { isHeld: false }) && handle,
      hasRef: () => timer.isHeld,
      refresh() {
        timers.set(id, Object.assign(timer, { due: skipped + wait }));
        void run();
        return handle;
      },
      [Symbol.toPrimitive]: () => id,
    };
    return handle.refresh();
  }

  function clear(handle) {
    if (!timers.delete(Number(handle)) && handle?._onTimeout) realClear(handle);
  }

  function earliest() {
    return timers
      .values()
      .reduce((first, timer) => (first?.due <= timer.due ? first : timer), null);
  }

  /** Whenever the code has nothing left to do but wait, time jumps to the next timer. */
  async function run() {
    if (isRunning) return;
    isRunning = true;
    for (let busyMs = 0; world.isWaiting(); ) {
      await new Promise(setImmediate);
      const isBusy = process.getActiveResourcesInfo().some((name) => REAL_WORK.test(name));
      if (isBusy) await new Promise((resolve) => realTimeout(resolve, 1));
      busyMs = isBusy ? busyMs + 1 : 0;
      if (busyMs > HEAD_START_MS) skipped += 1;
      const timer = earliest();
      if (!timer || (isBusy && timer.due > skipped)) continue;
      skipped = Math.max(skipped, timer.due);
      if (timer.repeats) timer.due += timer.wait;
      else timers.delete(timer.id);
      timer.fire();
    }
    isRunning = false;
  }

  function sleep(delay, value, options) {
    const signal = options?.signal;
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const handle = start(resolve, delay, [value], false);
      signal?.addEventListener("abort", () => {
        clear(handle);
        reject(signal.reason);
      });
    });
  }

  const virtual = {
    setTimeout: (callback, delay, ...parts) => start(callback, delay, parts, false),
    setInterval: (callback, delay, ...parts) => start(callback, delay, parts, true),
    clearTimeout: clear,
    clearInterval: clear,
  };
  virtual.setTimeout[Symbol.for("nodejs.util.promisify.custom")] = sleep;
  Object.assign(globalThis, virtual);
  process.getBuiltinModule("timers/promises").setTimeout = sleep;
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    const reason = new DOMException("The operation was aborted due to timeout", "TimeoutError");
    start(() => controller.abort(reason), delay, [], false);
    return controller.signal;
  };
  performance.now = steady;
  Date.now = now;
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: () => new Date().toString(),
    construct: (real, parts, kind) =>
      Reflect.construct(real, parts.length > 0 ? parts : [now()], kind),
  });

  world.stopClock = () => {
    stoppedAt ??= Math.floor(realNow());
  };
  world.clock = (moment) => {
    const time = new Date(moment).getTime();
    if (Number.isNaN(time)) throw new RangeError(`world.clock cannot read ${moment} as a time`);
    world.stopClock();
    epoch = time - steady();
  };
  /** Half a millisecond late, so that every timer that is due at the same time comes first. */
  world.advance = (ms) =>
    new Promise((resolve) => {
      const due = skipped + ms;
      const fire = () => {
        skipped = due;
        resolve(undefined);
      };
      timers.set(++lastId, { id: lastId, due: due + 0.5, isHeld: true, fire });
      void run();
    });
  world.isWaiting = () => timers.values().some(({ isHeld }) => isHeld);
  world.resets.push(() => {
    timers.clear();
    stoppedAt = null;
    epoch = realDate() - steady();
  });
}
