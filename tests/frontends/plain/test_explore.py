from tests.frontends.cli.program import run

BOARD = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


def test_the_new_tile_is_placed_however_the_line_is_spaced():
    done = run("explore", BOARD, stdin="left\nnew   3, 2  4\n")
    assert (done.returncode, done.err) == (0, "")
    assert done.out.rpartition("New ")[2].startswith("4 at row 3, column 2.")


def test_a_long_run_of_spaces_is_refused_and_does_not_hang():
    done = run("explore", BOARD, stdin=f"a{' ' * 1_000_000}1\n1 3 64\n")
    assert "Type a move" in done.err
    assert "64" in done.out.rpartition("Type a move")[2].split("\n", 2)[2]
