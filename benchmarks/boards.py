"""Boards of any size, for the benchmarks and the tests."""

import json


def grid_board(side, spaces=4):
    """A square grid, as a Vampire Game board file, with so many garlic `spaces`.

    Every square joins its four neighbours; the Vampire circles one square in from the edge.
    """
    rows = [[f"r{row}c{column}" for column in range(side)] for row in range(side)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    homes = ["red", "green", "blue", "yellow"]
    paths = [
        *rows,
        *columns,
        [rows[-1][-1], "castle"],
        *map(list, zip(homes, rows[0], strict=False)),
    ]
    circuit = rows[1][1:-2] + columns[-2][1:-2] + rows[-2][-2:1:-1] + columns[1][-2:1:-1]
    board = {
        "homes": homes,
        "castle": "castle",
        "garlic": [rows[2 + space // 2][2 + space % 2] for space in range(spaces)],
        "circuit": " ".join(circuit),
        "vampire_start": circuit[len(circuit) // 2],
        "paths": [" ".join(path) for path in paths],
    }
    return _as_toml(board)


def ladder_board(squares):
    """Two lanes to the castle, as a Vampire Game board file.

    There is a rung at every fifth square, and the Vampire circles both lanes.
    """
    west, east = ([f"{side}{n}" for n in range((squares - 6) // 2)] for side in "we")
    paths = [
        ["red", "gate", "green"],
        ["blue", "gate", "yellow"],
        ["gate", *west, "castle"],
        ["gate", *east, "castle"],
        *zip(west[2::5], east[2::5], strict=True),
    ]
    board = {
        "homes": ["red", "green", "blue", "yellow"],
        "castle": "castle",
        "garlic": [west[len(west) // 2], east[len(east) // 3]],
        "circuit": " ".join(west + east[::-1]),
        "vampire_start": west[-1],
        "paths": [" ".join(path) for path in paths],
    }
    return _as_toml(board)


def _as_toml(board):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in board.items())
