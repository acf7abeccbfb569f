import re

from slide2048 import Board, review, simulate


def test_a_review_draws_its_chances_and_its_worst_moves():
    verdict = review(simulate(1, seed=1).game(0), 3000)
    page = verdict._repr_html_()
    assert f"Accuracy {verdict.accuracy:.0f}%, at level 3,000" in page
    assert len(re.search(r'points="(.*?)"', page)[1].split()) == len(verdict.ratings)

    cells = [int(cell or 0) for cell in re.findall(r"<td[^>]*>(\d*)</td>", page)]
    rows = [cells[at : at + 4] for at in range(0, len(cells), 4)]
    drawn = [Board(rows[at : at + 4]) for at in range(0, len(rows), 4)]
    worst = verdict.highlights[0]
    assert drawn[:3] == [
        worst.board,
        *(worst.board.slide(m)[0] for m in (worst.played, worst.best)),
    ]
