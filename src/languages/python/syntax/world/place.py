import os
import time


def add_place(world):
    def set_variable(name, value):
        previous = os.environ.get(name)
        if previous is None:
            world.callback(os.environ.pop, name, None)
        else:
            world.callback(os.environ.__setitem__, name, previous)
        os.environ[name] = value

    def set_zone(name):
        import zoneinfo

        # The C library takes a name that it does not know for UTC.
        zoneinfo.ZoneInfo(name)
        world.callback(time.tzset)
        set_variable("TZ", name)
        time.tzset()

    def set_locale(tag):
        import locale

        name = tag.partition(".")[0].replace("-", "_") + ".UTF-8"
        world.callback(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
        try:
            locale.setlocale(locale.LC_ALL, name)
        except locale.Error:
            world.report(blocked=f"The locale {name} is not installed on this machine.")
            raise
        set_variable("LC_ALL", name)

    world.zone, world.locale = set_zone, set_locale
