"""How every benchmark prints a figure."""


def row(label, value, unit, at_least=None, at_most=None):
    """Print a figure, and whether it meets its target if it has one."""
    verdict = ""
    if at_least is not None:
        verdict = f"target >= {at_least:,}: {'met' if value >= at_least else 'MISSED'}"
    if at_most is not None:
        verdict = f"target <= {at_most:,}: {'met' if value <= at_most else 'MISSED'}"
    digits = 0 if abs(value) >= 1000 else 1 if abs(value) >= 10 else 2 if abs(value) >= 1 else 3
    print(f"{label:<58}{value:>12,.{digits}f} {unit:<10}{verdict}".rstrip(), flush=True)
