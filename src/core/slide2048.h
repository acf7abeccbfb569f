/* The rules of 2048 on a packed board, exact up to the 131072 tile. For C99 and C++.
 *
 * slide2048.get_include() names this file's folder. There is nothing to link, and no global state.
 * The package's own Board, Game and solver are compiled from this file.
 *
 *     static slide2048_table table;
 *     slide2048_fill_table(&table);
 *     slide2048_board board = slide2048_start(seed);
 *     for (uint32_t moves = 0; slide2048_legal_moves(&table, board); moves++) {
 *         score += slide2048_slide(&table, &board, a_legal_direction);
 *         board = slide2048_spawn(board, seed, moves);
 *     }
 *
 * That is the game which Game(seed) plays in Python. Nothing here checks its arguments.
 * Names that end in an underscore are the package's own, and may change.
 */
#ifndef SLIDE2048_H
#define SLIDE2048_H

#include <stddef.h>
#include <stdint.h>

/* Rises when a name is added. What an earlier version offered stays as it is. */
#define SLIDE2048_API_VERSION 1

#if defined(__GNUC__)
#define SLIDE2048_RARE_ static __attribute__((noinline, unused))
#else
#define SLIDE2048_RARE_ static inline
#endif

/* ---- The board ----
 *
 * A cell holds its tile's exponent: 0 for empty, 1 for a 2, up to 17 for 131072. Cells are
 * numbered 0 to 15, row by row. The low four bits of each lie in four uint16 rows, which share
 * one word so that a move works on all of them at once. Bit i of `fifth` is cell i's fifth bit.
 *
 *   bit    63        48 47        32 31        16 15         0
 *   rows  | 15 14 13 12 | 11 10  9  8 |  7  6  5  4 |  3  2  1  0 |
 *              row 3         row 2         row 1      row 0 (top)
 *
 * Every function expects a valid board: its tiles sum to less than 2^18. No move or spawn leads
 * out of that set, so exponents stay below 18 and a move's points fit in 18 bits. */
typedef struct slide2048_board {
    uint64_t rows;
    uint16_t fifth;
} slide2048_board;

enum { SLIDE2048_UP, SLIDE2048_RIGHT, SLIDE2048_DOWN, SLIDE2048_LEFT };

#define SLIDE2048_NIBBLES_ 0x1111111111111111ull

static inline int slide2048_exponent(slide2048_board board, int cell) {
    return (int)(board.rows >> 4 * cell & 15) | (board.fifth >> cell & 1) << 4;
}

/* From and to sixteen exponents, as in the package's NumPy arrays. */
static inline slide2048_board slide2048_pack(const uint8_t *exponents) {
    slide2048_board board = {0, 0};
    for (int cell = 0; cell < 16; cell++) {
        board.rows |= (uint64_t)(exponents[cell] & 15) << 4 * cell;
        board.fifth |= (uint16_t)((exponents[cell] >> 4 & 1) << cell);
    }
    return board;
}

static inline void slide2048_unpack(slide2048_board board, uint8_t *exponents) {
    for (int cell = 0; cell < 16; cell++)
        exponents[cell] = (uint8_t)slide2048_exponent(board, cell);
}

static inline int slide2048_same(slide2048_board a, slide2048_board b) {
    return a.rows == b.rows && a.fifth == b.fifth;
}

/* The board with a 2 (exponent 1) or a 4 (exponent 2) in an empty cell. */
static inline slide2048_board slide2048_place(slide2048_board board, int cell, int exponent) {
    board.rows |= (uint64_t)exponent << 4 * cell;
    return board;
}

/* The lowest bit of each nibble that is zero. */
static inline uint64_t slide2048_zero_nibbles_(uint64_t word) {
    word |= word >> 1;
    return ~(word | word >> 2) & SLIDE2048_NIBBLES_;
}

/* The lowest bit of each empty cell's nibble. A 65536 has a zero nibble too. */
static inline uint64_t slide2048_empty_cells_(slide2048_board board) {
    uint64_t cells = slide2048_zero_nibbles_(board.rows);
    if (board.fifth)
        for (int cell = 0; cell < 16; cell++)
            cells &= ~((uint64_t)(board.fifth >> cell & 1) << 4 * cell);
    return cells;
}

/* The last cell is added apart, because a nibble cannot hold sixteen. */
static inline uint32_t slide2048_count_cells_(uint64_t cells) {
    return (uint32_t)((cells * (SLIDE2048_NIBBLES_ - 1) >> 60) + (cells >> 60));
}

static inline int slide2048_count_empty(slide2048_board board) {
    return (int)slide2048_count_cells_(slide2048_empty_cells_(board));
}

/* ---- Moves ---- */

/* The rule itself. Slides the four cells that start at `wall` and lie `along` apart into `after`,
 * which starts empty, and returns the points. `targets` gets the cell that each tile went to. */
static inline uint32_t slide2048_slide_line_(
    const uint8_t *before, uint8_t *after, uint8_t *targets, int wall, int along
) {
    int vacant = wall;
    uint8_t waiting = 0; /* The last tile placed, unless it has merged already. */
    uint32_t points = 0;
    for (int i = 0; i < 4; i++) {
        int cell = wall + i * along;
        if (before[cell] == 0) continue;
        if (before[cell] == waiting) {
            after[vacant - along] = (uint8_t)(waiting + 1);
            points += 2u << waiting;
            waiting = 0;
        } else {
            after[vacant] = waiting = before[cell];
            vacant += along;
        }
        targets[cell] = (uint8_t)(vacant - along);
    }
    return points;
}

/* The general move, cell by cell, for tiles too large for the table. `targets` may be NULL. */
SLIDE2048_RARE_ uint32_t slide2048_slide_cells_(
    slide2048_board *board, int direction, uint8_t *targets
) {
    /* By direction: the cell at the wall in the first line, the step away from the wall, and the
     * step to the next line. */
    static const int first[4] = {0, 3, 12, 0}, along[4] = {4, -1, -4, 1}, across[4] = {1, 4, 1, 4};
    uint8_t before[16], after[16] = {0}, unwanted[16];
    uint32_t points = 0;
    slide2048_unpack(*board, before);
    for (int line = 0; line < 4; line++) {
        int wall = first[direction] + line * across[direction];
        points += slide2048_slide_line_(
            before, after, targets ? targets : unwanted, wall, along[direction]);
    }
    *board = slide2048_pack(after);
    return points;
}

/* Every row, slid. It takes 512 KiB, so keep it off the stack. Once filled, threads can share it.
 *
 * slid_[0][row] goes toward the row's first cell, and slid_[1][row] toward its last. The low half
 * is the new row, the high half its points / 4. Where two 32768s would merge, the row is of no use
 * and the points are at least SLIDE2048_FIFTH_BIT_POINTS_. */
typedef struct slide2048_table {
    uint32_t slid_[2][65536];
} slide2048_table;

#define SLIDE2048_FIFTH_BIT_POINTS_ 65536

static inline uint32_t slide2048_table_entry_(uint32_t row, int wall, int along) {
    uint8_t before[4], after[4] = {0}, targets[4];
    for (int i = 0; i < 4; i++) before[i] = (uint8_t)(row >> 4 * i & 15);
    uint32_t entry = slide2048_slide_line_(before, after, targets, wall, along) / 4 << 16;
    for (int i = 0; i < 4; i++) entry |= (uint32_t)(after[i] & 15) << 4 * i;
    return entry;
}

static inline void slide2048_fill_table(slide2048_table *table) {
    for (uint32_t row = 0; row < 65536; row++) {
        table->slid_[0][row] = slide2048_table_entry_(row, 0, 1);
        table->slid_[1][row] = slide2048_table_entry_(row, 3, -1);
    }
}

/* Swaps across the diagonal within each 2x2 block, then swaps the two off-diagonal blocks. */
static inline uint64_t slide2048_transpose_(uint64_t rows) {
    uint64_t moved = (rows ^ rows >> 12) & 0x0000F0F00000F0F0ull;
    rows ^= moved | moved << 12;
    moved = (rows ^ rows >> 24) & 0x00000000FF00FF00ull;
    return rows ^ (moved | moved << 24);
}

/* Slides left, or right if `backward`. Exact if *points < SLIDE2048_FIFTH_BIT_POINTS_. */
static inline uint64_t slide2048_slide_rows_(
    const slide2048_table *table, uint64_t rows, int backward, uint32_t *points
) {
    const uint32_t *slid = table->slid_[backward];
    uint64_t a = slid[rows & 0xFFFF], b = slid[rows >> 16 & 0xFFFF];
    uint64_t c = slid[rows >> 32 & 0xFFFF], d = slid[rows >> 48];
    *points = (uint32_t)((a >> 16) + (b >> 16) + (c >> 16) + (d >> 16)) * 4;
    return (a & 0xFFFF) | (b & 0xFFFF) << 16 | (c & 0xFFFF) << 32 | d << 48;
}

/* Plays the slide and merges of a move, with no spawn, and returns its points. A move that is not
 * legal leaves the board as it was. */
static inline uint32_t slide2048_slide(
    const slide2048_table *table, slide2048_board *board, int direction
) {
    /* Masks stand in for branches on the direction, which a CPU cannot predict. */
    uint64_t vertical = (uint64_t)(direction & 1) - 1, rows = board->rows;
    uint32_t points;
    rows ^= (rows ^ slide2048_transpose_(rows)) & vertical;
    rows = slide2048_slide_rows_(table, rows, (direction ^ direction >> 1) & 1, &points);
    if (board->fifth || points >= SLIDE2048_FIFTH_BIT_POINTS_)
        return slide2048_slide_cells_(board, direction, NULL);
    board->rows = rows ^ ((rows ^ slide2048_transpose_(rows)) & vertical);
    return points;
}

/* Bit d is set if direction d changes the board. The game is over when none is. */
static inline int slide2048_legal_moves(const slide2048_table *table, slide2048_board board) {
    int bits = 0;
    for (int direction = 0; direction < 4; direction++) {
        slide2048_board after = board;
        slide2048_slide(table, &after, direction);
        bits |= !slide2048_same(after, board) << direction;
    }
    return bits;
}

/* ---- New tiles ----
 *
 * The random stream is a promise: saved games are only seeds and moves, so its numbers may never
 * change. A seed is mixed into a key, and draw n is a hash of the key and n. Draws 0 and 1 deal the
 * first two tiles, and draw n + 2 follows move n. The hash needs only 32-bit adds, shifts and
 * multiplies, which every vector unit has. */
#define SLIDE2048_STRIDE_ 0x9E3779B9u /* 2^32 / golden ratio */
#define SLIDE2048_ROUND_1_ 0x85EBCA6Bu
#define SLIDE2048_ROUND_2_ 0xC2B2AE35u
#define SLIDE2048_ROUND_3_ 0x27D4EB2Fu
#define SLIDE2048_DEALT_ 2 /* The draws that the start takes, even if a board was given. */
#define SLIDE2048_TENTH_ 26843546 /* 2^28 / 10, rounded */

/* A bijection in which every input bit reaches every output bit. */
static inline uint64_t slide2048_mix_(uint64_t x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ull;
    x = (x ^ x >> 27) * 0x94D049BB133111EBull;
    return x ^ x >> 31;
}

static inline uint64_t slide2048_key_(uint64_t seed) {
    return slide2048_mix_(seed + 0x9E3779B97F4A7C15ull);
}

static inline uint32_t slide2048_counter_(uint64_t key, uint32_t n) {
    return (uint32_t)key + n * SLIDE2048_STRIDE_;
}

static inline uint32_t slide2048_draw_(uint64_t key, uint32_t n) {
    uint32_t x = slide2048_counter_(key, n);
    x = (x ^ x >> 16) * SLIDE2048_ROUND_1_ + (uint32_t)(key >> 32);
    x = (x ^ x >> 15) * SLIDE2048_ROUND_2_;
    return (x ^ x >> 15) * SLIDE2048_ROUND_3_;
}

/* Spreads a draw over count <= 16 choices, as a fixed-point number with 28 fraction bits. The whole
 * part picks the choice, and the fraction the tile. */
static inline uint32_t slide2048_scale_(uint32_t draw, uint32_t count) {
    return (draw >> 4) * count;
}

static inline int slide2048_is_four_(uint32_t scaled) {
    return (scaled & 0xFFFFFFFu) < SLIDE2048_TENTH_;
}

/* Adds the tile that a draw stands for. */
static inline slide2048_board slide2048_add_tile_(slide2048_board board, uint32_t draw) {
    uint64_t cells = slide2048_empty_cells_(board);
    uint32_t choice = slide2048_scale_(draw, slide2048_count_cells_(cells));
    /* The product gives each nibble the number of empty cells before it. */
    uint64_t ranks = cells * (SLIDE2048_NIBBLES_ - 1);
    cells &= slide2048_zero_nibbles_(ranks ^ (choice >> 28) * SLIDE2048_NIBBLES_);
    board.rows |= cells << slide2048_is_four_(choice);
    return board;
}

static inline slide2048_board slide2048_deal_(uint64_t key) {
    slide2048_board board = {0, 0};
    board = slide2048_add_tile_(board, slide2048_draw_(key, 0));
    return slide2048_add_tile_(board, slide2048_draw_(key, 1));
}

/* The first two tiles of a seed's game. */
static inline slide2048_board slide2048_start(uint64_t seed) {
    return slide2048_deal_(slide2048_key_(seed));
}

/* Adds the tile that follows a legal move in a seed's game. `moves` counts those before it. */
static inline slide2048_board slide2048_spawn(
    slide2048_board board, uint64_t seed, uint32_t moves
) {
    uint32_t draw = slide2048_draw_(slide2048_key_(seed), moves + SLIDE2048_DEALT_);
    return slide2048_add_tile_(board, draw);
}

#endif
