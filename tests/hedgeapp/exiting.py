import os


def exit_at_once(work):
    os._exit(1)
