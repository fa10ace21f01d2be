def is_table(value):
    """True of an array, a data frame, a series or an index, whose `==` gives no single answer."""
    library = type(value).__module__.partition(".")[0]
    return (
        library in ("numpy", "pandas")
        and not isinstance(value, type)
        and getattr(value, "ndim", 0) > 0
    )


def contents_of(table):
    """A frame or a series as its constructor's arguments, and any other as a list."""
    if not hasattr(table, "iloc"):
        # Nanosecond times would come out as integers.
        is_times = type(table).__name__ == "ndarray" and table.dtype.kind in "mM"
        return (table.astype(str) if is_times else table).tolist()
    data = (
        table.tolist() if table.ndim == 1 else {name: each.tolist() for name, each in table.items()}
    )
    index = table.index.tolist()
    return {"data": data} if index == list(range(len(index))) else {"data": data, "index": index}


def by_value(value):
    if is_table(value):
        value = contents_of(value)
    if isinstance(value, dict):
        return {key: by_value(item) for key, item in value.items()}
    if isinstance(value, list):
        return [by_value(item) for item in value]
    if isinstance(value, float):
        return "NaN" if value != value else float(f"{value:.9g}")
    return repr(value) if type(value).__name__ in ("NAType", "NaTType") else value


def same(left, right):
    is_approximate = "approx" in (type(left).__name__ + type(right).__name__).lower()
    if is_approximate or not (is_table(left) or is_table(right)):
        return left == right
    return by_value(left) == by_value(right)
