"""The screens: what each key does, and what is shown."""
