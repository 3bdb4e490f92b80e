"""The dotted keys of a scenario that apply at one number of players."""

FOR_PLAYERS = "for_players"


def without_count(key: str) -> str:
    """A dotted key, less any `for_players.N` in front."""
    return key.split(".", 2)[-1] if key.startswith(f"{FOR_PLAYERS}.") else key
