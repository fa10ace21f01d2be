async def __probe(unit, sizes, enough, build, call):
    """One figure for each size: a call's processor time in ms, or its peak memory in KB."""
    import builtins
    import collections.abc
    import contextlib
    import gc
    import os
    import time
    import tracemalloc

    figures = []
    for size in sizes:
        arguments = build(size)
        # A collection would charge the call for looking through its arguments.
        gc.freeze()
        if unit == "kb":
            tracemalloc.start()
        try:
            with builtins.open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink):
                began = time.process_time()
                value = call(arguments, size)
                if builtins.isinstance(value, collections.abc.Awaitable):
                    value = await value
                if builtins.isinstance(value, collections.abc.Iterator):
                    collections.deque(value, maxlen=0)
                ms = (time.process_time() - began) * 1000
        except Exception:
            break
        figures.append(tracemalloc.get_traced_memory()[1] / 1024 if unit == "kb" else ms)
        if ms >= enough:
            break
    return figures
