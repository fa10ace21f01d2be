def add_chance(world):
    seed = 0
    states = {}
    readers = {
        "random": lambda module: module.getstate(),
        "numpy.random": lambda module: (module.get_state()[1].tobytes(), module.get_state()[2]),
    }

    def sow(module):
        module.seed((seed + 1_000_003 * world.run) % 2**32)
        states[module] = readers[module.__name__](module)

    def set_seed(number):
        nonlocal seed
        seed = number
        for module in list(states):
            sow(module)

    for name in readers:
        world.when_imported(name)(sow)
    world.seed = set_seed
    world.drew = lambda: any(readers[each.__name__](each) != states[each] for each in states)
