"""The learned evaluator: its tuples and its weights file."""
