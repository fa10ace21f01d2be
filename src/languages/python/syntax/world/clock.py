import gc
import math
import sys
import time

POLL_SECONDS = 0.001
ROUNDING = 1e-9
# How long a thread that is not asleep gets to finish its work before time moves on.
PATIENCE_SECONDS = 0.2


class Clock:
    """Real time plus the time that sleeps skipped. A still clock counts only the second."""

    def __init__(self):
        self.real, self.real_sleep = time.monotonic, time.sleep
        self.began, self.epoch = self.real(), time.time()
        self.skipped, self.is_still = 0.0, False
        self.sleepers = {}

    def elapsed(self):
        return self.skipped + (0 if self.is_still else self.real() - self.began)

    def stop(self):
        # On a whole second, so that sums of durations come out exact.
        if self.is_still:
            return
        flowed = self.real() - self.began
        self.began, self.epoch = math.ceil(self.began + flowed), math.ceil(self.epoch + flowed)
        self.is_still = True

    def set(self, moment):
        from datetime import datetime

        if isinstance(moment, str):
            moment = datetime.fromisoformat(moment.replace("Z", "+00:00"))
        self.stop()
        self.epoch = (moment.timestamp() if isinstance(moment, datetime) else moment) - self.skipped

    def other_threads(self):
        threading = sys.modules.get("threading")
        return set(threading.enumerate()) - {threading.current_thread()} if threading else set()

    def advance(self, seconds):
        """Wakes the sleeping threads in the order in which they are due."""
        target = self.skipped + seconds
        while True:
            deadline = self.real() + min(seconds, PATIENCE_SECONDS)
            while self.real() < deadline and any(
                self.sleepers.get(each, 0) <= self.skipped + ROUNDING
                for each in self.other_threads()
            ):
                self.real_sleep(POLL_SECONDS / 10)
            if self.skipped >= target:
                return
            dues = [due for due in list(self.sleepers.values()) if due > self.skipped]
            self.skipped = min([target, *dues])

    def park(self, thread, seconds, is_cancelled=lambda: False):
        """A thread wakes when the test's time reaches it, or really, if the test waits for it."""
        self.sleepers[thread] = self.skipped + seconds
        deadline = self.real() + seconds
        while self.skipped + ROUNDING < self.sleepers[thread] and not is_cancelled():
            if self.real() >= deadline:
                if self.is_still:
                    self.skipped = max(self.skipped, self.sleepers[thread])
                break
            self.real_sleep(min(POLL_SECONDS, seconds))
        del self.sleepers[thread]

    def sleep(self, seconds):
        threading = sys.modules.get("threading")
        # subprocess polls a real process, and would give up on it at once.
        if seconds <= 0 or sys._getframe(1).f_globals.get("__name__") == "subprocess":
            self.real_sleep(seconds)
        elif threading and threading.current_thread() is not threading.main_thread():
            self.park(threading.current_thread(), seconds)
        else:
            self.advance(seconds)


def add_clock(world):
    clock = Clock()
    world.clock, world.advance, world.stop_clock = clock.set, clock.advance, clock.stop

    def now():
        return clock.epoch + clock.elapsed()

    def steady():
        return clock.began + clock.elapsed()

    world.replace(time, "sleep", clock.sleep)
    for name, read in {"time": now, "monotonic": steady, "perf_counter": steady}.items():
        # Unlike a function, a method is not bound again when a class keeps it, as logging does.
        world.replace(time, name, read.__call__)
        world.replace(time, f"{name}_ns", (lambda read=read: round(read() * 1e9)).__call__)
    for name in ("localtime", "gmtime", "ctime"):
        real = getattr(time, name)
        at = lambda when=None, real=real: real(now() if when is None else when)
        world.replace(time, name, at.__call__)
    write = lambda form, when=None, real=time.strftime: real(form, when or time.localtime())
    world.replace(time, "strftime", write.__call__)

    @world.when_imported("datetime")
    def _(module):
        # The class is changed in place, since a subclass would show in reprs and type checks.
        methods = gc.get_referents(vars(module.datetime))[0]
        forget = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
        world.callback(forget)
        world.callback(methods.update, {name: methods[name] for name in ("now", "utcnow")})
        methods["now"] = classmethod(lambda kind, tz=None: kind.fromtimestamp(now(), tz))
        methods["utcnow"] = classmethod(lambda kind: kind.utcfromtimestamp(now()))
        forget()

    @world.when_imported("threading")
    def _(module):
        def run(timer):
            clock.park(timer, timer.interval, timer.finished.is_set)
            if not timer.finished.is_set():
                timer.function(*timer.args, **timer.kwargs)
            timer.finished.set()

        world.replace(module.Timer, "run", run)
        # These wait on real locks, and would never see a still clock reach their deadline.
        world.replace(module, "_time", clock.real)

    world.when_imported("queue")(lambda module: world.replace(module, "time", clock.real))

    @world.when_imported("asyncio")
    def _(module):
        start = module.SelectorEventLoop.__init__

        def start_virtual(loop, *arguments, **options):
            start(loop, *arguments, **options)
            selector, select = loop._selector, loop._selector.select

            def select_or_skip(timeout=None):
                # The loop's own wake-up pipe is always registered.
                is_idle = len(selector.get_map()) <= 1 and not clock.other_threads()
                events = select(0 if timeout and is_idle else timeout)
                if timeout and not events and (is_idle or clock.is_still):
                    clock.skipped += timeout
                return events

            selector.select = select_or_skip

        world.replace(module.SelectorEventLoop, "__init__", start_virtual)
