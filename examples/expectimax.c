/* An expectimax bot on slide2048.h. It plays a seed's game, and prints its moves and its score.
 *
 *     cc -O2 -I "$(python -c 'import slide2048; print(slide2048.get_include())')" expectimax.c
 *     ./a.out [SEED [DEPTH]]
 */
#include <stdio.h>
#include <stdlib.h>

#include "slide2048.h"

static slide2048_table table;

/* Rewards large tiles that wind down from the top left corner. */
static double evaluate(slide2048_board board) {
    static const int ranks[16] = {15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3};
    double value = 0;
    for (int cell = 0; cell < 16; cell++)
        value += (double)(1ull << (slide2048_exponent(board, cell) + ranks[cell]));
    return value;
}

static double best_value(slide2048_board board, int depth, int *best);

/* The mean value of a board over the tiles that can appear on it. */
static double expected_value(slide2048_board board, int depth) {
    if (depth == 0) return evaluate(board);
    double sum = 0;
    int unused;
    for (int cell = 0; cell < 16; cell++) {
        if (slide2048_exponent(board, cell)) continue;
        sum += 0.9 * best_value(slide2048_place(board, cell, 1), depth, &unused);
        sum += 0.1 * best_value(slide2048_place(board, cell, 2), depth, &unused);
    }
    return sum / slide2048_count_empty(board);
}

/* The value of the best move, which goes into `best`. A game that is over is worth 0. */
static double best_value(slide2048_board board, int depth, int *best) {
    double top = 0;
    *best = -1;
    for (int direction = 0; direction < 4; direction++) {
        slide2048_board after = board;
        slide2048_slide(&table, &after, direction);
        if (slide2048_same(after, board)) continue;
        double value = expected_value(after, depth - 1);
        if (*best < 0 || value > top) {
            top = value;
            *best = direction;
        }
    }
    return top;
}

int main(int argc, char **argv) {
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    int depth = argc > 2 ? atoi(argv[2]) : 3;
    if (depth < 1) {
        fputs("The depth must be 1 or more.\n", stderr);
        return 2;
    }
    slide2048_fill_table(&table);
    slide2048_board board = slide2048_start(seed);
    unsigned long score = 0;
    for (uint32_t moves = 0; slide2048_legal_moves(&table, board); moves++) {
        int direction;
        best_value(board, depth, &direction);
        putchar("URDL"[direction]);
        score += slide2048_slide(&table, &board, direction);
        board = slide2048_spawn(board, seed, moves);
    }
    printf("\nScore %lu\n", score);
    return 0;
}
