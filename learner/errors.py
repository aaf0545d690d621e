class InputError(ValueError):
    """Something the user can mend. Pages, jobs and commands show the message as it is."""
